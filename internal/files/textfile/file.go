package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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

// Open opens the named text file, or returns stdin if the name is Stdin.
func Open(name string, stdin io.Reader) (io.ReadCloser, error) {
	in, err := OpenBytes(name, stdin)
	if file, ok := in.(*os.File); ok {
		if err := CheckFile(file); err != nil {
			file.Close()
			return nil, err
		}
	}
	return in, err
}

// OpenBytes is Open for a file that need not be text.
func OpenBytes(name string, stdin io.Reader) (io.ReadCloser, error) {
	if name == Stdin {
		return io.NopCloser(stdin), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, Cause(err))
	}
	return file, nil
}

// CheckFile refuses a file that is over the limit or is not text, without reading on in it.
func CheckFile(file *os.File) error {
	if info, err := file.Stat(); err == nil && info.Size() > MaxFile {
		return &Error{file.Name(), 1, ErrTooLarge.Error(), ErrTooLarge}
	}
	head := make([]byte, headSize)
	n, _ := file.ReadAt(head, 0) // a pipe gives nothing
	return CheckText(file.Name(), head[:n])
}

// A File is a Reader with a name and the limits of a file, whose faults are all of type *Error.
type File struct {
	*Reader
	// Warnings are for the caller to print once the whole file has proved good.
	Warnings []string
	name     string
}

// NewFile reads the text of the named file from in.
func NewFile(name string, in io.Reader) *File {
	return &File{Reader: newReader(&capped{in: in}, MaxLine, bufferFor(in)), name: Label(name)}
}

// bufferFor gives a small file a small buffer, since thousands of games may be read in a row.
func bufferFor(in io.Reader) int {
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return int(min(info.Size(), MaxCommand))
		}
	}
	return MaxCommand
}

// Label is what messages call the named file.
func Label(name string) string {
	if name == Stdin {
		return "stdin"
	}
	return name
}

// Next is Reader.Next, with the place added to any error but io.EOF.
func (f *File) Next() (string, error) { return f.placed(f.Reader.Next()) }

// NextOrBlank is the same for Reader.NextOrBlank.
func (f *File) NextOrBlank() (string, error) { return f.placed(f.Reader.NextOrBlank()) }

func (f *File) placed(line string, err error) (string, error) {
	if err == nil || err == io.EOF {
		return line, err
	}
	if _, bad := errors.AsType[*BadLine](err); bad || errors.Is(err, ErrTooLarge) {
		return line, &Error{f.name, max(f.number, 1), err.Error(), err}
	}
	return "", fmt.Errorf("cannot read %s: %w", f.name, Cause(err))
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
