package rows

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Alphabet is the set of characters that can be cells. A row stores one byte for each cell. That is the character
// itself if it is ASCII, and otherwise a code from 128 upwards.
type Alphabet struct {
	ascii [utf8.RuneSelf]bool
	wide  []rune
}

// maxWide is the most characters outside ASCII that an alphabet can hold.
const maxWide = 256 - utf8.RuneSelf

// NewAlphabet makes an alphabet of the given characters.
func NewAlphabet(symbols string) *Alphabet {
	a := new(Alphabet)
	for _, c := range symbols {
		a.add(c)
	}
	return a
}

func (a *Alphabet) add(c rune) {
	if c < utf8.RuneSelf {
		a.ascii[c] = true
	} else if !a.has(c) && len(a.wide) < maxWide {
		a.wide = append(a.wide, c)
	}
}

// Code returns the byte that stands for a character, and reports whether the character is in the alphabet.
func (a *Alphabet) Code(c rune) (byte, bool) {
	if c < utf8.RuneSelf {
		return byte(c), a.ascii[c]
	}
	at := slices.Index(a.wide, c)
	return byte(utf8.RuneSelf + at), at >= 0
}

func (a *Alphabet) has(c rune) bool {
	if c < utf8.RuneSelf {
		return a.ascii[c]
	}
	return slices.Contains(a.wide, c)
}

// isPacked reports whether a text has only ASCII cells, with no separators. It can then be used as a row unchanged.
func (a *Alphabet) isPacked(text string) bool {
	for _, b := range []byte(text) {
		if b >= utf8.RuneSelf || !a.ascii[b] {
			return false
		}
	}
	return true
}

// Symbol returns the character that a cell's byte stands for.
func (a *Alphabet) Symbol(cell byte) rune {
	if cell < utf8.RuneSelf {
		return rune(cell)
	}
	return a.wide[cell-utf8.RuneSelf]
}

// nonCellLetters returns the first few different letters in a text that are not in the alphabet. Several of them
// suggest words. It leaves out x, which people often type for a bomb.
func (a *Alphabet) nonCellLetters(text string) (letters []rune) {
	const enough = 4
	for _, c := range text {
		if a.has(c) || !unicode.IsLetter(c) || c == 'x' || c == 'X' || slices.Contains(letters, c) {
			continue
		}
		letters = append(letters, c)
		if len(letters) == enough {
			break
		}
	}
	return letters
}

func (a *Alphabet) hasWords(text string) bool { return len(a.nonCellLetters(text)) > 1 }

// Separators are the characters, other than a space, that stand between cells and so cannot be cells.
const Separators = "\t,;\"'"

func isSeparator(c rune) bool {
	return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '\''
}

// IsDecoration reports whether c is a Unicode variation selector. That is an invisible character which follows some
// emoji.
func IsDecoration(c rune) bool { return c == '\ufe0f' || c == '\ufe0e' }

// Fields splits a line at spaces and Separators.
func Fields(line string) []string { return strings.FieldsFunc(line, isSeparator) }

// The cells of a board or minefield.
const (
	MineCells  = "*1o"
	FieldCells = MineCells + ".0"
)
