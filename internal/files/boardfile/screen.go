package boardfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/screen"
	"bombs/internal/words"
)

var (
	border     = regexp.MustCompile(`^\s*--+\+(-+)$`)
	labels     = regexp.MustCompile(`^\s*[A-Z]( [A-Z])*$`)
	heatLabels = regexp.MustCompile(`^\s*[A-Z]{1,3}( {1,3}[A-Z]{1,3})+$`)
	escapeCode = regexp.MustCompile("\x1b(\\[[0-9;?]*[A-Za-z]|\\(B)")
	pointer    = regexp.MustCompile(`^(\d+)\[(.)\]|\[(.)\]`)
	bombsLeft  = regexp.MustCompile(`Bombs left: (-?)(\d+)`)
	greeting   = regexp.MustCompile(`^(?:(?:There is|There are|Resumed your game with) (\d+) bombs?(?: to find|\.)|Replay of .*x\d+/(\d+))`)
)

const partial = "this screen shows only part of its board; paste one that shows it all"

func isBorder(line string) bool { return strings.Contains(line, "-+-") && border.MatchString(line) }

func withoutEscapes(line string) string {
	if !strings.Contains(line, "\x1b") {
		return line
	}
	return strings.TrimSpace(escapeCode.ReplaceAllString(line, ""))
}

// totals gathers what the text round some screens says of the total of bombs.
type totals struct {
	left      *int // from a top line that no grid has yet followed
	leftAbove *int // from the top line of the latest grid
	won       bool // the latest screen says so
	greeted   *int
	greetedOn board.Size
}

func (t *totals) read(line string, latest board.Size) {
	if match := bombsLeft.FindStringSubmatch(line); match != nil {
		left, _ := board.Natural(match[2])
		if match[1] != "" {
			left = -left
		}
		t.left = &left
		// A won game says 0 whatever its marks, and names no last move.
		t.won = strings.HasSuffix(line, "Bombs left: 0")
	}
	if match := greeting.FindStringSubmatch(line); match != nil {
		total, _ := board.Natural(match[1] + match[2])
		t.greeted = &total
		t.greetedOn = latest
	}
}

// apply gives the last grid its total, if that is known.
func (t *totals) apply(position board.Position) PositionFile {
	file := PositionFile{Position: position}
	marks := position.Count(board.Marked)
	unrevealed := marks + position.Count(board.Hidden)
	switch {
	case t.greeted != nil && (t.leftAbove == nil || t.won) && (t.greetedOn == position.Size || t.greetedOn == board.Size{}):
		file.Bombs = *t.greeted
		file.TotalFrom = "the greeting"
	case t.leftAbove != nil && t.won && unrevealed < position.Size.Squares():
		file.Bombs = unrevealed
		file.TotalFrom = "the won grid"
	case t.leftAbove != nil && *t.leftAbove+marks >= 0:
		file.Bombs = *t.leftAbove + marks
		file.TotalFrom = `"Bombs left" and the marks`
	}
	return file
}

// readScreen finds the last of the game's own grids in a file. Faults in earlier ones do not count.
func readScreen(file *textfile.File) (PositionFile, error) {
	var position board.Position
	var said totals
	fault := file.FailAt(1, "the only grid here shows odds; paste the board itself")
	for above := ""; ; {
		line, err := nextPlain(file)
		if err == io.EOF {
			break
		} else if err != nil {
			return PositionFile{}, err
		}
		match := border.FindStringSubmatch(line)
		switch {
		case match != nil && heatLabels.MatchString(above) && !labels.MatchString(above):
			readGrid(file, match[1], "") // a heat map is passed over, whatever is wrong with it as a board
		case match != nil:
			position, fault = readGrid(file, match[1], above)
			said.leftAbove = said.left
		case strings.HasPrefix(strings.TrimSpace(line), screen.CaptionStart) && above == "":
			fault = file.Fail(partial)
		default:
			said.read(line, position.Size)
		}
		above = line
		if match != nil {
			above = ""
			said.left = nil
		}
	}
	return said.apply(position), fault
}

// nextPlain returns the next line that is not blank or a comment, without escape codes.
func nextPlain(file *textfile.File) (string, error) {
	for {
		line, err := file.Next()
		line = withoutEscapes(line)
		if err != nil || line != "" && !textfile.IsComment(line) {
			return line, err
		}
	}
}

// readGrid reads from under a top border to the bottom one, and reports the first fault on the way.
func readGrid(file *textfile.File, dashes, above string) (board.Position, error) {
	position := board.Position{Size: board.Size{Cols: (len(dashes) + 1) / 2}, Bombs: board.UnknownTotal, First: board.FirstAny}
	var fault error
	if cause := checkLabels(above, position.Size.Cols); cause != "" {
		fault = file.Fail(cause)
	}
	for {
		line, err := nextPlain(file)
		switch {
		case err == io.EOF && fault == nil:
			return position, file.Fail("the grid has no bottom border; paste the whole of it")
		case fault != nil && (err != nil || border.MatchString(line)):
			return position, fault
		case err != nil:
			return position, err
		case border.MatchString(line) && position.Size.Rows > 0:
			return position, nil
		case fault == nil:
			position.Size.Rows++
			row, err := parseScreenRow(line, position.Size)
			position.Cells = append(position.Cells, row)
			if err != nil {
				fault = file.Fail(err.Error())
			}
		}
	}
}

// checkLabels checks the column labels, if there are any, against the width of the border.
func checkLabels(line string, cols int) (cause string) {
	if cols > board.MaxSide {
		return tooLarge
	}
	switch {
	case !labels.MatchString(line):
	case line[0] != 'A':
		return partial
	case len(strings.Fields(line)) != cols:
		return "the border is not as wide as the column labels; paste the grid again"
	}
	return ""
}

// withoutPointer takes the brackets of --quick off a row. In the first column, one stands in place of the bar.
func withoutPointer(line string) string {
	match := pointer.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	plain := " " + match[3] + " "
	if match[1] != "" {
		plain = match[1] + "|" + match[2] + " "
	}
	return strings.TrimRight(strings.Replace(line, match[0], plain, 1), " ")
}

// parseScreenRow reads the last row of a board of the given size.
func parseScreenRow(line string, size board.Size) ([]board.Cell, error) {
	label, text, found := strings.Cut(withoutPointer(line), "|")
	number, ok := board.Natural(label)
	switch {
	case size.Rows > board.MaxSide:
		return nil, errors.New(tooLarge)
	case found && ok && size.Rows == 1 && number > 1:
		return nil, errors.New(partial)
	case !found || number != size.Rows:
		return nil, fmt.Errorf("row %d should be here, starting with %d|", size.Rows, size.Rows)
	case len(text) >= 2*size.Cols:
		return nil, errors.New("this row is wider than the border")
	}
	row := slices.Repeat([]board.Cell{board.Hidden}, size.Cols)
	for at, c := range text {
		cell := board.Cell(min(c, '\x7f'))
		switch {
		case c == ' ':
		case at%2 == 1:
			return nil, fmt.Errorf("%s stands between two columns; keep the spaces as the game drew them", words.Quote(string(c)))
		case cell == board.Bomb:
			return nil, errors.New("this game is lost; paste a screen from before the last move")
		case cell.Revealed() || cell == board.Hidden || cell == board.Marked:
			row[at/2] = cell
		default:
			return nil, fmt.Errorf("%s is not a square; a square is 0-8, X, . or a space", words.Quote(string(c)))
		}
	}
	return row, nil
}
