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

// A Judge holds all that is known about one program. It is safe for concurrent use once learn has returned.
type Judge struct {
	Assignment
	facts
	program *drive.Program
	source  string // the program's source, which is used only to choose advice, and never to fail a check
	profile drive.Profile

	// Several checks share each of these results. Each function does its work on the first call, and caches the result.
	games           func() games
	knownBoardGames func() games
	loss            func() loss
	afterMarkingAll func() markAllResult
	boardsRepeat    func() bool
}

// facts are the observations that learn makes. The checks turn them into verdicts.
type facts struct {
	start       report.Finding // the run that looked for the first grid. Its Err says why none was found
	opening     *drive.Picture // that grid, or nil
	noPromptErr error          // what went wrong after that grid was drawn, if the program never asked for input

	takesMoves bool  // it clearly asks for an option and a square, whether or not the move then works
	firstMark  probe // the first mark, typed in the style that worked best
	// Nil, unless the program asks for a square but accepts it only on the same line as the option. It is then the same
	// mark, typed on two lines.
	markOnTwoLines *probe
	marks          []measuringMove // the marks that were made to locate the squares, and where each appeared
	exitsAfter     *probe          // nil, unless the program always exits after its first move. It is then an example of such a move

	firstReveal probe
	revealing   revealOutcome
}

// A revealOutcome is what happens when the first move of a game is a reveal.
type revealOutcome int

const (
	revealsWork          revealOutcome = iota // also the default, before any reveal has been tried
	revealsNothing                            // nothing is drawn, and no mark shows either
	revealsExplode                            // it explodes on more different squares than there are bombs
	revealsAreQuestioned                      // the program asks a question, and the marker finds no answer that gets past it
)

func (j *Judge) hasWholeGrid() bool {
	return j.opening != nil && j.opening.Flaw != drive.TooManyColumns && j.opening.Flaw != drive.TooManyRows
}

func (j *Judge) hasGeometry() bool { return j.profile.Geometry.Step != 0 }
func (j *Judge) canMark() bool     { return j.profile.MarkSymbol != 0 }
func (j *Judge) canReveal() bool   { return j.revealing == revealsWork }
func (j *Judge) reachesAll() bool  { return j.profile.Unreachable == nil }
func (j *Judge) winsAtOnce() bool  { return j.exitsAfter != nil && j.exitsAfter.ending == drive.Won }

// Mark tests a program against the assignment, and returns the result of every check.
func (a Assignment) Mark(host *process.Host, source build.Program, program build.Runnable) []report.Check {
	j := &Judge{Assignment: a, program: drive.NewProgram(host, program, a.Size), source: source.Text}
	j.games = sync.OnceValue(j.playGames)
	j.knownBoardGames = sync.OnceValue(j.playKnownBoard)
	j.loss = sync.OnceValue(j.playToLose)
	j.afterMarkingAll = sync.OnceValue(j.markAll)
	j.boardsRepeat = sync.OnceValue(j.replayGames)
	j.learn()
	checks := report.RunChecks(a.Checks(), j, j.unmet())
	j.noteAllowances(checks)
	return checks
}

// errMarkExploded stops a run in which a mark has set off a bomb. Only this error is retried on a new board. It wraps
// marksWork, so if every retry explodes too, the check is untested and points to the check "mark".
var errMarkExploded = errors.Join(marksWork)

// run starts the program, gets to its menu, and calls work. If a mark sets off a bomb, it tries again on another board.
func (j *Judge) run(seed int, work func(*drive.Run) error) report.Finding {
	const tries, seedsApart = 8, 1000
	f := j.program.Play(j.profile, seed, work)
	for try := 1; try < tries && errors.Is(f.Err, errMarkExploded); try++ {
		f = j.program.Play(j.profile, seed+try*seedsApart, work)
	}
	return f
}

// firstSeed is the seed of the first game, and of any run in which the board does not matter.
const firstSeed = 1
