package drive

// This file finds the grid on the screen of a student's program.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bombs/internal/board"
)

// MaxSide is the most columns, and the most rows, that a grid can have and still fit the marker's screen.
const MaxSide = 20

// A Picture is the text of a grid that was found on a screen. It has one line for each row, without the row's label.
type Picture struct {
	lines  [][]rune
	Step   int  // the distance between two column headings, in characters
	Turned bool // the letters run down the side, and the numbers across the top
	Flaw   Flaw
}

// A Flaw is a way in which a grid's labels are wrong.
type Flaw int

// The flaws.
const (
	NoFlaw Flaw = iota
	FromZero
	TooManyColumns
	TooManyRows
)

// A Spot is the position of one character in a Picture.
type Spot struct{ Line, At int }

// A shape is one way to label a grid.
type shape struct {
	header *regexp.Regexp // its groups are the first heading, the last, and any after that
	across int
	labels []string // the labels down the side, and one more, by which an extra row is noticed
	turned bool
	upward bool
	flaw   Flaw
}

func shapesOf(size board.Size) []shape {
	var letters, numbers []string
	for i := range MaxSide + 1 {
		letters = append(letters, board.ColumnName(i))
		numbers = append(numbers, strconv.Itoa(i+1))
	}
	cols, rows := size.Cols, size.Rows
	lettered := regexp.MustCompile(fmt.Sprintf(`(?i)(?:^|[^a-z])(A)[^a-z0-9]*%s[^a-z0-9]*(%s)([^a-z0-9]{0,8}%s\b)?`,
		strings.Join(letters[1:cols-1], `[^a-z0-9]*`), letters[cols-1], letters[cols]))
	numbered := regexp.MustCompile(fmt.Sprintf(`(?:^|\D)0?(1)\D+0?%s\D*0?(%s)(\D{1,8}0?%s\b)?`,
		strings.Join(numbers[1:rows-1], `\D+0?`), numbers[rows-1], numbers[rows]))
	backward := slices.Clone(numbers[:rows])
	slices.Reverse(backward)
	return []shape{
		{header: lettered, across: cols, labels: numbers[:rows+1]},
		{header: lettered, across: cols, labels: append(backward, "?"), upward: true},
		{header: lettered, across: cols, labels: slices.Concat([]string{"0"}, numbers[:rows-1], []string{"?"}), flaw: FromZero},
		{header: numbered, across: rows, labels: letters[:cols+1], turned: true},
	}
}

// Find returns the last whole grid on a screen, or nil.
func (p *Program) Find(screen []string) *Picture {
	for at := len(screen) - min(p.Size.Cols, p.Size.Rows) - 1; at >= 0; at-- {
		if picture := p.gridAt(screen[at:]); picture != nil {
			return picture
		}
	}
	return nil
}

// gridAt returns the grid whose column headings are on the first of some lines, or nil.
func (p *Program) gridAt(lines []string) *Picture {
	for _, sh := range p.shapes {
		if picture := sh.under(lines); picture != nil {
			return picture
		}
	}
	return nil
}

func (sh shape) under(screen []string) *Picture {
	if sh.turned && !strings.Contains(screen[0], "5") || !sh.turned && !strings.ContainsAny(screen[0], "Ee") {
		return nil // this quick test skips most lines, since the regular expression is slow
	}
	match := sh.header.FindStringSubmatchIndex(screen[0])
	if match == nil {
		return nil
	}
	left := len([]rune(screen[0][:match[2]]))
	right := len([]rune(screen[0][:match[4]]))
	p := &Picture{Step: (right - left) / (sh.across - 1), Turned: sh.turned, Flaw: sh.flaw}
	if !p.readRows(screen[1:], sh.labels, left+p.Step+1, right+2*p.Step+1) {
		return nil
	}
	if sh.upward {
		slices.Reverse(p.lines)
	}
	if match[6] >= 0 {
		p.Flaw = TooManyColumns
	}
	return p
}

// readRows finds the line with each row's label, which must lie before the column labelEnd. It stores the text from
// after the label up to the column end, and reports whether it found every row.
func (p *Picture) readRows(screen, labels []string, labelEnd, end int) bool {
	const widestGap = 4
	gap := 0
	for _, line := range screen {
		if gap > widestGap {
			break
		}
		runes := []rune(line)
		runes = append(runes, slices.Repeat([]rune{' '}, max(end-len(runes), 0))...)[:end]
		after := afterLabel(runes[:labelEnd], labels[len(p.lines)])
		gap++
		switch {
		case after < 0:
		case len(p.lines) < len(labels)-1:
			p.lines = append(p.lines, runes[after:])
			gap = 0
		case gap <= 2 && !slices.ContainsFunc(runes[after:], unicode.IsLetter):
			p.Flaw = TooManyRows
		}
	}
	return len(p.lines) == len(labels)-1
}

// afterLabel returns the position just after a label in the start of a line, or -1 if the label is not there. The label
// may have a leading 0, and the first square may follow it with no gap.
func afterLabel(start []rune, name string) int {
	isSign := func(at int) bool {
		return at >= len(start) || !unicode.IsLetter(start[at]) && !unicode.IsDigit(start[at])
	}
	for at := range start {
		if at > 0 && !isSign(at-1) {
			continue
		}
		if start[at] == '0' && len(name) == 1 && name != "0" {
			at++
		}
		end := at + len(name)
		if end <= len(start) && strings.EqualFold(string(start[at:end]), name) && (isSign(end) || isSign(end+1)) {
			return end
		}
	}
	return -1
}

// At is the character at a spot.
func (p *Picture) At(s Spot) rune {
	if s.At < 0 || s.At >= len(p.lines[s.Line]) {
		return ' '
	}
	return p.lines[s.Line][s.At]
}

// Changes returns the positions at which a later picture differs. It ignores a change to a space, a border or a
// bracket.
func (p *Picture) Changes(later *Picture) (spots []Spot) {
	for line, runes := range later.lines[:min(len(later.lines), len(p.lines))] {
		for at, c := range runes {
			if s := (Spot{line, at}); c != p.At(s) && !IsFrame(c) {
				spots = append(spots, s)
			}
		}
	}
	return spots
}

// IsEmpty reports whether a picture has only spaces and borders, so that every square is blank wherever the squares
// are. A dash does not count as a border here, since it may be a hidden square.
func (p *Picture) IsEmpty() bool {
	isDrawn := func(c rune) bool { return c == '-' || !IsFrame(c) }
	return !slices.ContainsFunc(p.lines, func(line []rune) bool { return slices.ContainsFunc(line, isDrawn) })
}

// IsFrame reports whether a character is one that boxes and borders are drawn with.
func IsFrame(c rune) bool {
	const firstBoxDrawing, lastBoxDrawing = '\u2500', '\u257f'
	return strings.ContainsRune(" |+-_=:[]()<>", c) || firstBoxDrawing <= c && c <= lastBoxDrawing
}

// Place returns the index of the line that a square is on, and of the square within that line.
func (p *Picture) Place(s board.Square) (line, along int) {
	if p.Turned {
		return s.Col, s.Row
	}
	return s.Row, s.Col
}

// LineName returns the name of a line for feedback, such as "row 5".
func (p *Picture) LineName(line int) string {
	switch {
	case p.Turned:
		return "the line labelled " + board.ColumnName(line)
	case p.Flaw == FromZero:
		return fmt.Sprint("the row labelled ", line)
	}
	return fmt.Sprint("row ", line+1)
}

// FirstWideLine is the index of the first line whose label has two digits.
const FirstWideLine = 9

// A Geometry says where on its line each square is drawn. It is measured by making moves, because labels are often
// slightly out of line with their squares. Its Step is 0 until it has been measured.
type Geometry struct {
	Start, WideStart int // the position of the first square, on lines before FirstWideLine and on the rest
	Step             int
}

// Spot is where a square is drawn.
func (r Geometry) Spot(p *Picture, s board.Square) Spot {
	line, along := p.Place(s)
	if line >= FirstWideLine {
		return Spot{line, r.WideStart + along*r.Step}
	}
	return Spot{line, r.Start + along*r.Step}
}

// Symbols is the character on each square.
type Symbols [MaxSide][MaxSide]rune

// Read reads the squares of a picture.
func (r Geometry) Read(p *Picture, size board.Size) (symbols Symbols) {
	for s := range size.Whole().Squares() {
		symbols[s.Row][s.Col] = p.At(r.Spot(p, s))
	}
	return symbols
}

// At is the character on a square.
func (v *Symbols) At(s board.Square) rune { return v[s.Row][s.Col] }

// Differences returns the squares that show a different character in a later grid.
func (v *Symbols) Differences(later *Symbols) (squares []board.Square) {
	for s := range (board.Size{Cols: MaxSide, Rows: MaxSide}).Whole().Squares() {
		if v.At(s) != later.At(s) {
			squares = append(squares, s)
		}
	}
	return squares
}
