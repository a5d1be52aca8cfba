package handin

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

// zipOf makes a zip of empty files.
func zipOf(t *testing.T, names ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range names {
		archive.Create(name)
	}
	archive.Close()
	return testkit.WriteFile(t, filepath.Join(t.TempDir(), "class.zip"), out.String())
}

func holding(name, text string) file {
	return file{parts: splitPath(name), open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}
}

// unpacked gives a line for each student: the name, the id, the files, and how many were passed over.
func unpacked(t *testing.T, download string) string {
	class, err := Open(download)
	if err != nil {
		t.Fatal(err)
	}
	defer class.Close()
	var lines []string
	for _, w := range class.Works {
		names, skipped, err := w.Unpack(t.TempDir())
		lines = append(lines, fmt.Sprint(w.Student, "|", w.ID, "|", names, "|", len(skipped), "|", err != nil))
	}
	return strings.Join(lines, "\n")
}

func TestEachStudentGetsTheirOwnFiles(t *testing.T) {
	long := strings.Repeat("n", 300)
	for want, names := range map[string][]string{
		"one||[src/a.c]|0|false\ntwo||[b.c]|0|false":         {`one\src\a.c`, `two\b.c`},
		"one||[a.c]|0|false\ntwo||[two/b.c]|0|false":         {"class/one/a.c", "class/one/.git/b.c", "class/two/../two/b.c", "__MACOSX/class/one/._a.c"},
		"Kim|1|[a.c]|0|false\nKim|2|[b.c]|0|false":           {"Kim_1_assignsubmission_file_/a.c", "Kim_2_assignsubmission_file_b.c"},
		"one||[a.c]|2|false\ntwo||[a.c]|0|true":              {"one/a.c", "one/" + long + ".pdf", "one/damaged.zip", "two/a.c", "two/" + long + ".c"},
		"a||[a.c grid.h]|0|false\nb||[b.py]|0|false":         {"a.c", "b.py", "grid.h", "README.md"},
		"kim|7|[a.c a.h]|0|false\nlee|8|[text.html]|0|false": {"kim_7_100_a.c", "kim_LATE_7_101_a.h", "lee_8_text.html"},

		"kim|7|[a-1.h a.c a.h]|0|false\nlee|8|[101/a.c 103/a.c]|0|false":           {"kim_7_100_a-2.c", "kim_7_102_a-1.h", "lee_8_101_a.c", "lee_8_103_a.c"},
		"team_1|55|[a.c]|0|false\nteam_2|56|[a.c]|0|false":                         {"team_1_55_9001_a.c", "team_2_56_9002_a.c"},
		"kim|7|[2026_a.c]|0|false\nlee|8|[2027_a.c]|0|false":                       {"kim_7_9001_2026_a.c", "lee_8_9002_2027_a.c"},
		"cs_1_26_ann||[cs_1_26_ann.c]|0|false\ncs_1_26_bo||[cs_1_26_bo.c]|0|false": {"cs_1_26_ann.c", "cs_1_26_bo.c"},
		"a||[.a.c]|0|false\nb||[b.c]|0|false":                                      {"a/.a.c", "b/b.c", "b/.history/b.c", "out/marks.csv", "out/upload/feedback.zip"},
		"a||[draft/a.c final/a.c]|0|false\nb||[draft/a.c final/a.c]|0|false":       {"a/draft/a.c", "a/final/a.c", "b/draft/a.c", "b/final/a.c"},
		"klee|klee|[new.c]|0|false":                                                {"T_1_klee_attempt_2026-09-30-23-00-00_old.c", "T_1_klee_attempt_2026-10-01-01-00-00_new.c", "T_1_klee_attempt_2026-10-01-01-00-00.txt"},
		"Kim|1|[new.c]|0|false":                                                    {"1-2 - Kim - Oct 9, 2026 926 AM/old.c", "1-2 - Kim - Oct 9, 2026 101 PM/new.c"},
		"Kim|1|[1 okt 2026/a.c 2 okt 2026/a.c]|0|false":                            {"1-2 - Kim - 1 okt 2026/a.c", "1-2 - Kim - 2 okt 2026/a.c"},
	} {
		if got := unpacked(t, zipOf(t, names...)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestTheLimitOnSizeIsForAllOfAStudentsFilesTogether(t *testing.T) {
	half := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(make([]byte, mostBytes/2+1))), nil }
	w := Work{files: []file{{parts: []string{"a.png"}, open: half}, {parts: []string{"b.png"}, open: half}}}
	if _, _, err := w.Unpack(t.TempDir()); err == nil || !strings.HasPrefix(err.Error(), "it is more than 200 MiB once it is unpacked") {
		t.Errorf("got %v", err)
	}
}

func TestNoPartOfAZipIsKeptIfItsSourceCannotAllBeUnpacked(t *testing.T) {
	names, skipped, err := At(zipOf(t, "a.c", strings.Repeat("n", 300)+".c"), "").Unpack(t.TempDir())
	if len(names) > 0 || len(skipped) != 1 || err != nil {
		t.Errorf("got %v, %v, %v", names, skipped, err)
	}
}

func TestWorkIsLateIfAnyOfItsFilesIs(t *testing.T) {
	names := []string{"kim_7_100_a.c", "kim_7_101_b.c", "kim_7_102_c.c"}
	for late := range names {
		var items []*item
		labels := map[*item]label{}
		for i, name := range names {
			items = append(items, &item{name: name})
			labels[items[i]] = label{key: "kim", late: i == late}
		}
		if !fromPlatform(items, labels).Late {
			t.Errorf("it is not late, though file %d is", late)
		}
	}
	class, err := Open(zipOf(t, "kim_LATE_7_100_a.c", "kim_7_101_b.c", "lee_8_102_a.c"))
	if err != nil {
		t.Fatal(err)
	}
	defer class.Close()
	if !class.Works[0].Late || class.Works[1].Late {
		t.Errorf("got %+v", class.Works)
	}
}
