package screen

import (
	"fmt"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/words"
)

// HeatStep is the number of characters that a square takes in a heat map.
const HeatStep = 4

// heats gives the background for chances up to each percentage, from green through yellow to red.
var heats = []struct {
	upTo  int
	style Style
}{
	{0, Advised},
	{10, "38;5;16;48;5;157"},
	{20, "38;5;16;48;5;229"},
	{35, "38;5;16;48;5;222"},
	{60, "38;5;16;48;5;215"},
	{99, "38;5;16;48;5;209"},
	{100, Fatal},
}

// HeatMap draws part of a position, with the chance of a bomb on each hidden square as a
// percentage and each revealed number in brackets. It takes three lines more than it has rows.
func (p Palette) HeatMap(position board.Position, odds board.Odds, part board.Area) string {
	var out strings.Builder
	margin := Margin(position.Size)
	border := strings.Repeat("-", margin) + "+" + strings.Repeat("-", part.Size().Cols*HeatStep-1) + "\n"
	out.WriteString(strings.Repeat(" ", margin))
	for col := part.From.Col; col <= part.To.Col; col++ {
		fmt.Fprintf(&out, "%*s", HeatStep, board.ColumnName(col))
	}
	out.WriteString("\n" + border)
	for s := range part.Squares() {
		if s.Col == part.From.Col {
			fmt.Fprintf(&out, "%*d|", margin, s.Row+1)
		} else {
			out.WriteByte(' ')
		}
		if cell := position.At(s); cell.Revealed() {
			out.WriteString(p.Paint(Faint, "["+string(cell)+"]"))
		} else {
			out.WriteString(p.heat(words.Percent(odds.At(s))))
		}
		if s.Col == part.To.Col {
			out.WriteByte('\n')
		}
	}
	return out.String() + border
}

func (p Palette) heat(percent int) string {
	level := 0
	for percent > heats[level].upTo {
		level++
	}
	digits := strconv.Itoa(percent)
	return p.Paint(heats[level].style, strings.Repeat(" ", HeatStep-1-len(digits))+digits)
}
