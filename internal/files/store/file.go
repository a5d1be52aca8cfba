package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"bombs/internal/files/textfile"
)

const (
	filePermissions   = 0o666
	folderPermissions = 0o700
)

var (
	errInUse     = errors.New("it is open in another window; close that one first")
	errNotOurs   = errors.New("it holds something other than this game; choose another name")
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

// TypedPath reads a file name that no shell has seen: it may be in quotation marks, or start with ~/.
func TypedPath(text string) string {
	if len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		text = text[1 : len(text)-1]
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(text, "~/") {
		return filepath.Join(home, text[1:])
	}
	return text
}

// isAt reports whether path names the open file.
func isAt(file *os.File, path string) bool {
	held, err := file.Stat()
	named, namedErr := os.Stat(path)
	return err == nil && namedErr == nil && os.SameFile(held, named)
}

// writeGame writes the record to path, unless that holds anything but this game.
func (k *Keeper) writeGame(path string, record *Record) error {
	_, missing := os.Stat(path)
	old, err := openLocked(path, os.O_CREATE)
	if err != nil {
		return err
	}
	defer old.Close()
	info, err := old.Stat()
	if err != nil {
		return err
	}
	if info.Size() > 0 {
		if loaded, err := load(path, old, k.readSquare); err != nil || loaded.ID != record.ID {
			return errNotOurs
		}
	}
	if err = replace(old, record.write); err != nil && errors.Is(missing, fs.ErrNotExist) {
		old.Close()
		os.Remove(path)
	}
	return err
}

// replace puts a new file in the place of old, all at once or not at all.
func replace(old *os.File, write func(io.Writer) error) error {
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
	if err := write(fresh); err != nil {
		return err
	}
	if err := fresh.Sync(); err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // it cannot rename from or to an open file
		fresh.Close()
		old.Close()
	}
	return os.Rename(fresh.Name(), path)
}

// appendWhole adds text to the end of a file in one write, and takes it back if the disk fills.
func appendWhole(file *os.File, text []byte) error {
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if _, err = file.Write(text); err != nil {
		file.Truncate(end) // if this fails too, the half-written line is dropped on reading
	}
	return err
}
