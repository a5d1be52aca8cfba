package boardfile

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func parse(text string) (*board.Layout, error) {
	return readBoard(textfile.NewFile("f", strings.NewReader(text)), testkit.ReadSquare)
}

func TestEveryFormComesBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 20)
		if got, err := readMBF(bytes.NewReader(MBF(layout))); err != nil || !reflect.DeepEqual(got, layout) {
			t.Fatalf("mbf: %v", err)
		}
		SetStart(layout, testkit.Square(t, layout.Size)) // a bomb leaves it without a start
		for _, text := range [][]byte{Text(layout), Tatham(layout)} {
			if got, err := parse(string(text)); err != nil || !reflect.DeepEqual(got, layout) {
				t.Fatalf("%s: %v", text, err)
			}
		}
	})
}

// boards gives, for each text, the board that it holds or the start of its fault.
var boards = map[string]string{
	"2 3\n*..\n..o\n0 0\n":        "2 3/*../..*/",
	"1 1\n0 1\n":                  "2 2/**/.*/",
	"1 1\n*\n":                    "1 1/*/",
	"1 0\n0 0\n":                  "2 2/*./../",
	"1 2\n1 0\n0 0\n":             "1 2/*./",
	"Start: b1\n*.\n":             "1 2/*./start: B1/",
	"###\n# 2 rows\n*...\n....\n": "2 4/*.../..../",
	"3x2:u84\n":                   "2 3/*../..*/",

	"":                           "f:1: there is no board here; write one line for each row, such as ..*.",
	"..*..x....\n..........\n":   `f:1: cell 6 is "x"; a cell is * or 1 for a bomb, or . or 0 for none`,
	"..ab......\n..........\n":   `f:1: cell 3 is "a"`,
	"00ab000000\n0000000000\n":   "f:1: this could be a mistyped row; a cell is ",
	"#..#......\n..........\n":   "f:1: this could be a mistyped row; a cell is * or 1 for a bomb, or . or 0 for none, and a comment is # and then words",
	"0000\n#00#\n":               "f:2: this could be a mistyped row",
	"####\n....\n":               "f:1: this could be a mistyped row",
	"NaN,0,1\n0,0,1\n":           `f:1: cell 1 is "N"`,
	"#N/A,0,1\n0,0,1\n":          "f:1: this could be a mistyped row",
	"...\nThe end\n":             `f:2: cell 1 is "T"`,
	"...\n..\n":                  "f:2: this row has 2 cells, but each row needs 3",
	"1,,0\n":                     "f:1: cell 2 is empty; a cell is ",
	",1,0,1\n1,0,1,\n":           "f:2: this row does not start in the same column as the first; fill in the empty cell",
	"0 10 0\n":                   "f:1: some cells are run together and some are apart; a cell is ",
	"3 2\n...\n...\n":            "f:2: this row has 3 cells, but each row needs 2, as the first line is ROWS COLS",
	"3 3\n...\n":                 "f:2: the first line promises 3 rows, but the grid has 1",
	"1 3\n...\n...\n":            "f:3: the first line promises 1 row, but the grid has more",
	"1 3\n...\n\n1 3\n...\n":     "f:4: a second board starts here; keep one board in a file",
	"3x2:u84\n3x2:u84\n":         "f:2: a second board",
	"0 5\n":                      "f:1: a board needs at least one row and one column",
	"1001 5\n":                   "f:1: a board can be at most 1000x1000",
	"*.\nstart: a1\n":            "f:2: the start square A1 is a bomb; choose a safe one",
	"*.\nstart: c1\n":            "f:2: there is no square c1",
	"*.\nstart: b1\nstart: b1\n": "f:3: a second start square; keep one",
	"3x2:3,0,u84\n":              "f:1: the start square is off the board",
	"3x2:u8\n":                   "f:1: a 3x2 game ID is 3x2:x,y,m and then 2 hex digits",
	"3x2n5:u84\n":                "f:1: the ID promises 5 bombs, but holds 2",
	"9x9:r10,u,abc\n":            "f:1: this ID depends on the generator",
	"0x9:u\n":                    "f:1: a size is COLSxROWS",
}

func TestBoards(t *testing.T) {
	for text, want := range boards {
		layout, err := parse(text)
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.ReplaceAll(string(Text(layout)), "\n", "/")
		}
		if !strings.HasPrefix(got, want) || err == nil && got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestTheLargestBoardAndPositionAndOneMore(t *testing.T) {
	for _, size := range []board.Size{{Cols: 1000, Rows: 1000}, {Cols: 1001, Rows: 1}, {Cols: 1, Rows: 1001}} {
		text := strings.Repeat(strings.Repeat(".", size.Cols)+"\n", size.Rows)
		border := "----+" + strings.Repeat("-", 2*size.Cols-1) + "\n"
		screen := border
		for row := range size.Rows {
			screen += fmt.Sprintf("%4d|\n", row+1)
		}
		_, boardErr := parse(text)
		_, textErr := ReadPosition("f", strings.NewReader(text))
		_, screenErr := ReadPosition("f", strings.NewReader(screen+border))
		for _, err := range []error{boardErr, textErr, screenErr} {
			if refused := err != nil && strings.HasSuffix(err.Error(), tooLarge); refused == (size.Cols == size.Rows) {
				t.Errorf("%s: got %v", size, err)
			}
		}
	}
	for _, text := range []testkit.Endless{"words\n", "...\n", "\x00"} {
		if _, err := ReadPosition("f", text); err == nil {
			t.Errorf("endless %q was read", text)
		}
	}
}

func TestWrongMBF(t *testing.T) {
	for data, want := range map[string]string{
		"\x02\x02":                         "an mbf file starts with a width, a height and a bomb count, and this one does not",
		"\x02\x02\x00\x01":                 "an mbf file with a bomb count of 1 has 6 bytes, and this one does not",
		"\x03\x02\x00\x01\x00\x02":         "the bomb at byte 4 is off the 3x2 board",
		"\x03\x02\x00\x02\x02\x00\x02\x00": "the bomb at byte 6 repeats C1",
	} {
		if _, err := readMBF(strings.NewReader(data)); fmt.Sprint(err) != want {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

const top = "   A B C\n--+-----\n"

var positions = map[string]string{
	"3x2x1\n01?\n01F\n": "1 [01. 01X]",
	"0 1 .\n0 1 x\n":    "-1 [01. 01X]",
	top + "oops\n--+-----\n" + top + " 1|  1\n2|X . 2\n--+-----\n": "-1 [.1. X.2]",

	"":                             "f:1: there is no position here; write one line for each row, such as 01X.",
	"3x2x1\n01H\n":                 "f:2: the first line promises 2 rows, but the grid has 1",
	"3x1x1\n01H\n01H\n":            "f:3: the first line promises 1 row",
	"0x1x1\n":                      "f:1: a size is",
	"019\n":                        `f:1: cell 3 is "9"; a cell is 0-8, . or H if hidden, or X or F if marked`,
	top + " 1|1\n":                 "f:3: the grid has no bottom border; paste the whole of it",
	top + " 1| 1\n--+-----\n":      `f:3: "1" stands between two columns; keep the spaces as the game drew them`,
	top + " 1|*\n--+-----\n":       "f:3: this game is lost; paste a screen from before the last move",
	top + " 1|9\n--+-----\n":       `f:3: "9" is not a square; a square is 0-8, X, . or a space`,
	top + " 1|1 1 1 1\n--+-----\n": "f:3: this row is wider than the border",
	top + " 1|\n 3|\n--+-----\n":   "f:4: row 2 should be here, starting with 2|",
	top + " 5|\n--+-----\n":        "f:3: this screen shows only part of its board; paste one that shows it all",
	top + " 1|\n--+-----\nShowing A1:C1 of 9x9.\n":     "f:5: this screen shows only part",
	"   B C D\n--+-----\n 1|\n--+-----\n":              "f:2: this screen shows only part",
	"   A B\n--+-----\n 1|\n--+-----\n":                "f:2: the border is not as wide as the column labels; paste the grid again",
	"     A   B\n--+-------\n 1|[1] 100\n--+-------\n": "f:1: the only grid here shows odds; paste the board itself",
}

func TestPositions(t *testing.T) {
	for text, want := range positions {
		file, err := ReadPosition("f", strings.NewReader(text))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%d %s", file.Bombs, file.Cells)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzBoard(f *testing.F) {
	for text := range boards {
		f.Add(text)
	}
	f.Add("\x03\x02\x00\x01\x02\x00")
	f.Fuzz(func(t *testing.T, text string) {
		if layout, err := readMBF(strings.NewReader(text)); err == nil && len(MBF(layout)) != len(text) {
			t.Fatal("the mbf changed in length")
		}
		if layout, err := parse(text); err == nil {
			if again, err := parse(string(Text(layout))); err != nil || !reflect.DeepEqual(again, layout) {
				t.Fatalf("it did not come back whole: %v", err)
			}
		}
	})
}
