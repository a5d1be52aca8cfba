package bombs

// This file holds the likely causes of failures, in words for a first-year student. A cause claims only what the marker
// has seen or tested. Where two mistakes would look the same, it names both. A sentence that starts "In C, " is left
// out for a program in another language.

import (
	"fmt"

	"bombs/internal/check/report"
)

// The grid.
const (
	labelFromZero report.Advice = "The array counts its rows from 0, but a player counts from 1. Print row + 1 as the label, " +
		"and make sure that 1 means the first row when it is typed."
	oneTooMany report.Advice = "Either the size of the grid is wrong, or the loop that draws it goes too far, as it does " +
		"with <= in place of <."
	notSpaces report.Advice = "Every hidden square is drawn with that character. Store a space in each square at the " +
		"start, and draw that."
	bombsShow report.Advice = "The bombs can be seen. The marker went on to reveal that square, and it was a bomb. Draw a hidden " +
		"square as a space, whether or not it holds a bomb."
)

// Marks.
const (
	readsEnter report.Advice = "The Enter key that was left over from the option is probably read as the column. In C, put " +
		`a space before %c, as in scanf(" %c", &letter).`
	oneDigit report.Advice = "Probably only one digit of the row is read, so 10 is taken for 1. Read the whole number. " +
		"In C, use %d or atoi."
	swapped report.Advice = "The row and the column are probably swapped. Use the same order, such as [row][column], " +
		"everywhere."
	rowOffByOne report.Advice = "Rows are probably counted from 1 in one place and from 0 in another. Take 1 from the row " +
		"that was typed, exactly once."
	notWritten report.Advice = "The program does not ask for a square after that letter is typed, so the code for that option is " +
		"probably missing, or is never reached."
	notStored report.Advice = "It asks for the square, but then it refuses a valid one, or does not change what is drawn " +
		"there, or does not draw the grid again."
	notReached report.Advice = "Either that reference is refused or misread, or the X is stored where the grid does not " +
		"show it. Check the test of the reference, and whether rows and columns are counted from 0 or from 1."
	marksALine report.Advice = "The X is probably stored in a loop, or in a row that is shared. Store it once, at the row " +
		"and column that were typed."
	wrongSymbol report.Advice = "A mark should be stored and drawn as X. If it is, another option's code may be running " +
		"too. In C, look for a missing break."
	markTestsBomb report.Advice = "The test for a bomb runs for M too. Run it only for R. In C, look for a missing " +
		"break."
	notBlanked report.Advice = "The code for U should put back the space that the square started with. That code is " +
		"missing or is not reached, or it stores the wrong thing, or in the wrong place."
	movesBombs report.Advice = "Marking or unmarking changes where the bombs are. It should change only what is shown."
)

// Reveals, and their numbers.
const (
	alwaysABomb report.Advice = "Either the test for a bomb is always true or the wrong way round, or every square has been " +
		"given a bomb. In C, look for = in place of ==, or a semicolon straight after the if."
	notACharacter report.Advice = "The count is probably printed as the character with that code, and not as a digit. In C, " +
		"store '0' + count."
	zeroNotDrawn report.Advice = "A square with no bomb beside it is drawn in a way of its own. It should show 0, like any " +
		"other count."
	opensMore report.Advice = "A 0 opens other squares too, as in other minesweepers. In this exercise, a reveal opens " +
		"only the square that was named."
	swappedCount report.Advice = "The bombs are counted with the row and the column swapped. Check the order in which they are " +
		"passed."
	offTheEdge report.Advice = "The count probably looks past the edge of the grid. Check that each neighbour's row and " +
		"column are on the grid."
	countTooLarge report.Advice = "A count is never more than 8. Either the counter does not start at 0 for each square, or " +
		"it reads neighbours that are off the grid. Skip those."
	someMiscount report.Advice = "The mistake is probably in the code that counts bombs. It should start from 0 for each square, " +
		"look at each of the eight neighbours once, and skip those that are off the grid."
	wrongAtEdges report.Advice = "Only numbers at the edge of the grid were wrong. Before counting a neighbour, check that its row " +
		"and its column are both on the grid. Do not skip a neighbour that is."
)

// Placing the bombs.
const (
	oneInEach report.Advice = "The loop's counter is probably used as a row or a column. Choose both at random for each " +
		"bomb."
	sameNumberTwice report.Advice = "The same number is used for each bomb's row and for its column. Choose a new random number " +
		"for each."
	notSeeded report.Advice = "Either the bombs are put in fixed places, or the random numbers start from the same seed " +
		"in every run. In C, call srand(time(NULL)) once, before the bombs are placed."
	seededEachTime report.Advice = "srand is called before each rand, so every bomb gets the same square. Call " +
		"srand(time(NULL)) once, before the bombs are placed."
	lostBomb report.Advice = "A bomb is sometimes lost. Probably two land on the same square, or one lands outside the " +
		"grid. Count a bomb only once it is on an empty square of the grid."
	wrongTotal report.Advice = "Every game had the same number of bombs, so the number of bombs is wrong, or the loop that places " +
		"them starts or stops in the wrong place."
)

// Bad input.
const (
	noRangeTest report.Advice = "Either the program does not check that the square is on the grid, or it carries on after that check " +
		"fails. Check both the column and the row. If either is wrong, go back to asking for an option."
	offByOne report.Advice = "A square further off the grid changes nothing, so the range test is probably off by " +
		"one, or is missing for this side of the grid. " +
		"Check each < and <=, and whether it counts from 0 or from 1."
	uncheckedRead report.Advice = "Either the program does not check that the row is a number, or it does not throw away the rest of a " +
		"bad line. In C, check that scanf returns the number of values that you asked for, and if not, call " +
		"getchar until it gives a newline (with cin, call clear and ignore)."
	loopsForSquare report.Advice = "It keeps asking until the square is valid. Print the error message once, and go back to the " +
		"options."
	noDefault report.Advice = "The code for an option that is not known is missing, or does too much. It should only give " +
		"a message, and go back to the options."
	noLoop report.Advice = "The main loop is missing, or it ends at once. Draw the grid and ask for an option " +
		"again and again, until the game is over."
)

// The ways that a game ends.
const (
	noQuestion report.Advice = "The code for X asks no question. Ask whether the player is sure, read the answer, and exit " +
		"only if it is Y."
	skipsAnswer report.Advice = "Either nothing reads the answer, or what is read is the Enter key that was left over from " +
		`the X. In C, put a space before %c, as in scanf(" %c", &letter).`
	alwaysQuits report.Advice = "Either the answer is not tested, or the test is always true or the wrong way round. In C, " +
		"look for = in place of ==, or for || 'y' with no comparison of its own."
	neverQuits report.Advice = "Nothing ends the main loop when the answer is Y. Check how the answer is compared, and " +
		"which variable or loop is then changed. In C, break in a switch leaves only the switch."
	noWait report.Advice = "Either nothing reads a key after GAME OVER, or what is read is the Enter key that was left " +
		"over from the last answer. Read to the end of that line, and then wait for a key."
	noEnd report.Advice = "Nothing ends the main loop when a bomb is revealed. Check that the test finds the bomb, " +
		"and that the loop's condition then changes."
	otherWords report.Advice = "The game ends without the words that the exercise asks for. They are missing or spelt in another way, " +
		"or the code that prints them is not reached."

	neverWon report.Advice = "The test for a win is missing, or is not acted on, or can never be true. After each move, test that " +
		"every square is revealed or marked, and that every X is on a bomb."
	alwaysWon report.Advice = "Either WELL DONE is printed without a test, or the test for a win is true from the start. " +
		"It should be false as soon as one blank square is found."
	testedAfterOneKind report.Advice = "The test for a win is probably run after only one kind of move. Run it after every move."
	countsMarks        report.Advice = "The game is won as soon as there are enough marks. The test for a win must also check that " +
		"each is on a bomb, and that no square is blank."
	ignoresWrongMarks report.Advice = "The test for a win must also check that every X is on a bomb."
	ignoresBlanks     report.Advice = "The test for a win must check that no square is blank, and that every X is on a " +
		"bomb."
	ignoresMarks report.Advice = "The test for a win looks only at the revealed squares. Every bomb must be marked too."
	countedTwice report.Advice = "Either a counter goes up even when the square does not change, or the test for a win " +
		"overlooks a blank square."
)

func edgeTooTight(lines string) report.Advice {
	return report.Advice("A bomb in " + lines + " is never counted. The test that a neighbour is on the grid is off by one.")
}

// edgeLeftOut returns the advice for bombs that never fall in the first or last row or column. The grid has the given
// number of those.
func edgeLeftOut(lines int) report.Advice {
	const text = "The range of the random numbers is one too small, or starts at the wrong number. In C, rand() %% %d gives 0 to %d."
	return report.Advice(fmt.Sprintf(text, lines, lines-1))
}
