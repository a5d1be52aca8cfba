package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/words"
)

// A View says which part of a grid is drawn, what it shows besides the squares, and how each piece is painted.
type View struct {
	Part    board.Area
	Margin  int    // the width of the row numbers
	Caption string // whole lines, which go under the grid

	size    board.Size
	Palette Palette
	Odds    board.Odds     // if not nil, painted in place of the symbols
	Dotted  bool           // a hidden square is a dot, and not a space
	Lost    bool           // so every mark that still shows is wrong
	Picked  *board.Square  // stands out, with its row and column
	Advised bool           // Picked is a hint's square, and not the last move's
	Clues   []board.Square // the numbers that a hint uses
}

// NewView shows the whole of a grid, unpainted.
func NewView(size board.Size) View {
	return View{Part: size.Whole(), Margin: Margin(size), size: size}
}

// oddsWidth is the width of a square that shows its odds.
const oddsWidth = len("100")

// Step is the width of a square and the space after it.
func (v *View) Step() int {
	if v.Odds != nil {
		return oddsWidth + 1
	}
	return len("X ")
}

// width is the width of a row's squares.
func (v *View) width() int { return v.Part.Size().Cols*v.Step() - 1 }

// NameHeight is how many lines the name of a column takes. A name wider than its square is stacked, to be
// read downwards.
func (v *View) NameHeight(col int) int {
	if v.Odds != nil {
		return 1
	}
	return len(board.ColumnName(col))
}

// paintColumn gives the piece of a column's name that stands on one line.
func (v *View) paintColumn(col, line int, name string) string {
	if v.Odds != nil {
		return fmt.Sprintf("%*s", oddsWidth, name)
	}
	at := len(name) - v.NameHeight(v.Part.To.Col) + line
	if at < 0 {
		return " "
	}
	style := v.band(col)
	if v.Picked != nil && v.Picked.Col == col {
		style = Inverse.With(style)
	}
	return v.Palette.Paint(style, name[at:at+1])
}

// paintRow gives a row's number.
func (v *View) paintRow(row int, number string) string {
	if v.Odds == nil && v.Picked != nil && v.Picked.Row == row {
		return v.Palette.Paint(Inverse, number)
	}
	return number
}

// paintSquare gives a square's symbol, or its odds.
func (v *View) paintSquare(s board.Square, cell board.Cell) string {
	if v.Odds != nil {
		return v.paintOdds(s, cell)
	}
	symbol := cell.String()
	if cell == board.Hidden && !v.Dotted {
		symbol = " "
	}
	if !v.Palette.Colour {
		return symbol
	}
	return v.Palette.Paint(v.style(s, cell), symbol)
}

// style chooses a square's colour. Whatever a colour says, the text on the screen says too.
func (v *View) style(s board.Square, cell board.Cell) Style {
	var style Style
	picked := v.Picked != nil && *v.Picked == s
	switch {
	case picked && v.Advised:
		return Advised
	case slices.Contains(v.Clues, s):
		return Clue
	case picked && cell == board.Bomb:
		return Fatal
	case cell == board.Marked && v.Lost:
		return Mistake
	case cell == board.Bomb:
		style = Danger
	case cell == board.Marked:
		style = Mark
	case cell.Revealed():
		style = Numbers[cell.Number()]
	default:
		style = v.band(s.Col)
	}
	if picked {
		return style.With(Inverse)
	}
	return style
}

// band tints every other five columns of dots, so that the eye can follow one up to its name.
func (v *View) band(col int) Style {
	const bandWidth = 5
	if v.Dotted && col/bandWidth%2 == 1 {
		return Band
	}
	return ""
}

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

// paintOdds gives a hidden square's chance of a bomb as a percentage, and a number in brackets.
func (v *View) paintOdds(s board.Square, cell board.Cell) string {
	if cell.Revealed() {
		return v.Palette.Paint(Faint, "["+cell.String()+"]")
	}
	percent := words.Percent(v.Odds.At(s))
	level := 0
	for percent > heats[level].upTo {
		level++
	}
	digits := strconv.Itoa(percent)
	return v.Palette.Paint(heats[level].style, strings.Repeat(" ", oddsWidth-len(digits))+digits)
}
