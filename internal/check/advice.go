package check

// An advice names the likely cause of a fault, for a first-year student.
type advice string

const (
	readsEnter advice = `scanf("%c") or getchar() is probably reading the Enter key that was left over from the last answer. ` +
		`Put a space before %c, as in scanf(" %c", &letter).`
	leftOverEnter advice = "If the program does ask for a key, it is probably reading the Enter key that was left over from the last answer. " +
		"Read to the end of that line first."
	oneDigit        advice = "Probably only one digit of the row is read, so 10 is taken for 1. Read the whole number, with %d or atoi."
	swapped         advice = "The row and the column are probably swapped. Use the same order, such as [row][column], everywhere."
	rowOffByOne     advice = "Rows are probably counted from 1 in one place and from 0 in another. Take 1 from the row that was typed."
	lastLeftOut     advice = "The range of the random numbers is probably one too small. rand() % 9 gives 0 to 8; use rand() % 10."
	firstLeftOut    advice = "The random numbers probably start at 1, but the array starts at 0. Use rand() % 10, and add nothing to it."
	oneInEach       advice = "The loop's counter is probably used as a row or a column. Choose both at random for each bomb."
	sameNumberTwice advice = "One random number is probably used for both the row and the column. Call rand() once for each."
	notSeeded       advice = "The random numbers are probably not seeded. Call srand(time(NULL)) once, at the start of main."
	sharedSquare    advice = "Two bombs probably land on the same square sometimes. If a square already has a bomb, choose another."
	wrongTotal      advice = "The loop that places the bombs probably runs the wrong number of times. Check where it starts and stops."
	offTheEdge      advice = "The count probably looks past the edge of the grid. Check that each neighbour's row and column are from 0 to 9."
	countedTwice    advice = "A counter probably goes up even when the square does not change. Check what the square shows before counting it."
	wrongArray      advice = "Marking or unmarking probably writes to the array that holds the bombs. It should change only what is shown."
)

// An advised is a verdict that comes with advice.
type advised struct {
	error
	advice advice
}

func (a advised) Unwrap() error { return a.error }
