package bombs

// This file holds the likely causes of faults, in words for a first-year student.

import (
	"fmt"

	"bombs/internal/check/report"
)

const (
	readsEnter report.Advice = `scanf("%c") or getchar() is probably reading the Enter key that was left over from the last answer. ` +
		`Put a space before %c, as in scanf(" %c", &letter).`
	leftOverEnter report.Advice = "If the program does ask for a key, it is probably reading the Enter key that was left over from the last answer. " +
		"Read to the end of that line first."
	oneDigit        report.Advice = "Probably only one digit of the row is read, so 10 is taken for 1. Read the whole number, with %d or atoi."
	swapped         report.Advice = "The row and the column are probably swapped. Use the same order, such as [row][column], everywhere."
	rowOffByOne     report.Advice = "Rows are probably counted from 1 in one place and from 0 in another. Take 1 from the row that was typed."
	oneInEach       report.Advice = "The loop's counter is probably used as a row or a column. Choose both at random for each bomb."
	sameNumberTwice report.Advice = "One random number is probably used for both the row and the column. Call rand() once for each."
	notSeeded       report.Advice = "The random numbers are probably not seeded. Call srand(time(NULL)) once, at the start of main."
	sharedSquare    report.Advice = "Two bombs probably land on the same square sometimes. If a square already has a bomb, choose another."
	wrongTotal      report.Advice = "The loop that places the bombs probably runs the wrong number of times. Check where it starts and stops."
	offTheEdge      report.Advice = "The count probably looks past the edge of the grid. Check that each neighbour's row and column are on the grid."
	countedTwice    report.Advice = "A counter probably goes up even when the square does not change. Check what the square shows before counting it."
	wrongArray      report.Advice = "Marking or unmarking probably writes to the array that holds the bombs. It should change only what is shown."
)

func lastLeftOut(lines int) report.Advice {
	const text = "The range of the random numbers is probably one too small. rand() %% %d gives 0 to %d; use rand() %% %d."
	return report.Advice(fmt.Sprintf(text, lines-1, lines-2, lines))
}

func firstLeftOut(lines int) report.Advice {
	const text = "The random numbers probably start at 1, but the array starts at 0. Use rand() %% %d, and add nothing to it."
	return report.Advice(fmt.Sprintf(text, lines))
}
