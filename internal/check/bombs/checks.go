// Package bombs judges a stranger's Bombs program. It first learns how to work it, and then makes the checks
// of its table side by side.
package bombs

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// The checks that others may rest on.
const (
	grid     report.Name = "grid"
	mark     report.Name = "mark"
	unmark   report.Name = "unmark"
	reveal   report.Name = "reveal"
	counts   report.Name = "counts"
	option   report.Name = "option"
	lose     report.Name = "lose"
	win      report.Name = "win"
	earlyWin report.Name = "early-win"
)

// What a check can need.
const (
	aGrid      report.Need = "a grid can be found"
	rightSize  report.Need = "the grid has the right size"
	aMenu      report.Need = "it asks for an option"
	cleanInput report.Need = "each answer is read from its own line"
	goesOn     report.Need = "the game goes on after a move"
	aMove      report.Need = "some move shows on the grid"
	trueAim    report.Need = "a move lands on the square that is typed"
	allReached report.Need = "a move can be made on every square"
	marksShow  report.Need = "a mark shows"
	reveals    report.Need = "a safe square can be revealed"
	digitsShow report.Need = "the numbers can be read"
)

var allNeeds = []report.Need{aGrid, rightSize, aMenu, cleanInput, goesOn, aMove, trueAim, allReached, marksShow, reveals, digitsShow}

type needs = []report.Need

// Checks is the table of checks, in the order that they are reported.
func (a Assignment) Checks() []report.Rule[*Judge] {
	return []report.Rule[*Judge]{
		{
			Name: grid, Make: (*Judge).checkGrid,
			Purpose: fmt.Sprintf("The game starts with a blank %s grid, labelled %s.", a.Size, a.labels()),
		}, {
			Name: mark, Make: (*Judge).checkMark, Needs: needs{aGrid},
			Purpose: "M puts an X on the named square, and changes nothing else.",
		}, {
			Name: unmark, Make: (*Judge).checkUnmark, Needs: needs{marksShow, goesOn, trueAim, cleanInput},
			Purpose: "U takes the X off the named square, and changes nothing else.",
		}, {
			Name: reveal, Make: (*Judge).checkReveal, Needs: needs{aMove, trueAim, cleanInput},
			Purpose: "R shows a digit on the named square, and on no other.",
		}, {
			Name: counts, Make: (*Judge).checkCounts, Needs: needs{digitsShow, goesOn, rightSize, trueAim, cleanInput},
			Purpose: fmt.Sprintf("In every game, the numbers and the explosion fit exactly %d bombs.", a.Bombs),
		}, {
			Name: "range", Make: (*Judge).checkRange, Needs: needs{aMove, goesOn, rightSize, trueAim, cleanInput},
			Purpose: "A reference that is off the grid changes nothing, and an option is asked for again.",
		}, {
			Name: option, Make: (*Judge).checkOption, Needs: needs{aMenu, goesOn, cleanInput},
			Purpose: "An unknown option changes nothing, and the game goes on.",
		}, {
			Name: "quit", Make: (*Judge).checkQuit, Needs: needs{aMenu, goesOn, cleanInput},
			Purpose: "X asks first, one answer goes on with the game, and another exits.",
		}, {
			Name: lose, Make: (*Judge).checkLose, Needs: needs{aMenu, cleanInput},
			Purpose: "A bomb gives GAME OVER, a wait for a key, and an exit.",
		}, {
			Name: win, Make: (*Judge).checkWin, Needs: needs{marksShow, goesOn, allReached, reveals, rightSize, trueAim, cleanInput},
			Purpose: "A finished game gives WELL DONE, whether a mark or a reveal finishes it.",
		}, {
			Name: earlyWin, Make: (*Judge).checkEarlyWin, Needs: needs{marksShow, goesOn, rightSize, trueAim, cleanInput},
			Purpose: "A game with a blank square or a wrong mark is not won.",
		}, {
			Name: "random", Make: (*Judge).checkRandom, Needs: needs{reveals, goesOn, rightSize},
			Purpose: "The bombs differ from run to run, and are spread over the whole grid.",
		},
	}
}

// An Assignment is the figures that the students were given.
type Assignment struct {
	Size  board.Size
	Bombs int
}

// Classic is the exercise as it was first set. It does not follow any change to this program's own game.
var Classic = Assignment{board.Size{Cols: 10, Rows: 10}, 10}

// Refusal says why an assignment cannot be marked, or gives nil. A smaller or more crowded grid is seldom played to its end.
func (a Assignment) Refusal() error {
	const fewestLines, squaresToABomb = 5, 5
	if min(a.Size.Cols, a.Size.Rows) < fewestLines {
		return fmt.Errorf("--size must have from %d to %d columns and rows", fewestLines, drive.MaxSide)
	}
	if most := a.Size.Squares() / squaresToABomb; a.Bombs > most {
		return fmt.Errorf("up to a fifth of the squares may be bombs, so for %s give --bombs a number from 1 to %d", a.Size, most)
	}
	return nil
}

func (a Assignment) labels() string {
	return fmt.Sprintf("A-%s and 1-%d", board.ColumnName(a.Size.Cols-1), a.Size.Rows)
}

func (a Assignment) squares() []board.Square { return slices.Collect(a.Size.Whole().Squares()) }

// middles are two squares away from the edges, which tell a shift from a swap.
func (a Assignment) middles() []board.Square {
	return []board.Square{{Row: a.Size.Rows/2 - 1, Col: a.Size.Cols / 4}, {Row: a.Size.Rows / 2, Col: a.Size.Cols * 2 / 3}}
}

func (a Assignment) corners() []board.Square {
	last := a.Size.Whole().To
	return []board.Square{{Row: last.Row}, last, {Col: last.Col}, {}}
}

func (a Assignment) isOnEdge(s board.Square) bool {
	return a.Size.Around(s).Size() != board.Size{Cols: 3, Rows: 3}
}

// A Judge is what is known of one program. Once it has been learnt, any goroutine may use it.
type Judge struct {
	Assignment
	program *drive.Program
	source  string // its text, which may bear out a likely cause, and never fails a check
	manual  drive.Manual
	opening *drive.Picture
	lacks   report.Lacks
	learnt  map[report.Name]report.Finding // what was found wrong in learning

	// Several checks draw on each of these, which is played only once.
	games      func() games
	charted    func() games
	loss       func() loss
	markingAll func() markingAll
}

// Mark makes every check of a program.
func (a Assignment) Mark(host *process.Host, source build.Program, program build.Runnable) []report.Check {
	j := &Judge{Assignment: a, program: drive.NewProgram(host, program, a.Size), lacks: report.Lacks{}, learnt: map[report.Name]report.Finding{}}
	j.games = sync.OnceValue(j.playGames)
	j.source = source.Text
	j.charted = sync.OnceValue(j.playCharted)
	j.loss = sync.OnceValue(j.playToLose)
	j.markingAll = sync.OnceValue(j.markAll)
	j.learn()
	table := a.Checks()
	for i, rule := range table {
		if f := j.learnt[rule.Name]; f.Err != nil {
			table[i].Make = func(*Judge) report.Finding { return f }
		}
	}
	return report.Make(table, j, j.lacks)
}

// errMarkExploded cuts short a run in which a mark has set off a bomb. The check of marks has the verdict on that.
var errMarkExploded = fmt.Errorf("%w", report.RestsOn(mark))

// run works the program from its first menu. Work that is cut short by a mark is tried again on another board.
func (j *Judge) run(seed int, work func(*drive.Run) error) report.Finding {
	const tries, seedsApart = 8, 1000
	f := j.program.Play(j.manual, seed, work)
	for try := 1; try < tries && errors.Is(f.Err, errMarkExploded); try++ {
		f = j.program.Play(j.manual, seed+try*seedsApart, work)
	}
	return f
}

// firstSeed is for work in which the board does not matter.
const firstSeed = 1
