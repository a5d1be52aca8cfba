// Package rows reads a grid of one-character cells from a text file. Boards, positions and Blasto's minefields are all
// such grids. It finds the cells whether they are run together, spaced, in CSV or in JSON, and leaves their meaning to
// its caller.
//
// A "title" is a line of words above the grid, such as "Board 1". A "heading" is a line of a few numbers there, such as
// "10 10". A "comment" starts with #. Titles and comments are skipped, but never if they could be a mistyped row.
package rows

import (
	"regexp"
	"strings"
	"unicode"

	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

const (
	maxTitles  = 20
	delimiters = ",;"
	padding    = " \t\"'"
)

// A Reader reads rows from a file. It skips comments, and titles above the first row. If a skipped line could have been
// a mistyped row, it returns an error.
type Reader struct {
	*textfile.File
	*Alphabet
	// Advice completes the phrase "a cell is ..." in error messages.
	Advice string
	// AnyNegative makes every negative number the same cell, for a caller that need not tell them apart.
	AnyNegative bool

	lists         *listParser // nil unless the grid is in brackets
	current       text        // the line that was last returned
	first         Row         // zero before Row is called
	titles        int
	ambiguous     map[int]int // for each width, the number of the first skipped line that could be a row of that width
	hasNewSymbols bool        // DetectSymbols added symbols to the alphabet
	blanks        bool        // DetectSymbols saw a line of nothing but spaces
}

// A text is the untrimmed text of one possible row, with its line number.
type text struct {
	line int
	raw  string
}

// NewReader returns a Reader for a grid whose cells are the given symbols.
func NewReader(f *textfile.File, symbols, advice string) *Reader {
	return &Reader{File: f, Alphabet: NewAlphabet(symbols), Advice: advice, ambiguous: map[int]int{}}
}

// Line returns the next line that holds data, without any comment at its end.
func (r *Reader) Line() (string, error) {
	for {
		err := r.advance()
		if err != nil {
			return "", err
		}
		line := strings.TrimSpace(r.current.raw)
		bare := strings.TrimLeft(line, padding+delimiters)
		switch {
		case isFence(line):
		case r.lists != nil || r.has(' ') && bare == "":
			return line, nil
		case bare == "": // a spreadsheet's empty row
		case bare[0] != '#' || r.has('#') && !r.hasWords(r.withoutComment(bare)):
			r.current.raw = r.withoutComment(r.current.raw)
			return strings.TrimSpace(r.current.raw), nil
		default:
			if err := r.checkComment(bare); err != nil {
				return "", err
			}
		}
	}
}

// isFence reports whether a line opens or closes a block of Markdown.
func isFence(line string) bool { return fence.MatchString(line) }

var fence = regexp.MustCompile("^```[a-z]*$")

func (r *Reader) advance() (err error) {
	switch {
	case r.lists != nil:
		r.current, err = r.lists.next(r.File)
		return err
	case r.has(' '):
		_, err = r.File.Line()
	default:
		_, err = r.Next()
	}
	r.current = text{r.Number(), r.Raw()}
	return err
}

// withoutComment removes a comment from the end of a line. That is a # with a space before it and words after it.
func (a *Alphabet) withoutComment(line string) string {
	at := strings.IndexByte(line, '#')
	if at < 0 {
		return line
	}
	if at == 0 || a.has('#') { // the comment starts at the last # before its first word
		word := strings.IndexFunc(line, func(c rune) bool { return unicode.IsLetter(c) && !a.has(c) })
		at = strings.LastIndexByte(line[:word+1], '#')
	}
	if at > 0 && unicode.IsSpace(rune(line[at-1])) && hasTwoLetters(line[at:]) {
		return strings.TrimRightFunc(line[:at], unicode.IsSpace)
	}
	return line
}

func hasTwoLetters(text string) bool {
	first := strings.IndexFunc(text, unicode.IsLetter)
	if first < 0 {
		return false
	}
	letter := []rune(text[first:])[0]
	return strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) && c != letter })
}

// checkComment returns an error if a comment could be a row in which # was typed for a cell.
func (r *Reader) checkComment(line string) error {
	if !strings.HasPrefix(line, "# ") && r.hasWordsForCells(line) || r.startsAsABoardRow(line) {
		return r.mistypedRow(r.Number())
	}
	if !r.isMostlyCellsOrHashes(line) {
		return nil
	}
	r.noteAmbiguous(width(line))
	return r.checkAmbiguous(len(r.first.Cells))
}

// SkipTitle reports whether a line is a title, and if so adds a warning that it was skipped. No line after the first
// row is a title.
func (r *Reader) SkipTitle(line string) bool {
	tooLate := r.first.Line > 0 || r.lists != nil || r.titles == maxTitles
	if tooLate || !r.hasWords(line) || r.hasWordsForCells(line) || isPackedBoardRow(line) {
		return false
	}
	if r.isHalfCells(line) { // a typing mistake may also have added a character, or lost one
		r.noteAmbiguous(width(line) - 1)
		r.noteAmbiguous(width(line))
		r.noteAmbiguous(width(line) + 1)
	}
	if r.mayHaveLettersForCells(line, r.hasNewSymbols) {
		r.noteAmbiguous(width(line))
	}
	r.titles++
	r.Warn(r.Number(), "skipped the title "+words.Quote(strings.Trim(line, padding+delimiters)))
	return true
}

// Titled reports whether a title has been skipped.
func (r *Reader) Titled() bool { return r.titles > 0 }

// Warn adds a warning about a line.
func (r *Reader) Warn(line int, warning string) {
	r.Warnings = append(r.Warnings, r.FailAt(line, warning).Error())
}

// noteAmbiguous records that the last line, which is being skipped, could be a row of the given width. That matters
// only if the grid turns out to be so wide.
func (r *Reader) noteAmbiguous(width int) {
	if width > 0 && r.ambiguous[width] == 0 {
		r.ambiguous[width] = r.Number()
	}
}

// checkAmbiguous returns an error if any skipped line could be a row of the given width.
func (r *Reader) checkAmbiguous(width int) error {
	if line := r.ambiguous[width]; line > 0 {
		return r.mistypedRow(line)
	}
	return nil
}

func (r *Reader) mistypedRow(line int) error {
	return r.FailAt(line, "this could be a mistyped row, since a comment is # and then words; a cell is "+r.Advice)
}
