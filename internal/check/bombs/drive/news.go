package drive

// This file reads what a program has said since the last move.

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
	GoingOn Ending = iota
	Exploded
	Won
	Stopped // it ended, and did not say why in words that are known
)

// The exercise's own words. These and the patterns are matched against letters alone.
const (
	gameOver = "GAMEOVER"
	wellDone = "WELLDONE"
)

var (
	winWords  = regexp.MustCompile(wellDone + `|YOU(HAVE|VE)?(WIN|WON)|CONGRAT|WINNER|VICTORY`)
	lossWords = regexp.MustCompile(gameOver + `|BOOM|BANG|YOU(HAVE|VE)?(LOSE|LOST|DIED)|EXPLO|HITA(BOMB|MINE)`)
)

// LearnUsual takes all that has just been printed to be part of any screen.
func (r *Run) LearnUsual() {
	for line := range strings.Lines(r.Printed) {
		r.usual[process.Letters(line)] = true
	}
}

// news is the letters of the lines since the last move began that are not part of every screen.
func (r *Run) news() string { return process.Letters(strings.Join(r.linesApartFrom(r.usual), "")) }

func (r *Run) linesApartFrom(known map[string]bool) (lines []string) {
	for line := range strings.Lines(r.Printed + "\n" + r.appeared) {
		if letters := process.Letters(line); len(letters) > 0 && !known[letters] {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// Said is the last few of those lines, or else the prompt.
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

// Ending reads what followed the last move. Praise for a move is no win if the game goes on.
func (r *Run) Ending() Ending {
	news := r.news()
	over := !r.AtMenu() || r.Declined || strings.Contains(news, gameOver)
	switch {
	case !over:
		return GoingOn
	case winWords.MatchString(news):
		return Won
	case lossWords.MatchString(news):
		return Exploded
	}
	return Stopped
}

func (r *Run) saysItIsOver() bool {
	return r.SaysGameOver() || winWords.MatchString(r.news()) || againPrompt.MatchString(r.Prompt())
}

// SaysGameOver goes by the exercise's own words.
func (r *Run) SaysGameOver() bool { return strings.Contains(r.news(), gameOver) }

// SaysWellDone does too. A program may use them to praise any move, and then they count only if the game is over.
func (r *Run) SaysWellDone() bool {
	sinceTheStart := process.Letters(strings.Join(r.linesApartFrom(r.opening), ""))
	return strings.Contains(r.news(), wellDone) || r.Ending() != GoingOn && strings.Contains(sinceTheStart, wellDone)
}

// SpeaksOfABomb reports whether the program has said that a bomb was hit, in any known words.
func (r *Run) SpeaksOfABomb() bool { return lossWords.MatchString(r.news()) }

// SpeaksOfASquare reports whether it has asked for a square, in any known words.
func (r *Run) SpeaksOfASquare() bool {
	return slices.ContainsFunc(r.linesApartFrom(r.usual), squarePrompt.MatchString)
}

func (r *Run) HasAsked() bool {
	return slices.ContainsFunc(strings.Split(r.Printed, "\n"), func(line string) bool {
		return !r.usual[process.Letters(line)] && (IsQuestion(line) || strings.Contains(line, "?"))
	})
}

// Lacks says that some words did not appear. That is no evidence if they may have been drawn in large letters.
func (r *Run) Lacks(what, after string) error {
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

// isDrawing reports whether a line has too few letters, or too few kinds of them, to be words.
func isDrawing(line string) bool {
	const mostKinds = 7
	letters := []rune(process.Letters(line))
	hasGaps := strings.Contains(strings.TrimSpace(line), " ")
	return hasGaps && (len(letters) < 3 || len(slices.Compact(letters)) <= mostKinds && len(process.Letters(line)) > 2*mostKinds)
}
