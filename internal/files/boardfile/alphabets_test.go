package boardfile

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/solver/coach"
	"bombs/tests/testkit"
)

// A framing is a way to write rows of cells. Those that are tight can show a cell that is a space.
type framing struct {
	open, before, between, after, gap, close string
	tight                                    bool
}

var framings = []framing{
	{gap: "\n", tight: true},
	{gap: "\r\n", open: "Puzzle number one\n# from a thread\n", tight: true},
	{gap: "\n", between: " "},
	{gap: "\n", between: "\t"},
	{gap: "\n", between: ",", tight: true},
	{gap: ",\n", before: `"`, after: `"`, tight: true},
	{gap: "\n", before: "[", between: ", ", after: "]"},
	{gap: ",\n ", open: "[", before: "[", between: ",", after: "]", close: "]"},
	{gap: ",", open: "[", before: `["`, between: `","`, after: `"]`, close: "]", tight: true},
	{gap: ",\n", open: "{\"grid\": [\n", before: `  "`, after: `"`, close: "\n]}", tight: true},
	{gap: ",\n", open: "[\n", before: " [\n  '", between: "',\n  '", after: "'\n ]", close: "\n]", tight: true},
}

// write draws a framing, and writes a grid in it with the given symbols.
func write(t *rapid.T, size board.Size, symbol func(board.Square) rune, hasSpace bool) string {
	f := rapid.SampledFrom(framings).Filter(func(f framing) bool { return f.tight || !hasSpace }).Draw(t, "framing")
	var lines []string
	for row := range size.Rows {
		var cells []string
		for col := range size.Cols {
			cells = append(cells, string(symbol(board.Square{Row: row, Col: col})))
		}
		lines = append(lines, f.before+strings.Join(cells, f.between)+f.after)
	}
	return f.open + strings.Join(lines, f.gap) + f.close + "\n"
}

// drawLayout leaves out the smallest boards, which can be written just as a heading or a flat list is.
func drawLayout(t *rapid.T) *board.Layout {
	layout := board.NewLayout(board.Size{Cols: rapid.IntRange(3, 8).Draw(t, "cols"), Rows: rapid.IntRange(2, 6).Draw(t, "rows")})
	for range rapid.IntRange(1, layout.Size.Squares()/2).Draw(t, "drops") {
		s := testkit.Square(t, layout.Size)
		layout.Bombs[s.Row][s.Col] = true
	}
	return layout
}

func drawSymbols(t *rapid.T, n int) []rune {
	return rapid.Permutation([]rune("#-_?*!mhxXF.BEou@~·■💣 ")).Draw(t, "symbols")[:n]
}

func TestPositionsInAnyAlphabetAreReadRightOrRefused(t *testing.T) {
	drawn, read := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		layout := drawLayout(t)
		want := testkit.View(layout, func(board.Square) bool { return rapid.IntRange(0, 3).Draw(t, "shown") > 0 })
		symbols := drawSymbols(t, 3)
		legend := Legend{symbols[0]: hidden, symbols[1]: mark, symbols[2]: zero}
		if rapid.Bool().Draw(t, "digit zero") {
			delete(legend, symbols[2])
			symbols[2] = '0'
		}
		used := ""
		text := write(t, want.Size, func(s board.Square) rune {
			symbol := rune(want.At(s))
			switch {
			case layout.Has(s) && s.Col%2 == 1:
				symbol = symbols[1]
			case symbol == '.':
				symbol = symbols[0]
			case symbol == '0':
				symbol = symbols[2]
			}
			used += string(symbol)
			return symbol
		}, legend[' '] != "")
		check := func(legend Legend) error {
			in, _ := open(text)
			got, err := in.Position(legend, coach.Possible)
			if shown := fmt.Sprintf("%s", got.Cells); err == nil && strings.ReplaceAll(shown, "X", ".") != fmt.Sprintf("%s", want.Cells) {
				t.Fatalf("%s was read as %s under %v, want %s", text, shown, legend, want.Cells)
			}
			return err
		}
		if err := check(legend); err != nil {
			t.Fatalf("%s was refused under %s: %v", text, legend.flag(), err)
		}
		// The program's own forms keep their meaning, and so do spaces round or between the cells of a row.
		others := []rune(strings.NewReplacer(strings.Split("0  1  2  3  4  5  6  7  8 ", " ")...).Replace(used))
		ownForm := allIn(others, textSymbols+" ") || allIn(others, mineSymbols+" ")
		if ownForm || strings.Contains(used, " ") && symbols[2] != ' ' {
			return
		}
		drawn++
		if check(nil) == nil {
			read++
		}
	})
	if read < drawn/3 {
		t.Errorf("only %d of %d were read without a legend", read, drawn)
	}
}

func TestBoardsInAnyAlphabetAreReadRightOrRefused(t *testing.T) {
	drawn, read := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		want := drawLayout(t)
		symbols := drawSymbols(t, 2)
		counted := rapid.Bool().Draw(t, "counted")
		// Without a legend, the usual symbols keep their meaning.
		if strings.ContainsRune(". ", symbols[0]) || strings.ContainsRune("*o", symbols[1]) {
			symbols = []rune("*.")
		}
		legend := Legend{symbols[0]: bomb, symbols[1]: empty}
		text := write(t, want.Size, func(s board.Square) rune {
			if want.Has(s) {
				return symbols[0]
			}
			if n := testkit.Number(want, s); n > 0 && counted {
				return '0' + rune(n)
			}
			return symbols[1]
		}, legend[' '] != "")
		check := func(legend Legend) error {
			in, _ := open(text)
			got, _, err := in.Board(legend, testkit.ReadSquare)
			if err == nil && !reflect.DeepEqual(got, want) {
				t.Fatalf("%s was read as %s under %v", text, Text(got), legend)
			}
			return err
		}
		if err := check(legend); err != nil {
			t.Fatalf("%s was refused under %s: %v", text, legend.flag(), err)
		}
		drawn++
		if check(nil) == nil {
			read++
		}
	})
	if read < drawn/3 {
		t.Errorf("only %d of %d were read without a legend", read, drawn)
	}
}

func TestAListThatNeverEndsIsRefused(t *testing.T) {
	in, _ := Open("-", io.MultiReader(strings.NewReader("[[0],\n["), testkit.Endless("0,\n")))
	_, _, err := in.Board(nil, testkit.ReadSquare)
	if !strings.HasSuffix(fmt.Sprint(err), "this list is too long to be part of a board") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTheLargestBoard(b *testing.B) {
	text := strings.Repeat(strings.Repeat("..*.", board.MaxSide/4)+"\n", board.MaxSide)
	for b.Loop() {
		if _, err := parse(text); err != nil {
			b.Fatal(err)
		}
	}
}
