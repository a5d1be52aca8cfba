package boardfile

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/solver/coach"
	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// open opens a text as if it came from standard input.
func open(text string) (*Input, error) {
	in, err := Open("-", strings.NewReader(text))
	if err == nil {
		in.Name = "f"
	}
	return in, err
}

// withLegend splits a text that may start with a legend and a tab.
func withLegend(text string, roles []Role) (Legend, string) {
	first, rest, _ := strings.Cut(text, "\t")
	if legend, err := ParseLegend(first, roles); err == nil {
		return legend, rest
	}
	return nil, text
}

func parse(text string) (*board.Layout, error) {
	legend, text := withLegend(text, BoardRoles)
	in, err := open(text)
	if err != nil {
		return nil, err
	}
	layout, _, err := in.Board(legend, testkit.ReadSquare)
	return layout, err
}

func parsePosition(text string) (PositionFile, error) {
	legend, text := withLegend(text, PositionRoles)
	in, err := open(text)
	if err != nil {
		return PositionFile{}, err
	}
	return in.Position(legend, coach.Possible)
}

func TestEveryFormComesBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 20)
		if got, err := readMBF(bytes.NewReader(MBF(layout))); err != nil || !reflect.DeepEqual(got, layout) {
			t.Fatalf("mbf: %v", err)
		}
		layout.SetStart(testkit.Square(t, layout.Size)) // a bomb leaves it without a start
		for _, text := range [][]byte{Text(layout), Tatham(layout)} {
			if got, err := parse(string(text)); err != nil || !reflect.DeepEqual(got, layout) {
				t.Fatalf("%s: %v", text, err)
			}
		}
	})
}

const saved = "SAVEFILE:1:x\nGAME    :5:Mines\nCPARAMS :5:3x2n2\n"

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

	"":                                     "f:1: there is no board here; write one line for each row, such as ..*.",
	"..*..x....\n..........\n":             `f:1: it is not known whether "x" is a bomb; mend it, or say so with a legend such as --legend 'bomb=*x empty=.'`,
	"..ab......\n..........\n":             `f:1: cell 3 is "a"`,
	"00ab000000\n0000000000\n":             "f:1: this could be a mistyped row, since a comment is # and then words; a cell is * or 1 for a bomb, or . or 0 for none; name other cells with --legend",
	"#..#......\n..........\n":             `f:1: it is not known whether "#" is a bomb`,
	"0000\n#00#\n":                         `f:2: it is not known whether "#" is a bomb`,
	"####\n....\n":                         "f:1: this could be a mistyped row",
	"NaN,0,1\n0,0,1\n":                     `f:1: cell 1 is "N"`,
	"#N/A,0,1\n0,0,1\n":                    "f:1: this could be a mistyped row",
	"...\nThe end\n":                       `f:2: cell 1 is "T"`,
	"...\n..\n":                            "f:2: this row has 2 cells, but each row needs 3",
	"1,,0\n":                               "f:1: cell 2 is empty; a cell is ",
	",1,0,1\n1,0,1,\n":                     "f:2: this row does not start in the same column as the first; fill in the empty cell",
	"0 10 0\n":                             "f:1: some cells are run together and some are apart; a cell is ",
	"3 2\n...\n...\n":                      "2 3/.../.../",
	"2 4\n...\n...\n":                      "f:1: this line is ROWS COLS, but each row below has 3 cells",
	"..\n...\n...\n":                       "f:1: this row has 2 cells, but each row needs 3",
	"```csv\n3\n2\n0,1,0\n0,0,0\n```\n":    "2 3/.*./.../",
	"3\n3\n0,1,0\n0,NA,0\n0,0,0\n":         `f:4: cell 2 is "N"`,
	"1\n2 3\n*..\n...\n":                   "2 3/*../.../",
	"2 3 2\n* * *\n* * *\n":                "3 3/.../***/***/",
	"-1,1,0\n1,1,0\n":                      "2 3/*../.../",
	"*1-\n11-\n":                           "2 3/*../.../",
	"*10\n120\n":                           "f:2: B2 shows 2, but touches 1 bomb; mend the count, or name the symbols with --legend",
	"12.\n...\n":                           "f:1: this has counts but no bombs; if it is what a player sees, try bombs solve",
	"*  \n  *\n":                           "f:1: this grid has spaces, but no symbol for an empty square; if they are squares add --legend 'bomb=* empty=space', and if not, take them out",
	"* *\n* *\n":                           "f:1: this grid has spaces",
	"**\n  \n**\n":                         "f:1: this grid has spaces",
	"*1 \n11 \n":                           "f:1: this grid has spaces",
	"empty=space\t*1 \n11 \n":              "2 3/*../.../",
	"empty=space\t*  \n *\n":               "f:2: this row has 2 cells, but each row needs 3; fill it up with spaces",
	"empty=space\t* *\n\n* *\n":            "f:2: this row has 0 cells",
	"bomb=# empty=-\t#--\n# a note\n###\n": "2 3/*../***/",
	"bomb=#\t#-.\n":                        `f:1: "-" is not in the legend; add it to bomb= or empty=`,
	"{{0,1},{0,0}};\n":                     "2 2/.*/../",
	"{}{0 0}":                              "f:1: there is no board here",
	"[0 1][ ]":                             "f:1: there is no board here",
	"[0,1,0,0]\n":                          "f:1: this is one flat list, which does not say where its rows end; write a list of rows",
	"[[0,1],\n[0,0]\n":                     "f:2: the file ends inside a list; paste the whole of it",
	"[[0,1]]\n[[0,0]]\n":                   "f:2: the file holds more than one",
	"..*\n3x2:u84\n":                       "f:1: this stands before a game ID; keep one board in a file",
	"https://example.org/mines.html#3x2%3A1%2C0%2Cu84\n":                  "2 3/*../..*/start: B1/",
	saved + "DESC    :3:u84\nMOVE    :4:O1,0\n":                           "2 3/*../..*/start: B1/",
	"SAVEFILE:1:x\nGAME    :5:Mines\nCPARAMS :5:3x2n5a\nDESC    :3:u84\n": "2 3/*../..*/",
	saved: "f:1: this is not a whole saved game of Mines; save it again, or copy its game ID",
	"SAVEFILE:1:x\nGAME    :5:Mines\nDESC    :3:u84\n": "f:3: a game ID starts with a size and a colon",
	top + " 1|\n--+-----\n":                            "f is a screen, which does not say where the bombs are; try bombs solve",
	"PK\x03\x04\x00\x00\x08":                           "f:1: the line is not readable text; save it as UTF-8, or if this is a binary file, save it as plain text or CSV",
	".\x00*\x00\n\x00":                                 "f:1: the line is not readable text; save it as UTF-8",
	"3 3\n...\n":                                       "f:2: the first line promises 3 rows, but the grid has 1",
	"1 3\n...\n...\n":                                  "f:3: the first line promises 1 row, but the grid has more",
	"1 3\n...\n\n1 3\n...\n":                           "f:4: the file holds more than one grid, and the second starts here; keep one in a file",
	"3x2:u84\n3x2:u84\n":                               "f:2: the file holds more than one",
	"0 5\n":                                            "f:1: a board needs at least one row and one column",
	"1001 5\n":                                         "f:1: a board can be at most 1000x1000",
	"*.\nstart: a1\n":                                  "f:2: the start square A1 is a bomb; choose a safe one",
	"*.\nstart: c1\n":                                  "f:2: there is no square c1",
	"*.\nstart: b1\nstart: b1\n":                       "f:3: a second start square; keep one",
	"3x2:3,0,u84\n":                                    "f:1: the start square is off the board",
	"3x2:u8\n":                                         "f:1: a 3x2 game ID is 3x2:x,y,m and then 2 hex digits",
	"3x2n5:u84\n":                                      "f:1: the ID promises 5 bombs, but holds 2",
	"9x9:r10,u,abc\n":                                  "f:1: this ID depends on the generator",
	"0x9:u\n":                                          "f:1: a size is COLSxROWS",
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
	testkit.Slow(t)
	for _, size := range []board.Size{{Cols: 1000, Rows: 1000}, {Cols: 1001, Rows: 1}, {Cols: 1, Rows: 1001}} {
		text := strings.Repeat(strings.Repeat(".", size.Cols)+"\n", size.Rows)
		border := "----+" + strings.Repeat("-", 2*size.Cols-1) + "\n"
		screen := border
		for row := range size.Rows {
			screen += fmt.Sprintf("%4d|\n", row+1)
		}
		_, boardErr := parse(text)
		_, textErr := parsePosition(text)
		_, screenErr := parsePosition(screen + border)
		for _, err := range []error{boardErr, textErr, screenErr} {
			if refused := err != nil && strings.HasSuffix(err.Error(), tooLarge); refused == (size.Cols == size.Rows) {
				t.Errorf("%s: got %v", size, err)
			}
		}
	}
	for _, text := range []testkit.Endless{"words\n", "...\n", "\x00", "[0,1]\n", "[\n"} {
		in, err := Open("-", text)
		if err == nil {
			_, err = in.Position(nil, coach.Possible)
		}
		if err == nil {
			t.Errorf("endless %q was read", text)
		}
	}
}

func TestWrongMBF(t *testing.T) {
	for data, want := range map[string]string{
		"\x02\x02":                         "an mbf file starts with a width, a height and a bomb count, and this one does not",
		"\x02\x00\x00\x00":                 "an mbf file starts with a width, a height and a bomb count, and this one does not",
		"\x00\x02\x00\x00":                 "an mbf file starts with a width, a height and a bomb count, and this one does not",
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

	"":                  "f:1: there is no position here; write one line for each row, such as 01X.",
	"3x2x1\n01H\n":      "f:2: the first line promises 2 rows, but the grid has 1",
	"3x1x1\n01H\n01H\n": "f:3: the first line promises 1 row",
	"0x1x1\n..\n":       "f:1: a size is",
	"019\n":             `f:1: no square can show 9; if it stands for a hidden one, add --legend 'hidden=9'`,
	"|01.|\n|01.|\n":    `f:1: cell 1 is "|"; a cell is 0-8, or one symbol such as . or X; take off any borders and labels, or name other cells with --legend`,
	"0１.\n01.\n":        `f:1: cell 2 is "１"`,
	"##10\n##10\n":      "-1 [..10 ..10]",
	"# a note\n# # 1 0 # one bomb\n# # 1 0\n": "-1 [..10 ..10]",
	"0,1,-1\n0,1,null\n":                      "-1 [01. 01.]",
	"01⬜\n01🚩\n":                              "-1 [01. 01.]",
	"[0][1][?]\n[0][1][?]\n":                  "-1 [01. 01.]",
	"grid = [\n  '01#',\n  '01#',\n]\n":       "-1 [01. 01.]",
	`{"status":"playing","bombs":1,"board":["01.","01X"],"message":"[n]"}`: "1 [01. 01X]",
	"..1X\n..1X\n":             "-1 [..1X ..1X]",
	"..2?\n..2?\n":             `f:1: "." or "?" could stand for a revealed 0; say which reading is right, with --legend 'hidden=? zero=.', --legend 'hidden=. zero=?' or --legend 'hidden=.?'`,
	"  1#\n  1#\n":             "f:1: the spaces here could be squares; if they are, add --legend 'hidden=# zero=space' or --legend 'hidden=# hidden=space', and if not, take them out",
	"zero=space\t  1#\n  1#\n": "-1 [001. 001.]",
	"hidden=space\t[[\"0\",\"1\",\" \"],[\"0\",\"1\",\" \"]]": "-1 [01. 01.]",
	"---\n01.\n01.\n":    "f:1: this could be a border; take it off, or if it is a row add --legend 'hidden=-.'",
	"####\n#1.#\n####\n": "f:1: this could be a border",
	"   1  2  3  4\n 1 .  .  .  .\n 2 1  1  2  .\n 3 0  0  1  .\n": "f:1: " + takeOffLabels,
	"\n |1234|\n-|----|\n1|.1//|\n2|.21/|\n3|..1/|\n-|----|\n":     "f:2: " + takeOffLabels,
	",0,1,2,3\n0,.,.,1,0\n1,.,.,1,0\n2,.,.,1,0\n":                  "f:1: " + takeOffLabels,
	"0 1 2 3\n1 . . .\n2 . 1 .\n3 . . .\n":                         "f:1: " + takeOffLabels,
	"A B C\n1 . . .\n2 . . .\n3 . . .\n":                           "f:2: this grid seems to have labels or words in it; take them off, or name its symbols with --legend",
	"..*\n...\n":                                                   "f:1: this looks like a board, which says where the bombs are; play it with --board, or add --legend",
	"99\n01..\n":                                                   `f:1: "99" is neither a row of 4 cells nor the size of the grid; take it out, and give any bomb count with --bombs`,
	// A line that could be a heading or a row.
	"0000012X2X10\n............\n............\n": "-1 [0000012X2X10 ............ ............]",
	"12X2X1000000\n............\n............\n": "-1 [12X2X1000000 ............ ............]",
	"1X2X1\n.....\n": "-1 [1X2X1 .....]",
	"5x1x1\n.....\n": "1 [.....]",
	"03x01x1\n...\n": "1 [...]",
	"3 5 2\n- 1 - - -\n- - - 1 -\n- - - - -\n": "2 [.1... ...1. .....]",
	"3\n5\n.1...\n...1.\n.....\n":              "-1 [.1... ...1. .....]",
	"2\n3\n1\n01.\n01.\n":                      "1 [01. 01.]",
	"3 2 1\n0 1 .\n0 1 .\n":                    "1 [01. 01.]",
	"2 3 2\nX X X\n. . .\n":                    "-1 [232 XXX ...]",
	"2 3\n01.\n01\n":                           "f:3: this row has 2 cells, but each row needs 3",
	"1 -2 -2\n-2 -2 -2\n":                      "-1 [1.. ...]",
	"1,-1,-10\n-2,-2,-2\n":                     "-1 [1.. ...]",
	// A legend is offered only if it works.
	"0,1,0\n0,0,0\n0,0,2\n":           "f:1: nothing here is hidden, so the numbers have no bombs to count; if 0 stands for a hidden square, add --legend 'hidden=0'",
	"hidden=0\t0,1,0\n0,0,0\n0,0,2\n": "-1 [.1. ... ..2]",
	"0,0\n0,0\n":                      "-1 [00 00]",
	"0,1,\n0,1,\n,,\n":                "f:1: some cells here are empty; if those are squares, add --legend 'hidden=space'",
	",1,0\n1,1,0\n":                   "f:1: some cells here are empty; if those are squares, add --legend 'hidden=space'",
	"F,,1\n1,,1\n":                    "f:1: some cells here are empty; if those are squares, add --legend 'hidden=F hidden=space'",
	"hidden=space\t0,1,\n0,1,\n,,\n":  "-1 [01. 01. ...]",
	"0,1,.,,\n0,1,.,,\n,,,,\n":        "-1 [01. 01.]",
	"0,1,.,\n0,1,|,\n":                `f:2: cell 3 is "|"`,
	// More than one position.
	"3x1x1\n01H\n\n3x1x1\nH10\n":                   "f:4: the file holds more than one grid, and the second starts here",
	"5x1x1\n01HHH\n5x1x1\nHHH10\n":                 "f:3: the file holds more than one",
	"1 3\n01.\n1 3\n.10\n":                         "f:3: the file holds more than one",
	"Puzzle 1\n01.\n01.\nPuzzle 2\n.10\n.10\n":     "f:4: the file holds more than one",
	"2\n3\n01.\n01.\n2\n3\n.10\n.10\n":             "f:5: the file holds more than one",
	"2 3 1\n0 1 .\n0 1 .\n\n2 3 1\n. 1 0\n. 1 0\n": "f:5: the file holds more than one",
	"3 2\n01.\n01.\n2 4\n.100\n.100\n":             "f:4: the file holds more than one",
	"0\t1\t\n0\t1\t\n\t\t\n":                       "f:1: some cells here are empty",
	"16x16x40\n":                                   "f:1: the first line promises 16 rows, but the grid has 0",
	"1X2X1\n":                                      "-1 [1X2X1]",
	"null null 0\nnull 1 0\n":                      "-1 [..0 .10]",
	"0 1 .\n1 1\n. . .\n":                          "f:2: this row has 2 cells",
	"1\n0\n1\n1\n":                                 "-1 [1 0 1 1]",
	"0, -2, -2ab, 1\n-2, 2, -2, -2\n":              "f:1: ",
	// The pointer of --quick.
	top + " 1|0 1[.]\n--+-----\n":                                                  "-1 [01.]",
	top + " 1[0]1 .\n--+-----\n":                                                   "-1 [01.]",
	top + " 1|1[X]1\n 2|   [ ]\n 3[ ]\n--+-----\n":                                 "-1 [1X1 ... ...]",
	"Bombs Game   Bombs left: -1   Last move: A1\n" + top + " 1|X X X\n--+-----\n": "2 [XXX]",
	"Bombs Game   Bombs left: -1\n" + top + " 1|0 X .\n--+-----\n":                 "0 [0X.]",
	"Bombs Game   Bombs left: 0\n" + top + " 1|0 1 .\n--+-----\n":                  "1 [01.]",
	top + " 1|\n--+-----\nThere are 2 bombs to find.\n\x1b[H\x1b[2J" + top + " 1|\x1b[1;31m1\x1b[0m\n\x1b[1m--+-----\x1b[0m\n": "2 [1..]",
	top + " 1|\n 2|\n--+-----\nThere are 2 bombs to find.\n" + top + " 1|1\n--+-----\n":                                        "-1 [1..]",
	top + " 1|1\n":                                     "f:3: the grid has no bottom border; paste the whole of it",
	top + " 1| 1\n--+-----\n":                          `f:3: "1" stands between two columns; keep the spaces as the game drew them`,
	top + " 1|*\n--+-----\n":                           "f:3: this game is lost; paste a screen from before the last move",
	top + " 1|9\n--+-----\n":                           `f:3: "9" is not a square; a square is 0-8, X, . or a space`,
	top + " 1|1 1 1 1\n--+-----\n":                     "f:3: this row is wider than the border",
	top + " 1|\n 3|\n--+-----\n":                       "f:4: row 2 should be here, starting with 2|",
	top + " 5|\n--+-----\n":                            "f:3: this screen shows only part of its board; paste one that shows it all",
	top + " 1|\n--+-----\nShowing A1:C1 of 9x9.\n":     "f:5: this screen shows only part",
	"   B C D\n--+-----\n 1|\n--+-----\n":              "f:2: this screen shows only part",
	"   A B\n--+-----\n 1|\n--+-----\n":                "f:2: the border is not as wide as the column labels; paste the grid again",
	"     A   B\n--+-------\n 1|[1] 100\n--+-------\n": "f:1: the only grid here shows odds; paste the board itself",
}

func TestPositions(t *testing.T) {
	for text, want := range positions {
		file, err := parsePosition(text)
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

const takeOffLabels = "the numbers along the top and down the side are labels; take them off, with any border, and leave only the squares"
