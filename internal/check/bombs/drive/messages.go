package drive

// This file reads the messages that a program has printed since the last move. It ignores "usual" lines, which are
// those that the program prints on every screen, such as its title and its menu.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// An Ending is what a program says of its game after a move.
type Ending int

// The endings.
const (
	Playing Ending = iota
	Exploded
	Won
	Stopped // the game ended, but not with any words that the marker knows
)

// These are the words that the assignment asks for. They and the patterns below are matched against text that has been
// reduced to its letters, in capitals.
const (
	gameOver = "GAMEOVER"
	wellDone = "WELLDONE"
)

var (
	winWords  = regexp.MustCompile(wellDone + `|YOU(HAVE|VE)?(WIN|WON)|CONGRAT|WINNER|VICTORY`)
	lossWords = regexp.MustCompile(gameOver + `|BOOM|BANG|YOU(HAVE|VE)?(LOSE|LOST|DIED)|EXPLO|HITA(BOMB|MINE)`)
)

// RememberAsUsual adds every line that was printed since the last move to the usual lines.
func (r *Run) RememberAsUsual() {
	for line := range strings.Lines(r.Printed) {
		r.usual[process.Letters(line)] = true
	}
}

// newLetters returns the letters of the lines that were printed since the last move, apart from the usual lines.
func (r *Run) newLetters() string {
	return process.Letters(strings.Join(r.linesApartFrom(r.usual), ""))
}

func (r *Run) linesApartFrom(known map[string]bool) (lines []string) {
	for line := range strings.Lines(r.Printed + "\n" + r.appeared) {
		if letters := process.Letters(line); len(letters) > 0 && !known[letters] {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// Said returns the last few lines that are not usual, joined by spaces. If there are none, it returns the prompt.
func (r *Run) Said() string {
	const mostLines = 4
	var lines []string
	for _, line := range r.linesApartFrom(r.usual) {
		if len(process.Letters(line)) > 1 && !slices.ContainsFunc(lines, func(old string) bool { return strings.Contains(line, old) }) {
			lines = append(lines, line)
		}
	}
	if lines == nil {
		return r.Prompt()
	}
	return strings.Join(lines[max(len(lines)-mostLines, 0):], " ")
}

// Ending says whether the last move ended the game, and how. Words such as "well done" are not a win if the menu comes
// back.
func (r *Run) Ending() Ending {
	newLetters := r.newLetters()
	over := !r.AtMenu() || r.Declined || strings.Contains(newLetters, gameOver)
	switch {
	case !over:
		return Playing
	case winWords.MatchString(newLetters):
		return Won
	case lossWords.MatchString(newLetters):
		return Exploded
	}
	return Stopped
}

func (r *Run) saysItIsOver() bool {
	return r.SaysGameOver() || winWords.MatchString(r.newLetters()) || againPrompt.MatchString(r.Prompt())
}

// SaysGameOver reports whether the program printed GAME OVER after the last move.
func (r *Run) SaysGameOver() bool { return strings.Contains(r.newLetters(), gameOver) }

// SaysWellDone reports whether the program printed WELL DONE after the last move. If it praises every move in those
// words, they count only once the game is over.
func (r *Run) SaysWellDone() bool {
	sinceTheStart := process.Letters(strings.Join(r.linesApartFrom(r.opening), ""))
	return strings.Contains(r.newLetters(), wellDone) || r.Ending() != Playing && strings.Contains(sinceTheStart, wellDone)
}

// SpeaksOfABomb reports whether the program has said that a bomb was hit, in any known words.
func (r *Run) SpeaksOfABomb() bool { return lossWords.MatchString(r.newLetters()) }

// SpeaksOfASquare reports whether the program has asked for a square, in any words that the marker knows.
func (r *Run) SpeaksOfASquare() bool {
	return slices.ContainsFunc(r.linesApartFrom(r.usual), squarePrompt.MatchString)
}

// HasAsked reports whether the program printed a question, other than a usual line, since the last move.
func (r *Run) HasAsked() bool {
	return slices.ContainsFunc(strings.Split(r.Printed, "\n"), func(line string) bool {
		return !r.usual[process.Letters(line)] && (IsQuestion(line) || strings.Contains(line, "?"))
	})
}

// MissingWords returns a fault that says that some words were not printed. If the program drew what may be those words
// in large letters, the error only leaves the check untested.
func (r *Run) MissingWords(what, after string) error {
	const fewestLines, fewestStrokes = 3, 10
	drawn := 0
	for line := range strings.Lines(r.Printed) {
		strokes := len([]rune(strings.Join(strings.Fields(line), "")))
		isRule := strings.TrimFunc(line, func(c rune) bool { return IsFrame(c) && c != '_' || c == '\n' }) == ""
		if strokes >= fewestStrokes && !isRule && !strings.ContainsFunc(line, unicode.IsDigit) && isDrawing(line) {
			drawn++
		}
	}
	if drawn >= fewestLines {
		return fmt.Errorf("%s it draws a picture, and the marker cannot tell whether that says %s", after, what)
	}
	return report.Faultf("%s it does not say %s", after, what)
}

// isDrawing reports whether a line looks like part of a picture: it has gaps, and either hardly any letters or long
// runs of the same few.
func isDrawing(line string) bool {
	const mostKinds = 7
	letters := []rune(process.Letters(line))
	hasGaps := strings.Contains(strings.TrimSpace(line), " ")
	return hasGaps && (len(letters) < 3 || len(slices.Compact(letters)) <= mostKinds && len(process.Letters(line)) > 2*mostKinds)
}
