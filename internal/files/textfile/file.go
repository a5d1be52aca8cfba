package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// An Error is a fault at one line of a file.
type Error struct {
	Name  string
	Line  int
	Cause string
	err   error // behind the cause, or nil
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Cause) }

func (e *Error) Unwrap() error { return e.err }

// Cause strips the operation and path from a system error, for a message that names them better.
func Cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}

// Open opens the named file, or returns stdin if the name is Stdin.
func Open(name string, stdin io.Reader) (io.ReadCloser, error) {
	if name == Stdin {
		return io.NopCloser(stdin), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, Cause(err))
	}
	if err := CheckSize(file); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// CheckSize refuses a file that is over the limit, without reading it.
func CheckSize(file *os.File) error {
	if info, err := file.Stat(); err == nil && info.Size() > MaxFile {
		return &Error{file.Name(), 1, ErrTooLarge.Error(), ErrTooLarge}
	}
	return nil
}

// A File is a Reader with a name and the limits of a file, whose faults are all of type *Error.
type File struct {
	*Reader
	// Warnings are for the caller to print once the whole file has proved good.
	Warnings []string
	name     string
	idle     int // the blank lines and comments since the last line of any other kind
}

// maxIdle is the most blank lines and comments in a row. An endless run would take long to reach MaxFile.
const maxIdle = 5_000_000

// NewFile reads the text of the named file from in.
func NewFile(name string, in io.Reader) *File {
	return &File{Reader: NewReader(&capped{in: in}, MaxLine), name: Label(name)}
}

// ReadableLines yields the lines of a text, with the spaces round them, and passes over any bad line.
func ReadableLines(text []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		r := NewReader(bytes.NewReader(text), MaxLine)
		for _, err := r.Line(); err != io.EOF; _, err = r.Line() {
			if err == nil && !yield(r.raw) {
				return
			}
		}
	}
}

// Label is what messages call the named file.
func Label(name string) string {
	if name == Stdin {
		return "stdin"
	}
	return name
}

// Next returns the next line that is not blank. Comments are returned too.
func (f *File) Next() (string, error) {
	for {
		if line, err := f.Line(); line != "" || err != nil {
			return line, err
		}
	}
}

// replays are the extensions of Minesweeper Arbiter, Viennasweeper, Metasweeper and Minesweeper Clone.
var replays = []string{".avf", ".rmv", ".evf", ".mvf"}

// Line is Reader.Line, with the place added to any error but io.EOF.
func (f *File) Line() (string, error) {
	line, err := f.Reader.Line()
	f.idle++
	if line != "" && !IsComment(line) {
		f.idle = 0
	}
	if f.idle > maxIdle {
		return "", f.Fail(fmt.Sprintf("the input is over the limit of %d blank lines and comments in a row", maxIdle))
	}
	if err == nil || err == io.EOF {
		return line, err
	}
	cause := err.Error()
	_, bad := errors.AsType[*BadLine](err)
	switch {
	case !bad && err != ErrTooLarge:
		return "", fmt.Errorf("cannot read %s: %w", f.name, Cause(err))
	case slices.Contains(replays, strings.ToLower(filepath.Ext(f.name))):
		cause = "this is another program's replay, which cannot be read here; have that program save its board as an mbf file"
	case strings.ContainsRune(line, 0):
		cause = errUnreadable.Cause + ", or if this is a binary file, save it as plain text or CSV"
	}
	return line, &Error{f.name, max(f.number, 1), cause, err}
}

// Fail reports a fault in the last line read.
func (f *File) Fail(cause string) error { return f.FailAt(f.number, cause) }

// FailAt reports a fault in the given line.
func (f *File) FailAt(line int, cause string) error { return &Error{f.name, max(line, 1), cause, nil} }

// capped fails once more than MaxFile bytes have passed, which ends an endless input.
type capped struct {
	in   io.Reader
	read int
}

func (c *capped) Read(p []byte) (int, error) {
	if c.read > MaxFile {
		return 0, ErrTooLarge
	}
	n, err := c.in.Read(p)
	c.read += n
	return n, err
}
