//go:build unix

package tests

// These tests read feedback as its student would. It must be true, and clear by itself.

import (
	"regexp"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

// expectPage marks one file of source. Its page must match each pattern, apart from those that start with "!", which it must not.
func expectPage(t *testing.T, name, source string, patterns ...string) {
	t.Helper()
	page, _, _ := call("", "check", saved(t, name, source))
	for _, pattern := range patterns {
		unwanted, isUnwanted := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile("(?m)"+unwanted).MatchString(page) == isUnwanted {
			t.Errorf("%s: want %q in\n%s", name, pattern, page)
		}
	}
}

func TestAPassThatAllowsForAnotherFaultSaysSo(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const allowed = ` +This allows for the fault that the check `
	expectPage(t, "digit.c", clockedPuppet(t, "one-digit"), `After M A10 the mark appears on A1\.`,
		`^pass +reveal`+allowed+`"mark" reports: the squares and rows`, `^pass +range`+allowed, `^pass +quit$`, `^pass +counts$`)
	expectPage(t, "both.c", clockedPuppet(t, "unmark-swaps"), `^pass +unmark`+allowed+`"mark" reports: different squares`, `^pass +reveal$`)
	expectPage(t, "swaps.c", clockedPuppet(t, "mark-swaps"), `^pass +range$`, `^pass +reveal$`)
	expectPage(t, "rows.c", clockedPuppet(t, "row-from-0"), `^pass +reveal`+allowed+`"mark" reports: different squares`)
	expectPage(t, "enter.c", clockedPuppet(t, "leaves-enter"), `^pass +win`+allowed+`"mark" reports: each option`)
	expectPage(t, "dash.c", clockedPuppet(t, "zero-dash"), `^pass +counts`+allowed+`"reveal" reports`, `^pass +win$`)
	expectPage(t, "labels.c", clockedPuppet(t, "labels-0 row-from-0"), `!`+allowed+`"mark"`)
}

func TestACommandIsGivenOnlyIfItShowsTheFailure(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const command = `\n(Likely.*\n)?(    .*\n|\n)*To see it again`
	expectPage(t, "fixed.c", clockedPuppet(t, "unseeded quit-never"), `^quit: .*`+command, `^random: All`, `!^random: .*`+command,
		`^    After X it asks: [^:]*\?[^:]*$`)
	newBoards := strings.Replace(clockedPuppet(t, "nine quit-never"), "time(NULL)", "getpid()", 1)
	expectPage(t, "new.c", newBoards, `^quit: .*`+command, `^counts: `, `!^counts: .*\n.*\n(    .*\n)*To see`)
}

// unfinishedUnmark reads its options a character at a time, so the square that is typed after U draws three more grids.
const unfinishedUnmark = `#include <stdio.h>
char marks[10][10], option, column;
int row;
int main() {
	for (;;) {
		printf("\n   A B C D E F G H I J\n");
		for (int k = 0; k < 100; k++) {
			if (k % 10 == 0) printf("%2d", k / 10 + 1);
			printf(" %c%s", marks[k / 10][k % 10] ? 'X' : ' ', k % 10 == 9 ? "\n" : "");
		}
		printf("Choose R, M or Unmark: ");
		if (scanf(" %c", &option) != 1) return 0;
		if (option == 'U') puts("Not written yet");
		if (option != 'M' && option != 'R') continue;
		printf("Square: ");
		if (scanf(" %c%d", &column, &row) != 2 || column < 'A' || column > 'J' || row < 1 || row > 10) continue;
		if (option == 'R') return puts("GAME OVER");
		marks[row - 1][column - 'A'] = 1;
	}
}`

func TestAScreenStartsNoLaterThanTheMoveThatFailed(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	t.Parallel()
	expectPage(t, "unmark.c", unfinishedUnmark, `^Likely cause: The program does not ask for a square after that letter`,
		`Choose R, M or Unmark: U\n    Not written yet\n`)
}

func TestAPageSaysWhichCallsBehavedAsOnWindows(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	t.Parallel()
	const start = "#include <stdio.h>\n#include <stdlib.h>\nint main() { char line[99]; puts(\"GAME OVER\"); "
	const end = " abort(); }"
	const grid = `printf("  A B C D E F G H I J\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\nOption: "); `
	expectPage(t, "flush.c", start+`system("cls"); `+grid+`scanf("%c", line); fflush(stdin);`+end,
		`^The program was run as on Windows: fflush\(stdin\) throws away .*; the command cls clears the screen\.`)
	expectPage(t, "empty.c", start+`system("clear"); `+grid+`fgets(line, 99, stdin); fflush(stdin);`+end, `^pass +grid`, `!run as on`)
}

func TestABlastoCauseBelongsToTheExampleUnderIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	// It spells a word wrongly, and plays only the first missile.
	const source = `#include <stdlib.h>
int main() { return system("head -n 11 blasto1.txt | bombs blasto - | sed s/exploded/Exploded/"); }`
	expectPage(t, "blasto.c", source, `^result: Line 3 of the output is "Number Exploded: 0"`,
		`^Likely cause: In this example the fault is in the words.* which this example does not\. Only the first missile is played`,
		`^  FAIL +the end of the file   With a file of three`, `^pass +layout +This allows for the fault that the check "result"`)
	expectPage(t, "blasto.c", strings.Replace(source, " | sed s/exploded/Exploded/", "", 1), `^Likely cause: Only the first missile`, `!another fault`)
}

// The mistake that misplaces a mark could also be what lets a bad square through.
func TestABadSquareIsNotHeldAgainstAProgramThatMisplacesMarks(t *testing.T) {
	t.Parallel()
	expectPage(t, "wide.c", clockedPuppet(t, "one-digit range-wide"), `^FAIL +mark`, `^untested +range +This was not tested, because the check "mark"`)
}
