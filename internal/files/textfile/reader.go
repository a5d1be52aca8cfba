// Package textfile reads text as people really save it. Every text input goes through it, so that
// line ends, encodings, comments and limits are dealt with once.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on input, in bytes.
const (
	MaxCommand = 64 << 10
	MaxLine    = 1 << 20
	MaxFile    = 256 << 20
)

const (
	ctrlZ        = "\x1a" // DOS ends a text file with this
	byteOrder    = "\ufeff"
	littleEndian = "\xff\xfe"
	bigEndian    = "\xfe\xff"
)

// A BadLine is a line that cannot be used. Reading can go on after it.
type BadLine struct{ Cause string }

func (e *BadLine) Error() string { return e.Cause }

// ErrTooLarge ends an input that is past MaxFile.
var ErrTooLarge = fmt.Errorf("the input is over the limit of %d MiB", MaxFile>>20)

// A Reader yields the lines of a text. It never reads past the end of the line that it returns
// unless more is already there, so it can take turns with a program at the other end of a pipe.
type Reader struct {
	in       *bufio.Reader
	limit    int
	line     []byte
	raw      string
	number   int
	kept     int // the number of the last line that Keep was called for
	started  bool
	afterCR  bool // an LF that comes next belongs to the last line
	overflow bool // the rest of an overlong line is still to be skipped
	ended    bool // the last line had a line end
	recoded  bool
}

// NewReader reads lines of up to limit bytes from in.
func NewReader(in io.Reader, limit int) *Reader { return newReader(in, limit, MaxCommand) }

func newReader(in io.Reader, limit, bufferSize int) *Reader {
	return &Reader{in: bufio.NewReaderSize(&final{in: in}, bufferSize), limit: limit}
}

// final repeats the first error for ever. A terminal reports Ctrl-D only once, and then waits again.
type final struct {
	in  io.Reader
	err error
}

func (f *final) Read(p []byte) (n int, err error) {
	if f.err == nil {
		n, f.err = f.in.Read(p)
	}
	return n, f.err
}

// Number is the number of the last line that was read, counted from 1.
func (r *Reader) Number() int { return r.number }

// Ended reports whether the last line that was read had a line end.
func (r *Reader) Ended() bool { return r.ended }

// Raw is the last line that was read, with the spaces round it.
func (r *Reader) Raw() string { return r.raw }

// Recoded reports whether the text is in UTF-16, so that UTF-8 cannot be added to it.
func (r *Reader) Recoded() bool { return r.recoded }

// Next returns the next line that is not blank, with plain spaces inside it and none around it.
// Comments are returned too, but not their repeats. With a *BadLine error it returns as much of the line as it has.
func (r *Reader) Next() (string, error) {
	for {
		r.skipRepeats()
		if line, err := r.NextOrBlank(); line != "" || err != nil {
			return line, err
		}
	}
}

// Keep says that the last line was data, though it starts with #, so that its repeats are returned.
func (r *Reader) Keep() { r.kept = r.number }

// skipRepeats passes over the copies of a blank line or a comment that have already arrived, so that
// an endless run of them reaches the limit on a file quickly.
func (r *Reader) skipRepeats() {
	if bare := bytes.TrimSpace(r.line); !r.ended || r.kept == r.number || len(bare) > 0 && bare[0] != '#' {
		return
	}
	repeat := append(r.line, '\n')
	if r.afterCR {
		repeat = append(append([]byte{'\n'}, r.line...), '\r')
	}
	arrived, _ := r.in.Peek(r.in.Buffered())
	rest := arrived
	for ; bytes.HasPrefix(rest, repeat); r.number++ {
		rest = rest[len(repeat):]
	}
	r.in.Discard(len(arrived) - len(rest))
}

// NextOrBlank is Next for a person at a keyboard, whose blank line is an answer too.
func (r *Reader) NextOrBlank() (string, error) {
	if err := r.fill(); err != nil {
		return string(r.line), err
	}
	line := string(r.line)
	if !r.ended {
		line = strings.TrimSuffix(line, ctrlZ)
	}
	r.raw = line
	if isPlain(line) {
		return strings.TrimSpace(line), nil
	}
	// Files that were joined end to end have a byte-order mark on a later line too.
	line = strings.TrimPrefix(line, byteOrder)
	undecodable := strings.ContainsRune(line, 0) || strings.ContainsRune(line, utf8.RuneError) && !IsComment(line)
	if undecodable {
		return line, &BadLine{"the line is not readable text; save it as UTF-8"}
	}
	r.raw = strings.Map(plainSpace, line)
	return strings.TrimSpace(r.raw), nil
}

func isPlain(line string) bool {
	for _, b := range []byte(line) {
		if b == 0 || b > unicode.MaxASCII {
			return false
		}
	}
	return true
}

// IsComment reports whether a line starts with #.
func IsComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

func plainSpace(c rune) rune {
	if unicode.Is(unicode.Zs, c) {
		return ' '
	}
	return c
}

// fill reads the bytes of the next line into r.line.
func (r *Reader) fill() error {
	if !r.started {
		r.started = true
		r.chooseEncoding()
	}
	r.line = r.line[:0]
	for skipped := 0; r.overflow; {
		part, ended, err := r.part()
		skipped += len(part)
		if skipped > MaxFile {
			return ErrTooLarge
		} else if err != nil {
			return err
		}
		r.overflow = !ended
	}
	for whole := false; !whole && len(r.line) <= r.limit; whole = r.ended {
		part, ended, err := r.part()
		if errors.Is(err, io.EOF) && len(r.line) > 0 {
			break
		} else if err != nil {
			return err
		}
		r.line = append(r.line, part...)
		r.ended = ended
	}
	r.number++
	if len(r.line) > r.limit {
		r.overflow = !r.ended
		return &BadLine{fmt.Sprintf("the line is over the limit of %d KiB", r.limit>>10)}
	}
	return nil
}

// part takes what has arrived of the current line, and says whether that ends it.
func (r *Reader) part() (part []byte, ended bool, err error) {
	if _, err := r.in.Peek(1); err != nil {
		return nil, false, err
	}
	part, _ = r.in.Peek(r.in.Buffered())
	taken := len(part)
	if r.afterCR && part[0] == '\n' {
		r.afterCR = false
		part = nil
		taken = 1
	} else if end := lineEnd(part); end >= 0 {
		r.afterCR = part[end] == '\r'
		part = part[:end]
		taken = end + 1
		ended = true
	} else {
		r.afterCR = false
	}
	_, err = r.in.Discard(taken)
	return part, ended, err
}

func lineEnd(text []byte) int {
	const stride = 4096 // so that a file with only one kind of line end is not searched to its end for the other
	for start := 0; start < len(text); start += stride {
		piece := text[start:min(start+stride, len(text))]
		end := bytes.IndexByte(piece, '\n')
		if end >= 0 {
			piece = piece[:end]
		}
		if cr := bytes.IndexByte(piece, '\r'); cr >= 0 {
			end = cr
		}
		if end >= 0 {
			return start + end
		}
	}
	return -1
}

// chooseEncoding waits for a second byte only if the first could start a UTF-16 byte-order mark.
func (r *Reader) chooseEncoding() {
	if first, _ := r.in.Peek(1); len(first) == 0 || strings.IndexByte(littleEndian, first[0]) < 0 {
		return
	}
	if mark, _ := r.in.Peek(2); string(mark) == littleEndian || string(mark) == bigEndian {
		decoder := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewDecoder()
		r.in = bufio.NewReader(transform.NewReader(r.in, decoder))
		r.recoded = true
	}
}
