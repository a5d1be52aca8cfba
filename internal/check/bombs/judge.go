package bombs

// This file holds what is known of one program, and starts its runs.

import (
	"errors"
	"sync"

	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// A Judge is what is known of one program. Once it has been learnt, any goroutine may use it.
type Judge struct {
	Assignment
	facts
	program *drive.Program
	source  string // its text, which may bear out a likely cause, and never fails a check
	manual  drive.Manual

	// Several checks draw on each of these, which is played only once.
	games        func() games
	charted      func() games
	loss         func() loss
	markingAll   func() markingAll
	boardsRepeat func() bool
}

// facts are what learning has seen. None of them is a verdict.
type facts struct {
	start   report.Finding // the run that looked for the first grid, and why it found none
	opening *drive.Picture // that grid, or nil
	unasked error          // what happened after the grid, if it never asked for anything

	takesMoves bool   // it plainly expects an option and a square, whether or not they do anything
	firstMark  probe  // typed in the way that worked best
	onTwoLines *probe // the same mark typed in the usual way, if it asks for a square but takes it only beside the option
	marks      []shot // where the marks that were made to measure the grid appeared
	onlyMove   *probe // a move, if the program exits after any one

	firstReveal probe
	revealing   revealing
}

// revealing is what a first reveal does.
type revealing int

const (
	revealsWork          revealing = iota // or none has been seen not to
	revealsNothing                        // and no mark shows either
	revealsExplode                        // on more squares than can hold bombs
	revealsAreQuestioned                  // and no answer gets past the question
)

func (j *Judge) hasWholeGrid() bool {
	return j.opening != nil && j.opening.Flaw != drive.TooManyColumns && j.opening.Flaw != drive.TooManyRows
}

func (j *Judge) hasRuler() bool   { return j.manual.Ruler.Step != 0 }
func (j *Judge) canMark() bool    { return j.manual.Cross != 0 }
func (j *Judge) canReveal() bool  { return j.revealing == revealsWork }
func (j *Judge) reachesAll() bool { return j.manual.Unusable == nil }
func (j *Judge) winsAtOnce() bool { return j.onlyMove != nil && j.onlyMove.ending == drive.Won }

// Mark makes every check of a program.
func (a Assignment) Mark(host *process.Host, source build.Program, program build.Runnable) []report.Check {
	j := &Judge{Assignment: a, program: drive.NewProgram(host, program, a.Size), source: source.Text}
	j.games = sync.OnceValue(j.playGames)
	j.charted = sync.OnceValue(j.playCharted)
	j.loss = sync.OnceValue(j.playToLose)
	j.markingAll = sync.OnceValue(j.markAll)
	j.boardsRepeat = sync.OnceValue(j.replayGames)
	j.learn()
	checks := report.Make(a.Checks(), j, j.lacks())
	j.noteAllowances(checks)
	return checks
}

// errMarkExploded cuts short a run in which a mark has set off a bomb. It wraps its need, so that run can tell
// it from any other lack of soundMarks, which another board would not mend.
var errMarkExploded = errors.Join(soundMarks)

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
