package handback

// This file reads a CSV file as a spreadsheet in any country may save it. The cells that matter are plain ASCII, so
// other bytes are kept as they are, whatever the code page.

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// A table is the rows of a file. None is shorter than its heading.
type table struct {
	path      string
	separator rune
	heading   []string
	rows      []row
}

type row struct {
	number int // as a spreadsheet shows it
	cells  []string
}

func (t *table) fail(r row, cause string) error {
	return fmt.Errorf("%s, row %d: %s", t.path, r.number, cause)
}

const mostBytes = 64 << 20

const separators = ",;\t"

// A headingTest reports whether a row is the heading. It is told whether the row is the first in the file.
type headingTest func(cells []string, isFirst bool) bool

// readTable reads a CSV file. It tries each separator until one gives a row that passes isHeading, and returns nil if
// none does.
func readTable(path string, isHeading headingTest) (*table, error) {
	file, err := textfile.Open(path, strings.NewReader(""))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, encoding.BOMOverride(transform.Nop)), mostBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
	} else if len(data) > mostBytes {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, mostBytes>>20)
	}
	text := string(data)
	if !strings.Contains(text, "\n") { // Excel for the Mac may end each line with a carriage return
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	for _, separator := range separators {
		t := &table{path: path, separator: separator}
		if err := t.parse(text, isHeading); t.heading != nil {
			return t, err
		}
	}
	return nil, nil
}

func (t *table) parse(text string, isHeading headingTest) error {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = t.separator
	reader.FieldsPerRecord = -1
	for number := 1; ; number++ {
		cells, err := reader.Read()
		switch {
		case err == io.EOF:
			return t.padRows()
		case err != nil:
			return t.fail(row{number: number}, "its quotation marks do not pair up; open it in a spreadsheet, and save it as CSV")
		case t.heading == nil && isHeading(cells, t.rows == nil):
			t.heading = cells
		case !isBlank(cells) && !strings.HasPrefix(cells[0], "sep="):
			t.rows = append(t.rows, row{number, cells})
		}
	}
}

func (t *table) padRows() error {
	for i, r := range t.rows {
		if width := len(t.heading); len(r.cells) < width {
			t.rows[i].cells = append(r.cells, make([]string, width-len(r.cells))...)
		} else if !isBlank(r.cells[width:]) {
			return t.fail(r, "it has more cells than there are headings; give each column a heading, "+
				"and put quotation marks round a decimal comma")
		}
	}
	return nil
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// columnsNamed returns the indexes of the columns that have a heading, ignoring letter case.
func columnsNamed(heading []string, name string) (places []int) {
	for at, cell := range heading {
		if strings.EqualFold(strings.TrimSpace(cell), strings.TrimSpace(name)) {
			places = append(places, at)
		}
	}
	return places
}

// findColumn returns the index of the column that --column names. A Canvas assignment can be named without its number.
func findColumn(book *table, name string) (int, error) {
	var short, quoted []string
	for _, heading := range book.heading {
		short = append(short, assignmentHeading.ReplaceAllString(heading, "$1"))
		quoted = append(quoted, `"`+words.Visible(heading)+`"`)
	}
	places := columnsNamed(book.heading, name)
	if places == nil {
		places = columnsNamed(short, name)
	}
	if len(places) == 1 {
		return places[0], nil
	}
	howMany := "more than one"
	if places == nil {
		howMany = "no"
	}
	return 0, fmt.Errorf("%s has %s column called %s; give --column one of %s",
		book.path, howMany, words.Quote(name), words.Join(quoted, "or"))
}

var decimal = regexp.MustCompile(`^-?(\d+([.,]\d*)?|[.,]\d+)$`)

// numberIn parses a number that has a decimal point or a decimal comma. It rejects anything else, including NaN.
func numberIn(cell string) (n float64, isNumber bool) {
	cell = strings.TrimSpace(cell)
	n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !decimal.MatchString(cell) {
		return 0, false
	}
	return n, true
}

// gradebookNumber is like numberIn, but also accepts a thousands separator, as in 1,000.00 and 1.000,00.
func gradebookNumber(cell string) (n float64, isNumber bool) {
	point, comma := strings.LastIndex(cell, "."), strings.LastIndex(cell, ",")
	if point >= 0 && comma >= 0 {
		cell = strings.ReplaceAll(cell, string(cell[min(point, comma)]), "")
	}
	return numberIn(words.Squeeze(cell))
}
