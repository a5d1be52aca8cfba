package check

// This file finds the grid on a stranger's screen.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/lazy"
)

// The exercise's own figures, which do not follow any change to this program's game.
const (
	side      = 10
	bombTotal = 10
)

var gridSize = board.Size{Cols: side, Rows: side}

// A picture is the ten lines of a grid, each from just after its label.
type picture struct {
	lines  [side][]rune
	turned bool   // the letters run down the side, and the numbers across the top
	flaw   string // how its labels depart from the rules, or ""
}

// A spot is a character of a picture.
type spot struct{ line, at int }

var (
	letterHeader = lazy.MustCompile(`(?i)(?:^|[^a-z])(A)` + strings.Join(strings.Split(" BCDEFGHI", ""), `[^a-z0-9]*`)[1:] + `[^a-z0-9]*(J)([^a-z0-9]{0,8}K\b)?`)
	numberHeader = lazy.MustCompile(`(?:^|\D)0?(1)\D+0?` + strings.Join(strings.Split("23456789", ""), `\D+0?`) + `\D*(10)(\D{1,8}11\b)?`)
	label        = lazy.MustCompile(`[[:alnum:]]+`)
)

// findPicture finds the last whole grid on a screen, or gives nil.
func findPicture(screen []string) *picture {
	for at := len(screen) - side - 1; at >= 0; at-- {
		if p := pictureUnder(screen[at:], letterHeader(), false); p != nil {
			return p
		}
		if p := pictureUnder(screen[at:], numberHeader(), true); p != nil {
			return p
		}
	}
	return nil
}

func pictureUnder(screen []string, header *regexp.Regexp, turned bool) *picture {
	if !strings.ContainsAny(screen[0], "Jj9") {
		return nil
	}
	match := header.FindStringSubmatchIndex(screen[0])
	if match == nil {
		return nil
	}
	left := len([]rune(screen[0][:match[2]]))
	right := len([]rune(screen[0][:match[4]]))
	step := (right - left) / (side - 1)
	for _, order := range labelOrders(turned) {
		p := &picture{turned: turned, flaw: order.flaw}
		if !p.readRows(screen[1:], order, left+step+1, right+2*step+1) {
			continue
		}
		if match[6] >= 0 {
			p.flaw = "the grid has more than ten columns"
		}
		return p
	}
	return nil
}

// A labelOrder is the labels down the side of a grid, and the row that each stands for.
type labelOrder struct {
	labels []string
	upward bool
	flaw   string
}

const labelledFromZero = "the rows are labelled 0 to 9, and not 1 to 10"

func labelOrders(turned bool) []labelOrder {
	if turned {
		return []labelOrder{{labels: strings.Split("ABCDEFGHIJK", "")}}
	}
	return []labelOrder{
		{labels: strings.Fields("1 2 3 4 5 6 7 8 9 10 11")},
		{labels: strings.Fields("10 9 8 7 6 5 4 3 2 1"), upward: true},
		{labels: strings.Fields("0 1 2 3 4 5 6 7 8 9"), flaw: labelledFromZero},
	}
}

// readRows looks for each label, which must start before labelEnd, and keeps what follows it up to end.
func (p *picture) readRows(screen []string, order labelOrder, labelEnd, end int) bool {
	const widestGap = 4
	found, gap := 0, 0
	for _, line := range screen {
		if found == len(order.labels) || gap > widestGap {
			break
		}
		runes := []rune(line)
		runes = append(runes, slices.Repeat([]rune{' '}, max(end-len(runes), 0))...)[:end]
		after := afterLabel(runes[:labelEnd], order.labels[found])
		gap++
		switch {
		case after < 0:
			continue
		case found == side:
			if gap <= 2 && !strings.ContainsFunc(string(runes[after:]), unicode.IsLetter) {
				p.flaw = "the grid has more than ten rows"
			}
		case order.upward:
			p.lines[side-1-found] = runes[after:]
		default:
			p.lines[found] = runes[after:]
		}
		found++
		gap = 0
	}
	return found >= side
}

// afterLabel gives the place after a label, or -1. The first square may be run together with it.
func afterLabel(start []rune, name string) int {
	text := string(start)
	for _, span := range label().FindAllStringIndex(text, -1) {
		word := strings.ToUpper(text[span[0]:span[1]])
		if n, err := strconv.Atoi(name); err == nil && n > 0 && n < side && strings.HasPrefix(word, "0"+name) {
			span[0]++
			word = word[1:]
		}
		if strings.HasPrefix(word, name) && len(word) <= len(name)+1 {
			return len([]rune(text[:span[0]])) + len(name)
		}
	}
	return -1
}

func (p *picture) at(s spot) rune {
	if s.at < 0 || s.at >= len(p.lines[s.line]) {
		return ' '
	}
	return p.lines[s.line][s.at]
}

// changes lists the characters of a later picture that are new, apart from frames and highlights.
func (p *picture) changes(later *picture) (spots []spot) {
	for line, runes := range later.lines {
		for at, c := range runes {
			if s := (spot{line, at}); c != p.at(s) && !isFrame(c) {
				spots = append(spots, s)
			}
		}
	}
	return spots
}

// isEmpty reports whether a picture is sure to be blank, wherever its squares are. A dash may be a hidden square.
func (p *picture) isEmpty() bool {
	isDrawn := func(c rune) bool { return c == '-' || !isFrame(c) }
	return !slices.ContainsFunc(p.lines[:], func(line []rune) bool { return slices.ContainsFunc(line, isDrawn) })
}

func isFrame(c rune) bool {
	const firstBoxDrawing, lastBoxDrawing = '\u2500', '\u257f'
	return strings.ContainsRune(" |+-_=:[]()<>", c) || firstBoxDrawing <= c && c <= lastBoxDrawing
}

// place gives the line that a square is on, and how many squares along it.
func (p *picture) place(s board.Square) (line, along int) {
	if p.turned {
		return s.Col, s.Row
	}
	return s.Row, s.Col
}

func (p *picture) lineName(line int) string {
	if p.turned {
		return "the line labelled " + board.ColumnName(line)
	}
	return fmt.Sprint("row ", line+1)
}

// A ruler says where on its line each square is drawn. It is made by marking squares and looking,
// because labels are often a little out of line with their squares.
type ruler struct {
	start, lastStart int // on the first nine lines, and on the tenth, whose label may be wider
	step             int
}

func (r ruler) spot(p *picture, s board.Square) spot {
	line, along := p.place(s)
	if line == side-1 {
		return spot{line, r.lastStart + along*r.step}
	}
	return spot{line, r.start + along*r.step}
}

// A view is the character on each square.
type view [side][side]rune

func (r ruler) read(p *picture) (v view) {
	for s := range gridSize.Whole().Squares() {
		v[s.Row][s.Col] = p.at(r.spot(p, s))
	}
	return v
}

func (v *view) at(s board.Square) rune { return v[s.Row][s.Col] }

// differences lists the squares that show something else in a later view.
func (v *view) differences(later *view) (squares []board.Square) {
	for s := range gridSize.Whole().Squares() {
		if v.at(s) != later.at(s) {
			squares = append(squares, s)
		}
	}
	return squares
}
