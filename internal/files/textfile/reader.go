// Package textfile reads text as people really save it. Every text input goes through it, so that
// line ends, encodings, comments and limits are dealt with once.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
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
	ctrlZ     = "\x1a" // DOS ends a text file with this
	byteOrder = "\ufeff"
)

// A BadLine is a line that cannot be used. Reading can go on after it.
type BadLine struct{ Cause string }

func (e *BadLine) Error() string { return e.Cause }

var errUnreadable = &BadLine{"the line is not readable text; save it as UTF-8"}

// ErrTooLarge ends an input that is past MaxFile.
var ErrTooLarge = fmt.Errorf("the input is over the limit of %d MiB", MaxFile>>20)

// A Reader yields the lines of a text. It never waits for input beyond the line that it returns,
// because a bot at the other end of a pipe sends its next line only when this one is answered.
type Reader struct {
	text     decoder
	lines    *bufio.Scanner
	limit    int
	raw      string
	number   int
	ended    bool // the last line had a line end
	afterCR  bool // so an LF that comes next belongs to that line end
	overlong bool // the rest of the last line is still to be skipped
}

// NewReader reads lines of up to limit bytes from in.
func NewReader(in io.Reader, limit int) *Reader {
	r := &Reader{text: decoder{in: in}, limit: limit}
	r.lines = bufio.NewScanner(&r.text)
	r.lines.Buffer(nil, 2*limit)
	r.lines.Split(r.split)
	return r
}

// A decoder turns its input into UTF-8. BOMOverride waits for three bytes, and a bot's first line may
// be only two, so input that starts in ASCII, and so has no byte-order mark, is passed on as it is.
type decoder struct {
	in               io.Reader
	started, recoded bool
}

func (d *decoder) Read(p []byte) (int, error) {
	n, err := d.in.Read(p)
	if d.started || n == 0 {
		return n, err
	}
	d.started = true
	if p[0] < utf8.RuneSelf {
		return n, err
	}
	whole := io.MultiReader(strings.NewReader(string(p[:n])), d.in)
	d.in = transform.NewReader(whole, utf.BOMOverride(transform.Nop))
	d.recoded = true
	return d.in.Read(p)
}

// split is bufio.ScanLines for LF, CRLF and CR alike. It does not wait to see whether an LF follows a
// CR, and it hands on an overlong line in pieces, so that reading can go on after it.
func (r *Reader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	rest := data
	if r.afterCR {
		rest = bytes.TrimPrefix(data, []byte("\n"))
	}
	end := bytes.IndexAny(rest, "\r\n")
	switch {
	case end >= 0:
		r.ended = true
		r.afterCR = rest[end] == '\r'
		return len(data) - len(rest) + end + 1, rest[:end], nil
	case len(rest) > r.limit || atEOF && len(rest) > 0:
		r.ended = false
		r.afterCR = false
		return len(data), rest, nil
	}
	return 0, nil, nil
}

// scan returns the next line, or piece of one. A line that an error cut short is not returned.
func (r *Reader) scan() (string, error) {
	if !r.lines.Scan() || !r.ended && r.lines.Err() != nil {
		return "", cmp.Or(r.lines.Err(), io.EOF)
	}
	return r.lines.Text(), nil
}

// Number is the number of the last line that was read, counted from 1.
func (r *Reader) Number() int { return r.number }

// Ended reports whether the last line that was read had a line end.
func (r *Reader) Ended() bool { return r.ended }

// Raw is the last line that was read, with the spaces round it.
func (r *Reader) Raw() string { return r.raw }

// Recoded reports whether the text may be in UTF-16, so that UTF-8 must not be added to it.
func (r *Reader) Recoded() bool { return r.text.recoded }

// Line returns the next line, with plain spaces inside it and none around it. With a *BadLine error it
// returns as much of the line as it has.
func (r *Reader) Line() (string, error) {
	for skipped := 0; r.overlong; r.overlong = !r.ended {
		piece, err := r.scan()
		if err != nil {
			return "", err
		}
		skipped += len(piece)
		if skipped > MaxFile {
			return "", ErrTooLarge
		}
	}
	line, err := r.scan()
	if err != nil {
		return "", err
	}
	r.number++
	if len(line) > r.limit {
		r.overlong = !r.ended
		return line, &BadLine{fmt.Sprintf("the line is over the limit of %d KiB", r.limit>>10)}
	}
	if !r.ended {
		line = strings.TrimSuffix(line, ctrlZ)
	}
	// Files that were joined end to end have a byte-order mark on a later line too.
	line = strings.TrimPrefix(line, byteOrder)
	r.raw = line
	if utf8.RuneCountInString(line) < len(line) {
		r.raw = strings.Map(plainSpace, line)
	}
	if strings.ContainsRune(line, 0) || !isUTF8(line) && !IsComment(line) {
		return line, errUnreadable
	}
	return strings.TrimSpace(r.raw), nil
}

// isUTF8 also refuses the character that a decoder writes in place of bytes that it could not read.
func isUTF8(line string) bool {
	return utf8.ValidString(line) && !strings.Contains(line, string(utf8.RuneError))
}

// IsComment reports whether a line starts with #.
func IsComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

func plainSpace(c rune) rune {
	if unicode.Is(unicode.Zs, c) {
		return ' '
	}
	return c
}
