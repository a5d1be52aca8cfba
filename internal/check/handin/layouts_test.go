package handin

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// An entry is what a platform knows of one file as it names it.
type entry struct {
	student, file string
	id, number    int
}

func (e entry) forCanvas() string {
	return strings.ToLower(strings.NewReplacer(" ", "_", ".", "", "-", "").Replace(e.student))
}

// namers gives each platform's name for a file, by the layout that it must be taken for and the variety.
var namers = map[string]func(e entry) string{
	"a Moodle download, in folders": func(e entry) string { return fmt.Sprintf("%s_%d_assignsubmission_file/%s", e.student, e.id, e.file) },
	"a Moodle download, before 4.1": func(e entry) string { return fmt.Sprintf("%s_%d_assignsubmission_file_/%s", e.student, e.id, e.file) },
	"a Moodle download, flat":       func(e entry) string { return fmt.Sprintf("%s_%d_assignsubmission_file_%s", e.student, e.id, e.file) },
	"a Moodle download, blind":      func(e entry) string { return fmt.Sprintf("Participant_%d_assignsubmission_file/%s", e.id, e.file) },
	"a Moodle download, of groups": func(e entry) string {
		return strings.Replace(fmt.Sprintf("%s_%d_assignsubmission_file/%s", strings.ReplaceAll(e.student, "_", " "), e.id, e.file), "_1100_", "_", 1)
	},
	"a Canvas download,": func(e entry) string {
		return fmt.Sprintf("%s_%s%d_%d_%s", e.forCanvas(), []string{"", "LATE_"}[e.id%2], e.id, e.number, e.file)
	},
	"an anonymous Canvas download,": func(e entry) string {
		return fmt.Sprintf("%sanon_A%d_%d_%s", []string{"", "LATE_"}[e.id%2], e.id, e.number, e.file)
	},
	"the download of a Canvas quiz,": func(e entry) string {
		return fmt.Sprintf("%sx%d_question_55_%d_%s", e.forCanvas(), e.id, e.number, e.file)
	},
	"a Blackboard download,": func(e entry) string { return fmt.Sprintf("Lab_3_2026_%d_attempt_2026-10-01-12-00-00_%s", e.id, e.file) },
	"a Brightspace download,": func(e entry) string {
		return fmt.Sprintf("%d-77 - %s - Sep 24, 2026 926 PM/%s", e.id, e.student, e.file)
	},
	"a plain download,": func(e entry) string { return fmt.Sprintf("%s_%d/%s", e.student, e.id, e.file) },
}

func TestEveryStudentComesOutOnceWithAllTheirFiles(t *testing.T) {
	students := []string{"Kim Lee", "Kim Lee", ". Onename", "Team 1", "Team 2", "team_1_2", "Åsa - Öberg", "李 明", "=1+1", "COMP_101_2026_week3", "Late"}
	names := []string{"part-1.c", "part-2.c", "grid.h", "1_2_a.c", "20261234_bombs.c", "report.pdf", ".bombs.c", "a b.py"}
	for variety, name := range namers {
		t.Run(variety, rapid.MakeCheck(func(t *rapid.T) {
			above := rapid.SampledFrom([]string{"", "COMP_101_2026_week3/", ".class/all/of them/"}).Draw(t, "folder")
			var files []file
			var want []string
			for i, student := range append([]string{"Ann"}, rapid.SliceOfN(rapid.SampledFrom(students), 1, 6).Draw(t, "students")...) {
				var own []string
				for _, sent := range append([]string{"main.c"}, rapid.SliceOfNDistinct(rapid.SampledFrom(names), 0, 4, path.Clean).Draw(t, "files")...) {
					e := entry{student, sent, 1100 + i, 900_000 + len(files)}
					files = append(files, holding(above+name(e), fmt.Sprint(e.number)))
					own = append(own, fmt.Sprint(e.number))
				}
				want = append(want, fmt.Sprint(own))
			}
			c := new(Class)
			err := c.sort(files)
			var got []string
			for _, w := range c.Works {
				var own []string
				for _, f := range w.files {
					own = append(own, f.start())
				}
				slices.Sort(own)
				got = append(got, fmt.Sprint(own))
			}
			slices.Sort(got)
			if layout, _, _ := strings.Cut(variety, ","); err != nil || !strings.HasPrefix(c.Layout, layout) || !slices.Equal(got, want) || c.Skipped != nil {
				t.Fatalf("got %s, %v, %v and %v, want %v", c.Layout, got, c.Skipped, err, want)
			}
		}))
	}
}

func TestADownloadThatMayMergeStudentsIsRefused(t *testing.T) {
	for want, names := range map[string][]string{
		"its files may be one student's from Canvas":        {"cs_101_1001_alice.py", "cs_101_1002_bob.py"},
		"its folder monday may hold several students":       {"monday/ann/a.c", "monday/bo/a.c", "tuesday/cy/a.c", "tuesday/di.zip"},
		"its folder week1 may hold several students":        {"week1/Kim_1_assignsubmission_file/a.c", "week1/Lee_2_assignsubmission_file/a.c", "week2/a.c"},
		"it holds only all.zip, which may be a whole class": {"all.zip", "notes.csv"},
	} {
		if _, err := Open(zipOf(t, names...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheUnicodePathFieldGivesTheNameUnlessItIsStale(t *testing.T) {
	for want, sumOf := range map[string]string{"Łukasz/a.c": "?ukasz/a.c", "?ukasz/a.c": "renamed since"} {
		field := append(binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(sumOf))), "Łukasz/a.c"...)
		extra := append([]byte{0x55, 0x54, 1, 0, 0, 0x75, 0x70, byte(len(field)), 0}, field...)
		if got := nameOf(&zip.File{FileHeader: zip.FileHeader{Name: "?ukasz/a.c", Extra: extra}}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
