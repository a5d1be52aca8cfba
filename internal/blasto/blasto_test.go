package blasto

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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

// listing builds cmd/blasto/blasto.go by itself, outside the project. It returns a function that runs it on a
// blasto1.txt, or with no such file if the text is "".
func listing(t *testing.T) func(text string) (output string, status int) {
	folder := t.TempDir()
	testkit.WriteFile(t, filepath.Join(folder, "blasto.go"), testkit.ReadFile(t, "../../cmd/blasto/blasto.go"))
	build := exec.Command("go", "build", "-o", "blasto.exe", "blasto.go")
	build.Dir = folder
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(text string) (string, int) {
		os.Remove(filepath.Join(folder, FileName))
		if text != "" {
			testkit.WriteFile(t, filepath.Join(folder, FileName), text)
		}
		run := exec.Command(filepath.Join(folder, "blasto.exe"))
		run.Dir = folder
		out, _ := run.CombinedOutput()
		return string(out), run.ProcessState.ExitCode()
	}
}

func printed(t rapid.TB, text string, size board.Size) string {
	raid, err := readText(text, size)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	raid.Print(&out)
	return out.String()
}

// The listing's field is always 10x10, so a smaller one is put in its top left corner.
func TestOutputMatchesTheListing(t *testing.T) {
	run := listing(t)
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, ExamSize.Cols)
		small, padded, missiles := "", "", ""
		for row := range ExamSize.Rows {
			values := ""
			if row < layout.Size.Rows {
				values = strings.NewReplacer("*", "1 ", ".", "0 ").Replace(layout.Row(row))
				small += values + "\n"
			}
			padded += values + strings.Repeat("0 ", ExamSize.Cols-len(values)/2) + "\n"
		}
		for range rapid.IntRange(0, 5).Draw(t, "missiles") {
			missile := testkit.Square(t, layout.Size)
			missiles += fmt.Sprintln(missile.Row, missile.Col)
		}
		want, _ := run(padded + missiles)
		if got := printed(t, padded+missiles, ExamSize); got != want {
			t.Fatalf("got:\n%s\nwant:\n%s", got, want)
		}
		corner := regexp.MustCompile(`(?m)(^[.ox]{10}\n){10}`).ReplaceAllStringFunc(want, func(picture string) (cropped string) {
			for _, row := range strings.Fields(picture)[:layout.Size.Rows] {
				cropped += row[:layout.Size.Cols] + "\n"
			}
			return cropped
		})
		if got := printed(t, small+missiles, layout.Size); got != corner {
			t.Fatalf("got:\n%s\nwant:\n%s", got, corner)
		}
	})
}

// These are the rows of the table of test data in docs/blasto.md.
func TestTheListingsTestData(t *testing.T) {
	run := listing(t)
	exams := testkit.ReadFile(t, "../../tests/testdata/blasto1.out")
	for _, text := range []string{ExamFile, "\ufeff" + strings.ReplaceAll(ExamFile, "\n", " \r\n\r\n")} {
		if got, status := run(text); got != exams || status != 0 {
			t.Errorf("the exam's file gives status %d and:\n%s", status, got)
		}
	}
	field := strings.Join(strings.SplitAfter(ExamFile, "\n")[:ExamSize.Rows], "")
	counts := regexp.MustCompile(`exploded: (\d+)`)
	page := testkit.ReadFile(t, "../../docs/blasto.md")
	for missiles, want := range map[string]string{"7 6": "1, 3, 5, 0", "0 0": "0", "7 6\n5 4": "1, 3, 5, 0, 0", "5 9": "1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4, 0", "9 9": "0"} {
		out, status := run(field + missiles)
		var got []string
		for _, match := range counts.FindAllStringSubmatch(out, -1) {
			got = append(got, match[1])
		}
		if strings.Join(got, ", ") != want || status != 0 || !strings.Contains(page, "| "+want+" |") {
			t.Errorf("%q gives %v and status %d, but the page should say %s", missiles, got, status, want)
		}
	}
	for text, want := range map[string]string{
		"":                   "open blasto1.txt",
		"2" + field[1:]:      `line 1: "2" must be 0 or 1`,
		field[2:]:            "line 1: a row needs 10 values, with spaces between them",
		field[20:]:           "blasto1.txt has 9 rows, but the field needs 10",
		field + "7 6\n7 6 5": "line 12: a missile needs two whole numbers, such as 7 6",
		field + "7 6\n7":     "line 12: a missile needs two whole numbers, such as 7 6",
		field + "10 0":       "line 11: (10,0) is off the field; use 0 to 9",
		field + "0 -1":       "line 11: (0,-1) is off the field; use 0 to 9",
	} {
		if got, status := run(text); !strings.HasPrefix(got, want) || status != 1 || !strings.Contains(page, want) {
			t.Errorf("got status %d and %q, but the page should say %q", status, got, want)
		}
	}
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
