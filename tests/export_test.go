//go:build unix

package tests

// This file makes the downloads that the marker's tests are given.

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bombs/internal/check/process"
	"bombs/tests/testkit"
)

// An export is the text of each file, by its path. A path that ends in a slash is an empty folder.
type export map[string]string

// zipped stores a file with "secret" in its name as if it had a password, and one with "symlink" as a link.
func (e export) zipped() string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, name := range slices.Sorted(maps.Keys(e)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.Contains(name, "secret") {
			header.Flags = 1
		}
		if strings.HasSuffix(name, "symlink") {
			header.SetMode(fs.ModeSymlink)
		}
		file, _ := archive.CreateHeader(header)
		file.Write([]byte(e[name]))
	}
	archive.Close()
	return out.String()
}

// needConfinement skips a test on a system where check --class would refuse to start. In CI it fails instead.
func needConfinement(t testing.TB) {
	if err := process.WhyUnconfinable(); err != nil && os.Getenv("CI") == "" {
		t.Skip("programs cannot be confined, because", err)
	}
}

func (e export) asZip(t testing.TB) string {
	needConfinement(t)
	return testkit.WriteFile(t, filepath.Join(t.TempDir(), "class.zip"), e.zipped())
}

func (e export) asFolder(t testing.TB) string {
	needConfinement(t)
	folder := t.TempDir()
	for name, text := range e {
		os.MkdirAll(filepath.Dir(folder+"/"+name), 0o777)
		if !strings.HasSuffix(name, "/") {
			testkit.WriteFile(t, filepath.Join(folder, name), text)
		}
	}
	return folder
}
