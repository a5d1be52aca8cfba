package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"bombs/internal/files/textfile"
)

const (
	filePermissions   = 0o666
	folderPermissions = 0o700
)

var (
	errInUse     = errors.New("it is open in another window; close that one first")
	errNotOurs   = errors.New("it holds something other than this game; choose another name")
	errFurtherOn = errors.New("it holds moves of this game that this copy does not have; choose another name")
	errTooLong   = fmt.Errorf("the game is too long for a file of %d MiB", textfile.MaxFile>>20)
	errIrregular = errors.New("it is not an ordinary file; choose another name")
)

// openLocked opens a file for reading and writing, and holds its lock until it is closed. It fails
// at once, with errInUse, if another program holds the lock.
func openLocked(path string, flags int) (*os.File, error) {
	// Opening a named pipe could wait for ever.
	if info, err := os.Stat(path); path == textfile.Stdin || err == nil && !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	file, err := os.OpenFile(path, os.O_RDWR|flags, filePermissions)
	if err != nil {
		return nil, err
	}
	if err = lock(file); err == nil && !isAt(file, path) {
		err = errInUse // it was replaced between opening and locking
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// isAt reports whether path names the open file.
func isAt(file *os.File, path string) bool {
	held, err := file.Stat()
	named, namedErr := os.Stat(path)
	return err == nil && namedErr == nil && os.SameFile(held, named)
}

// rewrite makes text all that a locked file holds. It takes over the file, and returns the locked file
// that then has its name.
func rewrite(file *os.File, text []byte) (*os.File, error) {
	if len(text) <= textfile.MaxFile && !isEmpty(file) {
		if err := replace(file, text); err != nil {
			return nil, err
		}
		return openLocked(file.Name(), 0)
	}
	if err := appendWhole(file, text); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

func isEmpty(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Size() == 0
}

// replace puts a new file in the place of old, all at once or not at all, and closes old.
func replace(old *os.File, text []byte) error {
	defer old.Close()
	path, err := filepath.EvalSymlinks(old.Name())
	if err != nil {
		return err
	}
	fresh, err := os.CreateTemp(filepath.Dir(path), ".bombs-*")
	if err != nil {
		return err
	}
	defer os.Remove(fresh.Name())
	defer fresh.Close()
	if info, err := old.Stat(); err == nil {
		fresh.Chmod(info.Mode()) // some file systems have no modes, which is no reason to stop
	}
	if _, err := fresh.Write(text); err != nil {
		return err
	}
	if err := fresh.Sync(); err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // it cannot rename from or to an open file
		fresh.Close()
		old.Close()
	}
	return rename(fresh.Name(), path)
}

// rename tries for a little while on Windows, where anything that is reading the target is in the way.
func rename(from, to string) error {
	const tries, pause = 100, 10 * time.Millisecond
	err := os.Rename(from, to)
	for try := 1; err != nil && runtime.GOOS == "windows" && try < tries; try++ {
		time.Sleep(pause)
		err = os.Rename(from, to)
	}
	return err
}

// appendWhole adds text to the end of a file in one write, and takes it back if the disk fills. It will
// not make a file that is too long to be read.
func appendWhole(file *os.File, text []byte) error {
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if end+int64(len(text)) > textfile.MaxFile {
		return errTooLong
	}
	if _, err = file.Write(text); err != nil {
		file.Truncate(end) // if this fails too, the half-written line is dropped on reading
	}
	return err
}
