// Package boardfile reads and writes boards, which say where the bombs are, and reads positions,
// which say what a player sees. docs/formats.md describes each form.
package boardfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// A Shape is what kind of thing an input holds.
type Shape int

// The shapes.
const (
	PlainRows  Shape = iota // rows of cells
	TathamGame              // an ID, a link or a save file of Simon Tatham's Mines
	StoredGame              // one of this program's game files, which package store reads
	Screen                  // the game's own screen
	Binary                  // an mbf file
)

var tooLarge = fmt.Sprintf("a board can be at most %dx%d", board.MaxSide, board.MaxSide)

// An Input is a board or a position that has been opened. Reading it gives all its bytes.
type Input struct {
	io.Reader
	io.Closer
	Name  string
	Shape Shape

	head []byte // its start, by which its shape and its alphabet are known
}

// Open opens what name stands for: a file, standard input, or a game ID or link of Tatham's Mines.
func Open(name string, stdin io.Reader) (*Input, error) {
	label := name
	if _, err := os.Stat(name); err != nil && findID(name) != "" {
		label = words.Clip(name)
		stdin = strings.NewReader(name)
		name = textfile.Stdin
	}
	file, err := textfile.Open(name, stdin)
	if extension := strings.ToLower(filepath.Ext(name)); err != nil || extension == ".mbf" || extension == ".abf" {
		return &Input{Reader: file, Closer: file, Name: name, Shape: Binary}, err
	}
	head, err := io.ReadAll(io.LimitReader(file, textfile.MaxLine))
	whole := io.Reader(bytes.NewReader(head))
	// If there was a fault in reading, it comes again later and is reported then.
	if err != nil || len(head) == textfile.MaxLine {
		whole = io.MultiReader(whole, file)
	}
	return &Input{Reader: whole, Closer: file, Name: label, Shape: shapeOf(head), head: head}, nil
}

func shapeOf(head []byte) Shape {
	lines, seeded := 0, false
	for line := range textfile.ReadableLines(head) {
		line = strings.TrimSpace(line)
		if line == "" || textfile.IsComment(line) {
			continue
		}
		id := findID(line)
		switch {
		case lines == 0 && strings.HasPrefix(line, "bombs-game "):
			return StoredGame
		case strings.HasPrefix(line, saveStart) || strings.Contains(id, ":"):
			return TathamGame
		case isBorder(withoutEscapes(line)):
			return Screen
		}
		lines++
		seeded = id != ""
	}
	if seeded && lines == 1 { // among other lines, 1x1#1 is a row
		return TathamGame
	}
	return PlainRows
}

// survey teaches a reader the symbols that the input turns out to use.
func (in *Input) survey(r *rows.Reader) {
	head := in.head
	whole := len(head) < textfile.MaxLine
	if !whole { // its last line may be cut
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	r.DetectSymbols(head, whole)
}

// checkSize fails if a grid has too many rows or columns.
func checkSize(r *rows.Reader, grid rows.Block) error {
	for i, row := range grid {
		if i == board.MaxSide || len(row.Cells) > board.MaxSide {
			return r.FailAt(row.Line, tooLarge)
		}
	}
	return nil
}

// checkOneGrid fails if a heading stands where the first grid of a file must have ended: at its first odd
// row, or after the rows that were promised.
func checkOneGrid(r *rows.Reader, grid rows.Block, promised board.Size) error {
	end := slices.IndexFunc(grid, func(row rows.Row) bool { return row.IsBad(promised.Cols) })
	if promised.Rows > 0 && (end < 0 || end > promised.Rows) {
		end = promised.Rows
	}
	if end < 1 || end >= len(grid) {
		return nil
	}
	isHeading := mineHeading(grid[end].Text) != nil
	for headings, body := range grid[end:].Splits {
		isHeading = isHeading || slices.Contains(headings[len(headings)-1].Numbers(), body.Width())
	}
	if isHeading {
		return r.FailAt(grid[end].Line, rows.SecondGrid)
	}
	return nil
}

// checkHeight fails unless a grid has the rows that its first line promised.
func checkHeight(r *rows.Reader, grid rows.Block, promised int) error {
	cause := fmt.Sprintf("the first line promises %s, but the grid has ", words.Count(promised, "row"))
	switch {
	case len(grid) < promised:
		return r.Fail(cause + fmt.Sprint(len(grid)))
	case len(grid) > promised:
		return r.FailAt(grid[promised].Line, cause+"more")
	}
	return nil
}

const counts = "012345678"

func isCount(cell byte) bool { return board.Cell(cell).Revealed() }
