package handback

// This file writes the two files that are uploaded.

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bombs/internal/check/marks"
)

const uploadName, gradesName, feedbackName = "upload", "grades.csv", "feedback.zip"

// pageName is the file name of a page as the student sees it. Moodle silently replaces a file of the same name, so this
// is a name that no teacher would choose.
const pageName = "bombs-marker-report.txt"

// A gradesFile is the form in which a platform takes grades.
type gradesFile struct {
	start         string // what comes before the first heading
	separator     rune
	decimalComma  bool
	noBackslashes bool       // Moodle reads a backslash as an escape, and may then refuse the whole file
	top           [][]string // the rows above the students'
	columns       []int      // the indexes of the gradebook's columns that are kept
	column        int        // the index of the column of grades
}

func (p *plan) files() map[string][]byte {
	files := map[string][]byte{feedbackName: zipOf(p.pages())}
	if p.grades != nil {
		files[gradesName] = p.grades.text(p.members)
	}
	return files
}

// A cell that starts like this could be taken for a formula. A lone dash and a number cannot.
var formula = regexp.MustCompile(`^\s*([=@]|[+-].*[^\d.,\s])|;[ "]*=`)

func (g *gradesFile) text(members []*member) []byte {
	rows := slices.Clone(g.top)
	for _, m := range members {
		if !m.isHandedBack() {
			continue
		}
		cells := slices.Clone(m.cells)
		cells[g.column] = plainNumber(m.grade())
		if g.decimalComma {
			cells[g.column] = strings.Replace(cells[g.column], ".", ",", 1)
		}
		rows = append(rows, cells)
	}
	out := bytes.NewBufferString(g.start)
	w := csv.NewWriter(out)
	w.Comma = g.separator
	for _, cells := range rows {
		var kept []string
		for _, at := range g.columns {
			cell := cells[at]
			if g.noBackslashes {
				cell = strings.ReplaceAll(cell, `\`, "")
			}
			if formula.MatchString(cell) {
				cell = marks.AsText(cell)
			}
			kept = append(kept, cell)
		}
		w.Write(kept)
	}
	w.Flush()
	return out.Bytes()
}

func plainNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func zipOf(pages map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC) // fixed, so that the same pages give the same bytes
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
		file.Write([]byte(pages[name]))
	}
	archive.Close()
	return out.Bytes()
}

// replace replaces a folder with one that holds the given files. The old folder is removed only once the new one is
// complete.
func replace(folder string, files map[string][]byte) error {
	fresh, err := os.MkdirTemp(filepath.Dir(folder), "._"+uploadName)
	if err != nil {
		return err
	}
	defer os.RemoveAll(fresh)
	made := filepath.Join(fresh, uploadName)
	if err := os.Mkdir(made, 0o777); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(made, name), data, 0o666); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	return os.Rename(made, folder)
}
