package boardfile

// This file recognises a position whose columns and rows are numbered. Such a position is never read. It is only
// given a better error message.

import (
	"regexp"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
)

var (
	columnNumbers = regexp.MustCompile(`^\W*(0\W*)?0?1\W*0?2\W*0?3[\W\d]*$`)
	rowNumber     = regexp.MustCompile(`^\W*?0?(\d+)(\W|$)`)
)

// numberLabels returns the number of a line that counts 1, 2, 3 and so on, if the rows under it start with numbers that
// count in the same way. Otherwise it returns 0.
func numberLabels(text []byte) (top int) {
	const fewestRows = 3
	lineNumber := 0
	var rowNumbers []int
	for line := range textfile.ReadableLines(text) {
		lineNumber++
		if top == 0 {
			if columnNumbers.MatchString(line) {
				top = lineNumber
			}
			continue
		}
		if match := rowNumber.FindStringSubmatch(strings.TrimSpace(line)); match != nil {
			number, _ := board.Natural(match[1])
			rowNumbers = append(rowNumbers, number)
		}
	}
	if len(rowNumbers) < fewestRows || rowNumbers[0] > 1 {
		return 0
	}
	for i, number := range rowNumbers[:fewestRows] {
		if number != rowNumbers[0]+i {
			return 0
		}
	}
	return top
}
