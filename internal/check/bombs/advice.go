package bombs

// This file holds the likely causes of faults, in words for a first-year student.

import (
	"fmt"

	"bombs/internal/check/report"
)

const (
	readsEnter report.Advice = `scanf("%c") or getchar() is probably reading the Enter key that was left over from the last answer. ` +
		`Put a space before %c, as in scanf(" %c", &letter).`
	leftOverEnter report.Advice = "It asks for a key, but probably reads the Enter key that was left over from the last answer. " +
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

// The grid, and single moves.
const (
	labelFromZero  report.Advice = "The array counts its rows from 0, but a player counts from 1. Print row + 1 as the label."
	oneTooMany     report.Advice = "The loop that draws the grid probably runs once too often. Use <, and not <=."
	notSpaces      report.Advice = "The array that is drawn does not start full of spaces. Fill it with ' ' first, and keep the bombs in another."
	notWritten     report.Advice = "That option does not ask for a square, so its code is probably missing, or is never reached."
	notStored      report.Advice = "It asks for the square, but does not change the array that is drawn, or does not draw it again."
	lastRefused    report.Advice = "The test of the reference probably refuses the edge of the grid. Check each < and > in it."
	marksALine     report.Advice = "The X is probably stored in a loop, or in a row that is shared. Store it once, at the row and column that were typed."
	wrongSymbol    report.Advice = "The code for M should store 'X'. If it does, look for a missing break, which lets another option's code run too."
	markTestsBomb  report.Advice = "The test for a bomb is made for a mark too. Make it only for R, and look for a missing break."
	notBlanked     report.Advice = "The code for U should put back the space that the square started with. It is missing, or stores something else."
	noLoop         report.Advice = "There is no loop round the turn, or it ends at once. Draw the grid and ask for an option again and again, until the game is over."
	alwaysABomb    report.Advice = "The test for a bomb is probably always true. Look for = in place of ==, or a semicolon straight after the if."
	notACharacter  report.Advice = "The count is probably stored as a number, and printed as a character. Store '0' + count."
	zeroNotDrawn   report.Advice = "A square with no bomb beside it is drawn in a way of its own. It should show 0, like any other count."
	opensMore      report.Advice = "It opens other squares too, as other minesweepers do. In this exercise, a reveal opens only the one that was named."
	swappedCount   report.Advice = "The count is made with the row and the column swapped. Check the order in which they are passed."
	seededEachTime report.Advice = "srand is called before each rand, so every bomb gets the same square. Call srand(time(NULL)) once, at the start of main."
)

// Bad input, and the ways that a game ends.
const (
	noRangeTest    report.Advice = "The reference is used without being checked. Test both the column and the row first, and join the tests with ||."
	oneOut         report.Advice = "The test of the range is one out, since a square further off the grid is refused. Check each < and <=, and whether it counts from 0 or 1."
	uncheckedRead  report.Advice = "The program does not check that a number was read for the row. Test what scanf returns, or cin, or catch the error, and then throw away the rest of the line."
	loopsForSquare report.Advice = "The question is inside a loop that goes on until the square is good. Give the message once, and go back to the options."
	noDefault      report.Advice = "An option that is not known needs code of its own, such as a default case, that gives a message and goes back to the options."
	noQuestion     report.Advice = "The code for X does not ask whether the player is sure. Ask, read the answer, and exit only if it is Y."
	alwaysQuits    report.Advice = "The test of the answer is probably always true. Look for = in place of ==, or for || 'y' with no comparison of its own."
	neverQuits     report.Advice = "Nothing ends the main loop when the answer is Y. Check how the answer is compared, and remember that break in a switch leaves only the switch."
	noWait         report.Advice = "Nothing waits for a key after GAME OVER. Ask for one, and read it, before the program ends."
	noEnd          report.Advice = "Nothing ends the main loop when a bomb is revealed. Check that the test finds the bomb, and that the loop's condition then changes."
	otherWords     report.Advice = "The game ends, but without the exercise's own words. Print them exactly."
	neverWon       report.Advice = "The test for a win is missing, or can never be true. After each move, test that no square is blank, and that every X is on a bomb."
	alwaysWon      report.Advice = "The test for a win is true from the start. It should be false as soon as one blank square is found."

	testedAfterOneKind report.Advice = "The test for a win is probably made after only one kind of move. Make it after every move."
	countsMarks        report.Advice = "The test for a win only counts the marks. It must also see that each is on a bomb, and that no square is blank."
	ignoresWrongMarks  report.Advice = "The test for a win does not see that every X is on a bomb."
	ignoresBlanks      report.Advice = "The test for a win does not see that no square is blank."
	ignoresMarks       report.Advice = "The test for a win counts only the revealed squares. Every bomb must be marked too."
)

func edgeTooTight(lines string) report.Advice {
	return report.Advice("A bomb in " + lines + " is never counted. The test that a neighbour is on the grid is one too tight.")
}

func lastLeftOut(lines int) report.Advice {
	const text = "The range of the random numbers is probably one too small. rand() %% %d gives 0 to %d; use rand() %% %d."
	return report.Advice(fmt.Sprintf(text, lines-1, lines-2, lines))
}

func firstLeftOut(lines int) report.Advice {
	const text = "The random numbers probably start at 1, but the array starts at 0. Use rand() %% %d, and add nothing to it."
	return report.Advice(fmt.Sprintf(text, lines))
}
