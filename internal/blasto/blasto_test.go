package blasto

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func readText(text string, size board.Size) (Raid, error) {
	return Read(textfile.NewFile("f", strings.NewReader(text)), size)
}

// model follows the exam's words, looking at every pair of squares in every iteration.
func model(layout *board.Layout, missiles []board.Square) string {
	var out strings.Builder
	gone := map[board.Square]bool{}
	for _, missile := range missiles {
		fmt.Fprintf(&out, "Missile at (%d,%d):\n", missile.Row, missile.Col)
		var before []board.Square
		for iteration := 1; iteration == 1 || len(before) > 0; iteration++ {
			var now []board.Square
			picture := ""
			for s := range layout.Size.Whole().Squares() {
				hit := iteration == 1 && s == missile
				for _, b := range before {
					hit = hit || s.Distance(b) == 1
				}
				switch {
				case !layout.Has(s) || gone[s]:
					picture += "."
				case hit:
					picture = picture + "x"
					now = append(now, s)
					gone[s] = true
				default:
					picture += "o"
				}
				if s.Col == layout.Size.Cols-1 {
					picture += "\n"
				}
			}
			fmt.Fprintf(&out, "Iteration %d:\nNumber exploded: %d\n%s\n", iteration, len(now), picture)
			before = now
		}
	}
	return out.String()
}

func TestOutputMatchesTheSlowModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 8)
		text := ""
		for row := range layout.Size.Rows {
			text += strings.NewReplacer("*", "1 ", ".", "0 ").Replace(layout.Row(row)) + "\n"
		}
		missiles := make([]board.Square, rapid.IntRange(0, 5).Draw(t, "missiles"))
		for i := range missiles {
			missiles[i] = testkit.Square(t, layout.Size)
			text += fmt.Sprintln(missiles[i].Row, missiles[i].Col)
		}
		raid, err := readText(text, layout.Size)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		raid.Print(&out)
		if out.String() != model(layout, missiles) {
			t.Fatalf("got:\n%s", &out)
		}
	})
}

func TestLimits(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	endless := io.MultiReader(strings.NewReader("1\n"), testkit.Endless("0 0\n"))
	_, err := Read(textfile.NewFile("f", endless), board.Size{Cols: 1, Rows: 1})
	if want := "f:10000002: a file can have at most 10000000 missiles"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
	for cols, want := range map[int]string{MaxSide: "--size 5000x1", MaxSide + 1: "; a field can be at most 5000x5000"} {
		if _, err := readText(strings.Repeat("1", cols), ExamSize); !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range testkit.Untidy("1 0 1\n0 1 0\n1 1\n", true) {
		f.Add(text, uint8(2), uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, cols, rows uint8) {
		size := board.Size{Cols: int(cols%4) + 1, Rows: int(rows%4) + 1}
		raid, err := readText(text, size)
		if _, placed := err.(*textfile.Error); err != nil && !placed {
			t.Fatalf("no line in %v", err)
		}
		if err == nil && (len(raid.field.picture) != size.Squares()+size.Rows || raid.Print(io.Discard) != nil) {
			t.Fatalf("bad field %q", raid.field.picture)
		}
	})
}
