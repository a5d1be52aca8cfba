// Package handin finds each student's work in a download, and unpacks it. It never changes the download, and it treats
// a zip and a folder alike.
//
// A "download" is all of a class's submissions, from a "platform" such as Moodle or Canvas. A "layout" is the way that
// one platform names the files in it. For example, Moodle makes a folder called Kim Lee_12_assignsubmission_file for
// the student with the id 12.
package handin

// This file lists the files of a folder or a zip.

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// A file is an entry of a folder or a zip.
type file struct {
	parts    []string // the parts of its path, none of which is empty, "." or ".."
	isFolder bool
	open     func() (io.ReadCloser, error) // nil for a folder or a link, and a link is never followed
}

func (f file) name() string { return path.Join(f.parts...) }

// start returns the first 256 KiB of a file, or "" if it cannot be read.
func (f file) start() string {
	const most = 256 << 10
	if f.open == nil {
		return ""
	}
	from, err := f.open()
	if err != nil {
		return ""
	}
	defer from.Close()
	text, _ := io.ReadAll(io.LimitReader(from, most))
	return string(text)
}

// under returns the same file with a different path.
func (f file) under(parts ...string) file {
	f.parts = parts
	return f
}

// splitPath splits a path into its parts. It drops each "..", so that no entry can end up among another student's
// files.
func splitPath(name string) []string {
	if !utf8.ValidString(name) { // the zip format's own character set
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	// A Mac stores a letter and its accent apart.
	parts := strings.FieldsFunc(norm.NFC.String(name), func(c rune) bool { return c == '/' || c == '\\' })
	return slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
}

var ignoredNames = strings.Fields("__macosx thumbs.db desktop.ini .ds_store .git .svn .hg .vs .vscode .idea .venv")

// isIgnored reports whether a name is one that a tool leaves behind, such as .git. Any other name may be a student's,
// even if it starts with a dot.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, "._") && !moodleName.MatchString(name) || slices.Contains(ignoredNames, strings.ToLower(name))
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isZip(name string) bool { return extension(name) == ".zip" }

// isOtherArchive reports whether a name is that of an archive that cannot be opened here.
func isOtherArchive(name string) bool {
	return slices.Contains([]string{".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2"}, extension(name))
}

func isArchive(name string) bool { return isZip(name) || isOtherArchive(name) }

// IsDocument reports whether a file is plainly no program, by its name.
func IsDocument(name string) bool {
	kinds := strings.Fields(".o .so .pdf .doc .docx .odt .rtf .txt .md .html .png .jpg .jpeg .gif .csv makefile readme license licence")
	return isOtherArchive(name) || slices.Contains(kinds, cmp.Or(extension(name), strings.ToLower(path.Base(name))))
}

// A tooManyFiles is an error whose value is the limit that was passed.
type tooManyFiles int

func (most tooManyFiles) Error() string { return fmt.Sprintf("it holds more than %d files", int(most)) }

// encrypted is the flag of an entry in a zip that needs a password.
const encrypted = 1

var errLocked = errors.New("it is locked with a password")

// nameOf returns the name of a zip entry. It prefers the entry's Unicode Path field, if that field's checksum matches
// the plain name.
func nameOf(entry *zip.File) string {
	const unicodePath, headerSize, versionAndSum = 0x7075, 4, 5
	for extra := entry.Extra; len(extra) >= headerSize; {
		kind, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		field := extra[headerSize:min(headerSize+size, len(extra))]
		if kind == unicodePath && len(field) > versionAndSum &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[versionAndSum:])
		}
		extra = extra[headerSize+len(field):]
	}
	return entry.Name
}

func listZip(archive *zip.Reader, most int) (files []file, err error) {
	for _, entry := range archive.File {
		f := file{parts: splitPath(nameOf(entry)), isFolder: entry.Mode().IsDir() || strings.HasSuffix(entry.Name, `\`)}
		switch {
		case len(f.parts) == 0 || slices.ContainsFunc(f.parts, isIgnored):
			continue
		case len(files) == most:
			return nil, tooManyFiles(most)
		case f.isFolder || entry.Mode()&fs.ModeSymlink != 0:
		case entry.Flags&encrypted != 0:
			f.open = func() (io.ReadCloser, error) { return nil, errLocked }
		default:
			f.open = entry.Open
		}
		files = append(files, f)
	}
	return files, nil
}

func onDisk(path string, parts ...string) file {
	return file{parts: parts, open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

// listFolder lists everything under a folder. A subfolder that cannot be read is listed as a file that cannot be
// opened, so that it is reported.
func listFolder(folder string, most int) (files []file, err error) {
	folder += string(filepath.Separator) // it may itself be a link
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if path == folder {
			return err
		}
		name, _ := filepath.Rel(folder, path)
		f := file{parts: splitPath(name), isFolder: entry.IsDir()}
		switch {
		case isIgnored(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isIgnored(entry.Name()) || len(f.parts) == 0:
			return nil
		case len(files) == most:
			return tooManyFiles(most)
		case err != nil:
			f = onDisk(path, append(f.parts, "a folder")...)
		case entry.Type().IsRegular():
			f = onDisk(path, f.parts...)
		}
		files = append(files, f)
		return nil
	})
	return files, err
}
