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

func (e export) asZip(t testing.TB) string {
	return testkit.WriteFile(t, filepath.Join(t.TempDir(), "class.zip"), e.zipped())
}

func (e export) asFolder(t testing.TB) string {
	folder := t.TempDir()
	for name, text := range e {
		os.MkdirAll(filepath.Dir(folder+"/"+name), 0o777)
		if !strings.HasSuffix(name, "/") {
			testkit.WriteFile(t, filepath.Join(folder, name), text)
		}
	}
	return folder
}
