package handback

// This file writes the two files that are uploaded.

import (
	"archive/zip"
	"bytes"
	"cmp"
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

// A gradesFile is the form in which a platform takes grades.
type gradesFile struct {
	start        string // what comes before the first heading
	separator    rune
	decimalComma bool
	top          [][]string // the rows above the students'
	columns      []int      // of the gradebook, that are kept
	column       int        // of the grades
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
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		file.Write([]byte(pages[name]))
	}
	archive.Close()
	return out.Bytes()
}

// replace keeps the old folder until the new one is whole.
func replace(folder string, files map[string][]byte) error {
	fresh, err := os.MkdirTemp(filepath.Dir(folder), "._"+uploadName)
	if err != nil {
		return err
	}
	defer os.RemoveAll(fresh)
	made := filepath.Join(fresh, uploadName)
	err = os.Mkdir(made, 0o777)
	for name, data := range files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(made, name), data, 0o666))
	}
	if err != nil {
		return err
	}
	return cmp.Or(os.RemoveAll(folder), os.Rename(made, folder))
}
