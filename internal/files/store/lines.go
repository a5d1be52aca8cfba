package store

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// version is the version of both formats that is written, and the latest that can be read.
const version = 1

// lines reads the lines of a stored file. A last line with no line end may be an editor's work, or
// all that a crash let through, so it is kept only if it makes sense.
type lines struct {
	*textfile.File
	last string // the last line that held anything
	at   int    // its number
	open bool   // it had no line end
	torn bool   // it was dropped
}

// next returns the next line that is not a comment.
func (l *lines) next() (string, error) {
	for {
		line, err := l.Next()
		if err == nil && textfile.IsComment(line) {
			continue
		}
		_, unreadable := errors.AsType[*textfile.BadLine](err)
		if err != nil && !unreadable {
			return "", err
		}
		l.last = line
		l.at = l.Number()
		l.open = !l.Ended() && len(line) <= textfile.MaxLine
		if unreadable && l.open && l.at > 1 {
			l.drop()
			return "", io.EOF
		}
		return strings.Join(strings.Fields(line), " "), err
	}
}

// drop gives up the last line, with a warning.
func (l *lines) drop() {
	const longest = 100
	if !l.torn {
		cause := `dropped the last line, which may have been cut short: "` + words.ClipTo(l.last, longest) + `"`
		l.Warnings = append(l.Warnings, "Warning: "+l.FailAt(l.at, cause).Error())
	}
	l.torn = true
}

// appendable reports whether lines can be added to the file as it is.
func (l *lines) appendable() bool { return l.Ended() && !l.torn && !l.Recoded() }

// checkFormat reads the first line.
func (l *lines) checkFormat(format string) error {
	line, err := l.next()
	if err != nil && err != io.EOF {
		return err
	}
	name, number, _ := strings.Cut(line, " ")
	n, ok := board.Natural(number)
	switch {
	case name != format || !ok || n == 0:
		return l.Fail(fmt.Sprintf("this is not a %s file: it does not start with %q", format, fmt.Sprint(format, " ", version)))
	case n > version:
		return l.Fail(fmt.Sprintf("this file is from a later version of the program (format %d); upgrade to open it", n))
	}
	return nil
}

// damaged reports a fault in the last line read.
func (l *lines) damaged(cause string) error { return l.FailAt(l.Number(), damage(cause)) }

func damage(cause string) string {
	return "the file is damaged (" + cause + "); mend this line, or move the file away"
}

var (
	kindPattern    = regexp.MustCompile(`^(\w+) (\w+)/(\d+) first (\w+)( no-guess)?$`)
	secondsPattern = regexp.MustCompile(`^(\d{1,9})\.(\d{3})$`)
	idPattern      = regexp.MustCompile(`^[a-z0-9]{1,64}$`)
)

// parseKind is the inverse of board.Kind.String.
func parseKind(text string) (board.Kind, bool) {
	match := kindPattern.FindStringSubmatch(text)
	if match == nil {
		return board.Kind{}, false
	}
	size, err := board.ParseSize(match[2], board.MaxSide)
	bombs, _ := board.Natural(match[3])
	kind := board.Kind{Rules: board.Rules(match[1]), Size: size, Bombs: bombs, First: board.First(match[4]), NoGuess: match[5] != ""}
	return kind, err == nil && slices.Contains(board.AllRules, kind.Rules) && slices.Contains(board.AllFirsts, kind.First) &&
		bombs <= kind.MaxBombs() && (!kind.NoGuess || kind.First == board.FirstOpen)
}

func parseSeconds(text string) (time.Duration, bool) {
	match := secondsPattern.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	milliseconds, err := strconv.ParseInt(match[1]+match[2], 10, 64)
	return time.Duration(milliseconds) * time.Millisecond, err == nil
}
