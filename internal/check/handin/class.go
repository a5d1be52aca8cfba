package handin

// This file opens a class's download.

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"bombs/internal/files/textfile"
)

// The limits for one download.
const (
	mostStudents = 2000
	mostEntries  = 200000
)

// A Class is an open download, which must be closed.
type Class struct {
	Layout   string    // the kind of download, such as "a Moodle download"
	Works    []Work    // one for each student, in the order of their names
	Skipped  []string  // the files that belong to no student
	Modified time.Time // of the zip or folder, which is taken as the time of the download
	archive  *zip.ReadCloser
}

// Open lists the files of a zip or a folder, and groups them by student.
func Open(path string) (*Class, error) {
	c := new(Class)
	if err := c.read(path); err != nil {
		c.Close()
		return nil, fmt.Errorf("cannot mark %s: %w", path, err)
	}
	return c, nil
}

// Close closes the zip, if it is one.
func (c *Class) Close() {
	if c.archive != nil {
		c.archive.Close()
	}
}

func (c *Class) read(path string) error {
	const inParts = "; mark a smaller part of it at a time"
	files, err := c.list(path)
	if errors.Is(err, tooManyFiles(mostEntries)) {
		return fmt.Errorf("%w%s", err, inParts)
	} else if err != nil {
		return err
	}
	err = c.sort(files)
	switch {
	case err != nil:
		return err
	case len(c.Works) == 0:
		return errors.New("it holds no student's work; download the submissions again")
	case len(c.Works) > mostStudents:
		return fmt.Errorf("it holds more than %d students%s", mostStudents, inParts)
	}
	return nil
}

func (c *Class) list(path string) ([]file, error) {
	const unpackIt = "; unpack it yourself, and give the folder to --class"
	info, err := os.Stat(path)
	if err != nil {
		return nil, textfile.Cause(err)
	}
	c.Modified = info.ModTime()
	switch {
	case info.IsDir():
		files, err := listFolder(path, mostEntries)
		return files, textfile.Cause(err)
	case isOtherArchive(path) || !info.Mode().IsRegular():
		return nil, errors.New("only a zip or a folder can be read" + unpackIt)
	}
	if c.archive, err = zip.OpenReader(path); err != nil {
		return nil, errors.New(cause(err) + "; download it again, or give a folder to --class")
	}
	isLocked := func(f *zip.File) bool { return f.Flags&encrypted != 0 }
	isOpen := func(f *zip.File) bool { return !isLocked(f) && f.UncompressedSize64 > 0 }
	if slices.ContainsFunc(c.archive.File, isLocked) && !slices.ContainsFunc(c.archive.File, isOpen) {
		return nil, errors.New(errLocked.Error() + unpackIt)
	}
	return listZip(&c.archive.Reader, mostEntries)
}
