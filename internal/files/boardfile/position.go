package boardfile

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
	"bombs/internal/files/textfile"
)

// Unstated is the bomb count of a position whose file does not give one.
const Unstated = -1

// A PositionFile is a position and what else its file said.
type PositionFile struct {
	board.Position
	Screen   bool // it was one of the game's own screens
	Warnings []string
}

var mineHeader = regexp.MustCompile(`^(\d+[xX]\d+)[xX](\d+)$`)

// ReadPosition reads a position in the screen, mine or text form.
func ReadPosition(name string, in io.Reader) (PositionFile, error) {
	head, err := io.ReadAll(io.LimitReader(in, textfile.MaxLine))
	whole := io.Reader(bytes.NewReader(head))
	// If there was a fault in reading, it comes again below and is reported there.
	if err != nil || len(head) == textfile.MaxLine {
		whole = io.MultiReader(whole, in)
	}
	file := textfile.NewFile(name, whole)
	if hasBorder(head) {
		return readScreen(file)
	}
	position, err := readRows(file)
	return PositionFile{Position: position, Warnings: file.Warnings}, err
}

// readRows reads the mine and text forms, which differ in their first line and their letters.
func readRows(file *textfile.File) (board.Position, error) {
	grid := rows.NewReader(file, "012345678.XxHF?", "0-8, . or H if hidden, or X or F if marked")
	position := board.Position{Bombs: Unstated, First: board.FirstAny}
	for {
		line, err := grid.Line()
		if err == io.EOF {
			break
		} else if err != nil {
			return position, err
		}
		header := mineHeader.FindStringSubmatch(strings.Trim(line, `",;`))
		switch {
		case header != nil && position.Size.Cols == 0:
			if position.Size, err = board.ParseSize(header[1], board.MaxSide); err != nil {
				return position, grid.Fail(err.Error())
			}
			position.Bombs, _ = board.Natural(header[2])
		case !grid.SkipTitle(line):
			if err := addRow(&position, grid, line); err != nil {
				return position, err
			}
		}
	}
	height := len(position.Cells)
	switch {
	case height < position.Size.Rows:
		return position, grid.Fail(wrongHeight(position.Size.Rows, fmt.Sprint(height)))
	case height == 0:
		return position, grid.Fail("there is no position here; write one line for each row, such as 01X.")
	}
	position.Size.Rows = len(position.Cells)
	return position, nil
}

func addRow(position *board.Position, grid *rows.Reader, line string) error {
	cells, err := grid.Row(line)
	if position.Size.Cols == 0 {
		position.Size.Cols = len(cells)
	}
	height := len(position.Cells)
	switch {
	case err != nil:
		return err
	case len(cells) > board.MaxSide || height == board.MaxSide:
		return grid.Fail(tooLarge)
	case len(cells) != position.Size.Cols:
		return grid.Fail(rows.WrongWidth(len(cells), position.Size.Cols))
	case height > 0 && height == position.Size.Rows:
		return grid.Fail(wrongHeight(height, "more"))
	}
	row := []board.Cell(cells)
	for col, cell := range row {
		switch cell {
		case 'H', '?':
			row[col] = board.Hidden
		case 'F', 'x':
			row[col] = board.Marked
		}
	}
	position.Cells = append(position.Cells, row)
	return nil
}
