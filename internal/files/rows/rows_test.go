package rows

import (
	"slices"
	"strings"
	"testing"

	"bombs/internal/files/textfile"
)

func TestEachRuleTellsItsOwnKindOfLine(t *testing.T) {
	a := NewAlphabet(FieldCells)
	lettered := func(strange bool) func(string) bool {
		return func(line string) bool { return a.mayHaveLettersForCells(line, strange) }
	}
	for _, c := range []struct {
		name    string
		rule    func(string) bool
		yes, no []string
	}{
		{"isHalfCells", a.isHalfCells, []string{"00ab", "0 0 a b"}, []string{"00abc", "Map 1"}},
		{"isPackedBoardRow", isPackedBoardRow, []string{".*ab", "..ab.."}, []string{"..abc", "00ab", "Wait ..."}},
		{"isMostlyCellsOrHashes", a.isMostlyCellsOrHashes, []string{"#00#", "####", "#0a"}, []string{"#", "#0ab", "# a note"}},
		{"startsAsABoardRow", a.startsAsABoardRow, []string{"#..*", "#*.a"}, []string{"#.", "#00*", "#.##", "#... and then"}},
		{"hasWordsForCells", a.hasWordsForCells, []string{"NaN,0,1", "0 1 #N/A"}, []string{"Board 1", "Part 1 of 0"}},
		{"mayHaveLettersForCells", lettered(false), []string{"mmem", "me0"}, []string{"Map", "Board", "A B 0"}},
		{"mayHaveLettersForCells in a strange grid", lettered(true), []string{"Map"}, []string{"Mine", "A B C"}},
		{"hasWords", a.hasWords, []string{"Map", "0a0b"}, []string{"aaa", "0x0a"}},
		{"hasPhrase", hasPhrase, []string{"my map", "0 10"}, []string{"map", "0 1 0"}},
		{"isFence", isFence, []string{"```", "```csv"}, []string{"``", "``` 0"}},
	} {
		for _, line := range slices.Concat(c.yes, c.no) {
			if want := slices.Contains(c.yes, line); c.rule(line) != want {
				t.Errorf("%s(%q) should be %t", c.name, line, want)
			}
		}
	}
}

// read gives the cells of a text's rows, or its fault.
func read(text string) string {
	r := NewReader(textfile.NewFile("f", strings.NewReader(text)), FieldCells, "0 or 1")
	r.DetectSymbols([]byte(text), true)
	block, err := r.Rest(func(string) (bool, error) { return false, nil })
	if err == nil {
		err = r.Check(block, block.Width())
	}
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, row := range block {
		rows = append(rows, row.Cells)
	}
	return strings.Join(rows, "/")
}

func TestRowsAreFoundWhateverIsRoundThem(t *testing.T) {
	for text, want := range map[string]string{
		"0 1\n\"1\";\"0\"\n":         "01/10",
		"[[0, 1],\n [1, 0]]\n":       "01/10",
		"My map\n01 # the top\n10\n": "01/10",
		"-+\n":                       `f:1: cell 2 is "+"; a cell is 0 or 1`,
		"#=====\n01\n10\n":           "01/10",
		"Map\n-~-~\n":                "-~-~",
		"Map\n-~-\n":                 "f:1: this could be a mistyped row, since a comment is # and then words; a cell is 0 or 1",
	} {
		if got := read(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
