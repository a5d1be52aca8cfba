package rows

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"bombs/internal/words"
)

// A Row is a line that has been split into cells.
type Row struct {
	Line  int
	Text  string
	Cells string // one byte for each cell; see Alphabet
	// These say where the line has spaces that could have been meant as cells.
	Padded       bool // at its start or its end
	Spaced       bool // between every two cells
	PartlySpaced bool // between some cells but not all

	raw    string // the line before it was trimmed
	fault  string // why it cannot be a row, or ""
	indent int    // how many empty CSV cells come before the first real one
}

// unknown is the byte that a row stores for a character that is not in the alphabet.
const unknown = 0

// longCell matches a cell that a program has written as several characters: a negative number, null or None.
var longCell = regexp.MustCompile(`-[1-9][0-9]*|null|None`)

// shortened replaces each long cell with one character: - for a negative number, and _ for null or None. It does so
// only if the line's cells are separated. Unless AnyNegative is set, the only negative number allowed is -1.
func (r *Reader) shortened(line string) string {
	if !strings.ContainsAny(line, "-nN") {
		return line
	}
	fields := Fields(line)
	isRun := func(field string) bool {
		if utf8.RuneCountInString(field) == 1 || field == "-1" {
			return false
		}
		return longCell.FindString(field) != field || field[0] == '-' && !r.AnyNegative
	}
	if len(fields) < 2 || slices.ContainsFunc(fields, isRun) {
		return line
	}
	return longCell.ReplaceAllStringFunc(line, func(cell string) string {
		if cell[0] == '-' {
			return "-"
		}
		return "_"
	})
}

// Take splits the line that Line last returned into cells.
func (r *Reader) Take() Row { return r.split(r.current) }

func (r *Reader) split(t text) Row {
	row := Row{Line: t.line, Text: strings.TrimSpace(t.raw), raw: t.raw}
	if r.isPacked(t.raw) {
		row.Cells = t.raw
		return row
	}
	inner := unquoted(t.raw)
	if r.has(' ') {
		r.splitWithSpaces(&row, t.raw, inner)
		return row
	}
	bare := strings.Trim(row.Text, padding+delimiters)
	// In a line with commas, a space at either end can be a cell only if it is a whole field.
	hasEmptyEnd := len(bare) < len(strings.TrimSpace(inner))
	row.Padded = len(strings.Trim(inner, " ")) < len(inner) && (hasEmptyEnd || !strings.ContainsAny(bare, Separators))
	before := row.Text[:strings.Index(row.Text, bare)]
	row.indent = strings.Count(before, ",") + strings.Count(before, ";")
	if r.has('-') || r.has('_') {
		bare = r.shortened(bare)
	}
	cells := make([]byte, 0, len(bare))
	packed, apart := false, false
	gap, delimited := false, 0 // what lies between the last cell and this one
	for _, c := range bare {
		cell, ok := r.Code(c)
		switch {
		case ok:
		case IsDecoration(c):
			continue
		case isSeparator(c):
			gap = true
			if c == ',' || c == ';' {
				delimited++
			}
			continue
		default:
			cell = r.refuse(&row, len(cells), words.Quote(string(c)))
		}
		if delimited > 1 {
			r.refuse(&row, len(cells), "empty")
		}
		packed = packed || !gap && len(cells) > 0
		apart = apart || gap
		cells = append(cells, cell)
		gap, delimited = false, 0
	}
	row.Cells = string(cells)
	row.PartlySpaced = packed && apart
	row.Spaced = !packed && apart && !strings.ContainsAny(bare, Separators)
	if row.PartlySpaced && row.fault == "" {
		row.fault = "some cells are run together and some are apart; a cell is " + r.Advice
	}
	return row
}

// unquoted returns the text inside a line that is wrapped in quotation marks. It returns any other line unchanged.
func unquoted(line string) string {
	bare := strings.Trim(line, " \t"+delimiters)
	if len(bare) > 1 && (bare[0] == '"' || bare[0] == '\'') && bare[len(bare)-1] == bare[0] {
		return bare[1 : len(bare)-1]
	}
	return line
}

// splitWithSpaces splits a row when the space is itself a cell. Only commas, semicolons and tabs can then separate
// cells.
func (r *Reader) splitWithSpaces(row *Row, raw, inner string) {
	symbols := inner
	if strings.ContainsAny(inner, delimiters+"\t") {
		symbols = ""
		for field := range strings.SplitSeq(strings.NewReplacer(";", ",", "\t", ",").Replace(raw), ",") {
			symbol := strings.Trim(field, padding)
			if symbol == "" {
				symbol = " "
			}
			symbols += symbol
		}
	}
	var cells []byte
	for _, c := range symbols {
		cell, ok := r.Code(c)
		if IsDecoration(c) {
			continue
		}
		if !ok {
			cell = r.refuse(row, len(cells), words.Quote(string(c)))
		}
		cells = append(cells, cell)
	}
	row.Cells = string(cells)
}

// refuse records a row's first invalid cell, and returns the byte to store for it.
func (r *Reader) refuse(row *Row, before int, what string) byte {
	if row.fault == "" {
		row.fault = fmt.Sprintf("cell %d is %s; a cell is %s", before+1, what, r.Advice)
	}
	return unknown
}

// IsBad reports whether a row has an invalid cell, or is not of the given width.
func (row Row) IsBad(width int) bool { return row.fault != "" || len(row.Cells) != width }

// Row reads the line that Line last returned as a row of any width, and returns its cells.
func (r *Reader) Row() (string, error) {
	row := r.Take()
	if row.fault != "" {
		return "", r.FailAt(row.Line, row.fault)
	}
	if r.first.Line == 0 {
		r.first = row
		return row.Cells, r.checkAmbiguous(len(row.Cells))
	}
	return row.Cells, r.checkIndent(row, r.first)
}

func (r *Reader) checkIndent(row, first Row) error {
	if row.indent != first.indent {
		return r.FailAt(row.Line, "this row does not start in the same column as the first; fill in the empty cell")
	}
	return nil
}

// WrongWidth returns the error message for a row that has the wrong number of cells.
func WrongWidth(got, want int) string {
	return fmt.Sprintf("this row has %s, but each row needs %d", words.Count(got, "cell"), want)
}
