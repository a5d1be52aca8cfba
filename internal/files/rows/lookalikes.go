package rows

// This file has the rules that tell a title or a comment from a row with a typing mistake. Such a row must not be
// skipped, because the grid would then be read wrongly with no error.

import (
	"strings"
)

// mostLetters is the most different letters that a row can use as cells. A line with more is treated as words.
const mostLetters = 3

// count returns how many characters of a line pass a test. It ignores separators.
func count(line string, test func(c rune) bool) (n int) {
	for _, c := range line {
		if !isSeparator(c) && !IsDecoration(c) && test(c) {
			n++
		}
	}
	return n
}

// width is how many cells a line would have, if it were a row.
func width(line string) int { return count(line, func(rune) bool { return true }) }

func atLeastHalf(line string, test func(c rune) bool) bool { return 2*count(line, test) >= width(line) }

// isHalfCells reports whether at least half of a line is cells, as in 00ab00.
func (a *Alphabet) isHalfCells(line string) bool { return atLeastHalf(line, a.has) }

// isPackedBoardRow reports whether a line has no spaces and is at least half dots and stars, as in ..ab.*.
func isPackedBoardRow(line string) bool {
	return !strings.Contains(line, " ") && atLeastHalf(line, func(c rune) bool { return c == '.' || c == '*' })
}

// isMostlyCellsOrHashes reports whether a comment could be a row with # for some cells, as in #00#.
func (a *Alphabet) isMostlyCellsOrHashes(comment string) bool {
	return width(comment) > 1 && !atLeastHalf(comment, func(c rune) bool { return c != '#' && !a.has(c) })
}

// startsAsABoardRow reports whether a comment's # is followed by a dot or a star, and half of the comment
// is cells, as in #..*. Nobody writes a comment in that way.
func (a *Alphabet) startsAsABoardRow(comment string) bool {
	starts := strings.HasPrefix(comment, "#.") || strings.HasPrefix(comment, "#*")
	return starts && len(comment) > len("#.") && a.isMostlyCellsOrHashes(comment) &&
		atLeastHalf(comment, func(c rune) bool { return c != '#' && a.has(c) })
}

// hasWordsForCells reports whether a line looks like a row with words in some cells, as when a spreadsheet has written
// #N/A. That is so if two thirds of its fields are valid cells.
func (a *Alphabet) hasWordsForCells(line string) bool {
	fields := Fields(line)
	cells := 0
	for _, field := range fields {
		if len(field) == 1 && a.has(rune(field[0])) || longCell.FindString(field) == field {
			cells++
		}
	}
	return cells > 1 && 3*cells >= 2*len(fields)
}

// mayHaveLettersForCells reports whether a line of letters could be a row whose cells are letters, such as mmem. The
// column labels A B C could not. Nor could a short word with no repeated letter, if the grid has only the usual
// symbols.
func (a *Alphabet) mayHaveLettersForCells(line string, hasNewSymbols bool) bool {
	letters := a.nonCellLetters(line)
	shortWord := width(line) == len(letters)
	labels := strings.EqualFold(string(letters[:2]), "ab")
	return len(letters) <= mostLetters && !labels && (hasNewSymbols || !shortWord)
}
