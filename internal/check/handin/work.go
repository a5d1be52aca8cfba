package handin

// This file unpacks one student's work, within limits.

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bombs/internal/check/build"
	"bombs/internal/files/textfile"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// The limits for one student.
const (
	mostBytes = 200 << 20
	mostFiles = 20000
	mostDepth = 3 // of zips inside zips
)

// A Work is what one student handed in.
type Work struct {
	Student    string
	ID         string // the platform's number for the student, or ""
	Late       bool
	Entry      string // the name of its file or folder in the download
	Note       string // which attempt this is, if there were several
	SingleFile string // the path, if the work is a single file that was named on the command line, or ""

	files []file
	err   error // why the files could not be listed
}

// At returns the Work for a file, a folder or a zip on the command line. The report calls it entry.
func At(path, entry string) Work {
	name := filepath.Base(path)
	w := Work{Student: strings.TrimSuffix(name, filepath.Ext(name)), Entry: entry, files: []file{onDisk(path, name)}}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		w.Student = name
		w.files, w.err = listFolder(path, mostFiles)
	case !isArchive(path):
		w.SingleFile = path
	case err == nil && !info.Mode().IsRegular():
		w.files = nil
	}
	return w
}

// Unpack copies the work into an empty folder, where each zip becomes a folder of the same name. It returns the paths
// of the files, with forward slashes, and an error for each file that it skipped. It never writes outside that folder.
func (w Work) Unpack(folder string) (names []string, skipped []error, err error) {
	if w.err != nil {
		return nil, nil, textfile.Cause(w.err)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close()
	u := &unpacker{root: root}
	err = u.unpackAll(w.files, "", 0)
	slices.Sort(u.names)
	names = slices.Compact(u.names)
	// A name that starts with a dot is most likely an editor's, unless there is no other source.
	shown := lists.Without(names, func(name string) bool { return strings.Contains("/"+name, "/.") })
	if slices.ContainsFunc(shown, build.IsSource) {
		names = shown
	}
	return names, u.skipped, err
}

// WhyEmpty says why no program was found among some files.
func WhyEmpty(names []string) error {
	if at := slices.IndexFunc(names, isOtherArchive); at >= 0 {
		return fmt.Errorf("the file %s cannot be opened here; hand the program in as a .zip, or by itself",
			words.Clip(path.Base(names[at])))
	}
	const mostNamed = 3
	var held []string
	for _, name := range names[:min(len(names), mostNamed)] {
		held = append(held, cmp.Or(pages[name], words.Clip(path.Base(name))))
	}
	if len(names) > mostNamed {
		held = append(held, words.Count(len(names)-mostNamed, "more file"))
	}
	if held == nil {
		return errors.New("no program was found, since no file was handed in; hand in its source, such as a .c file")
	}
	return fmt.Errorf("no program was found in what was handed in, which is %s; hand in its source, such as a .c file",
		words.Join(held, "and"))
}

const onlineText = "onlinetext.html"

// pages describes the HTML files that a platform writes when a student submits text or a link.
var pages = map[string]string{onlineText: "online text", "text.html": "online text", "link.html": "a link"}

type unpacker struct {
	root    *os.Root
	names   []string
	skipped []error
	count   int // of the entries so far
	bytes   int64
}

var errTooLarge = fmt.Errorf("it is more than %d MiB once it is unpacked; hand in only the program", mostBytes>>20)

func (u *unpacker) unpackAll(files []file, folder string, depth int) error {
	u.count += len(files)
	if u.count > mostFiles {
		return tooManyFiles(mostFiles)
	}
	for _, f := range files {
		name := path.Join(folder, f.name())
		var err error
		switch {
		case f.open == nil:
		case isZip(name):
			err = u.unzip(f, name, depth+1)
		default:
			err = u.copy(f, name)
			if err == nil {
				u.names = append(u.names, name)
			}
		}
		// Without one of its source files, a program could fail for no fault of its own.
		isLimit := err == errTooLarge || errors.Is(err, tooManyFiles(mostFiles))
		if err != nil && (isLimit || build.IsSource(name) || build.IsHeader(name)) {
			return err
		} else if err != nil {
			u.skipped = append(u.skipped, err)
		}
	}
	return nil
}

func (u *unpacker) unzip(f file, name string, depth int) error {
	if depth > mostDepth {
		return fmt.Errorf("it has zips inside zips, more than %d deep; hand in one plain zip", mostDepth)
	}
	copied := fmt.Sprint("._zip-", depth) // names that start with "._" are never unpacked, so this cannot clash
	if err := u.copy(f, copied); err != nil {
		return err
	}
	archive, err := zip.OpenReader(filepath.Join(u.root.Name(), copied))
	if err != nil {
		return unreadable(f, err)
	}
	defer archive.Close()
	files, err := listZip(&archive.Reader, mostFiles)
	if err != nil {
		return err
	}
	if holdsDownload(itemsOf(files)) {
		return fmt.Errorf("the file %s holds the work of several students; give it to --class by itself", words.Clip(path.Base(name)))
	}
	before := len(u.names)
	err = u.unpackAll(files, name, depth)
	if err != nil { // an incomplete program could fail unfairly, so drop the whole zip
		u.names = u.names[:before]
	}
	return err
}

// copy unpacks one file. It counts the bytes as they are written, because the size that a zip states may be false.
func (u *unpacker) copy(f file, name string) error {
	from, err := f.open()
	if err != nil {
		return unreadable(f, err)
	}
	defer from.Close()
	if err := u.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return unreadable(f, err)
	}
	to, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o777)
	if err != nil {
		return unreadable(f, err)
	}
	copied, err := io.Copy(to, io.LimitReader(from, mostBytes+1-u.bytes))
	closeErr := to.Close()
	if err = cmp.Or(err, closeErr); err != nil {
		return unreadable(f, err)
	}
	u.bytes += copied
	if u.bytes > mostBytes {
		return errTooLarge
	}
	return nil
}

func unreadable(f file, err error) error {
	return fmt.Errorf("the file %s cannot be unpacked, because %s; hand it in again, as a plain zip or by itself",
		words.Clip(path.Base(f.name())), cause(err))
}

// cause puts an error from reading a zip into plain words.
func cause(err error) string {
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return "it is compressed in an unusual way"
	case isCorrupt, errors.Is(err, zip.ErrFormat), errors.Is(err, zip.ErrChecksum), errors.Is(err, io.ErrUnexpectedEOF), err == io.EOF:
		return "it is damaged, or is not a zip"
	case err == errLocked:
		return err.Error()
	}
	return "the system says " + textfile.Cause(err).Error()
}
