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
)

// version is the version of both formats that is written, and the latest that can be read.
const version = 1

// lines reads the complete lines of a stored file.
type lines struct {
	*textfile.File
	torn bool // a half-written last line was dropped
}

// next returns the next complete line that is not a comment.
func (l *lines) next() (string, error) {
	for {
		line, err := l.Next()
		// A crash can leave anything in a last line, so its being unreadable is no fault.
		_, unreadable := errors.AsType[*textfile.Error](err)
		if (err == nil || unreadable && len(line) <= textfile.MaxLine) && line != "" && !l.Ended() {
			l.torn = true
			return "", io.EOF
		}
		if err != nil || !textfile.IsComment(line) {
			return strings.Join(strings.Fields(line), " "), err
		}
	}
}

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
