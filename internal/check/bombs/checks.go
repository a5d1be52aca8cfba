// Package bombs judges a stranger's Bombs program, in two stages. It first learns how to work the program, and
// records what it sees as facts. Each check in the table then reads those facts, plays as much more as it wants,
// and gives its own verdict.
package bombs

import (
	"fmt"
	"slices"

	"bombs/internal/check/report"
)

// What learning can find to be lacking.
const (
	aGrid      report.Need = "a grid of the right size is drawn"
	aMenu      report.Need = "it takes an option and a square"
	cleanInput report.Need = "each answer is read from its own line"
	marksShow  report.Need = "a mark shows"
	aRuler     report.Need = "its squares can be told apart"
	trueAim    report.Need = "it is known where every move lands"
	allReached report.Need = "a move can be made on every square"
	aMove      report.Need = "some move shows on the grid"
	reveals    report.Need = "a safe square can be revealed"
	goesOn     report.Need = "the game goes on after a move"
)

// What only a whole game can find to be lacking.
const (
	blankStart   report.Need = "the grid starts blank"
	soundMarks   report.Need = "every mark works"
	soundUnmarks report.Need = "every unmark works"
	soundReveals report.Need = "every reveal shows one digit"
	trueCounts   report.Need = "the numbers are true"
	bombsExplode report.Need = "a bomb ends the game"
	aWin         report.Need = "a finished game is won"
	noEarlyWin   report.Need = "an unfinished game is not won"
)

type needs = []report.Need

// wholeGames are the needs whose lack may cut a game short.
var wholeGames = needs{
	marksShow, aRuler, allReached, reveals, goesOn,
	blankStart, soundMarks, soundUnmarks, soundReveals, trueCounts, bombsExplode, aWin, noEarlyWin,
}

// Checks is the table of checks, in the order that they are reported.
func (a Assignment) Checks() []report.Rule[*Judge] {
	working := func(more ...report.Need) needs { return slices.Concat(needs{aGrid, aMenu}, more) }
	return []report.Rule[*Judge]{
		{
			Name: "grid", Make: (*Judge).checkGrid,
			Purpose: fmt.Sprintf("The game starts with a blank %s grid, labelled %s.", a.Size, a.labels()),
			MayMiss: needs{marksShow},
			Answers: needs{aGrid, blankStart},
		}, {
			Name: "mark", Make: (*Judge).checkMark,
			Purpose: "M puts an X on the named square, and changes nothing else.",
			Needs:   needs{aGrid},
			Answers: needs{aMenu, cleanInput, marksShow, aRuler, trueAim, allReached, soundMarks},
		}, {
			Name: "unmark", Make: (*Judge).checkUnmark,
			Purpose: "U takes the X off the named square, and changes nothing else.",
			Needs:   working(marksShow, goesOn, trueAim, cleanInput),
			MayMiss: needs{soundMarks},
			Answers: needs{soundUnmarks},
		}, {
			Name: "reveal", Make: (*Judge).checkReveal,
			Purpose: "R shows a digit on the named square, and on no other.",
			Needs:   working(aRuler, trueAim, cleanInput),
			MayMiss: wholeGames,
			Answers: needs{aMove, reveals, soundReveals},
		}, {
			Name: "counts", Make: (*Judge).checkCounts,
			Purpose: fmt.Sprintf("In every game, the numbers and the explosion fit exactly %d bombs.", a.Bombs),
			Needs:   working(aRuler, reveals, goesOn, cleanInput),
			MayMiss: wholeGames,
			Answers: needs{trueCounts},
		}, {
			Name: "range", Make: (*Judge).checkRange,
			Purpose: "A reference that is off the grid changes nothing, and an option is asked for again.",
			Needs:   working(aRuler, aMove, goesOn, trueAim, cleanInput),
			MayMiss: needs{soundMarks},
		}, {
			Name: "option", Make: (*Judge).checkOption,
			Purpose: "An unknown option changes nothing, and the game goes on.",
			Needs:   working(noEarlyWin, cleanInput),
			MayMiss: needs{soundMarks},
			Answers: needs{goesOn},
		}, {
			Name: "quit", Make: (*Judge).checkQuit,
			Purpose: "X asks first, one answer goes on with the game, and another exits.",
			Needs:   working(goesOn, cleanInput),
			MayMiss: needs{soundMarks},
		}, {
			Name: "lose", Make: (*Judge).checkLose,
			Purpose: "A bomb gives GAME OVER, a wait for a key, and an exit.",
			Needs:   working(cleanInput),
			MayMiss: needs{reveals, goesOn, soundReveals, trueCounts, noEarlyWin},
			Answers: needs{bombsExplode},
		}, {
			Name: "win", Make: (*Judge).checkWin,
			Purpose: "A finished game gives WELL DONE, whether a mark or a reveal finishes it.",
			Needs:   working(marksShow, goesOn, allReached, reveals, cleanInput),
			MayMiss: wholeGames,
			Answers: needs{aWin},
		}, {
			Name: "early-win", Make: (*Judge).checkEarlyWin,
			Purpose: "A game with a blank square or a wrong mark is not won.",
			Needs:   working(marksShow, cleanInput),
			MayMiss: wholeGames,
			Answers: needs{noEarlyWin},
		}, {
			Name: "random", Make: (*Judge).checkRandom,
			Purpose: "The bombs differ from run to run, and are spread over the whole grid.",
			Needs:   working(reveals, goesOn),
			MayMiss: wholeGames,
		},
	}
}

// lacks lists the needs that the facts show not to be met.
func (j *Judge) lacks() report.Lacks {
	unmet := func(isLacking map[report.Need]bool) (lacking needs) {
		for need, is := range isLacking {
			if is {
				lacking = append(lacking, need)
			}
		}
		return lacking
	}
	return report.Lacks{
		Missing: unmet(map[report.Need]bool{
			aGrid:      !j.hasWholeGrid(),
			aMenu:      !j.takesMoves,
			marksShow:  !j.canMark(),
			aRuler:     !j.hasRuler() && j.revealing != revealsNothing,
			aMove:      j.revealing == revealsNothing,
			reveals:    !j.canReveal(),
			allReached: !j.reachesAll(),
			goesOn:     j.onlyMove != nil,
			noEarlyWin: j.winsAtOnce(),
		}),
		WorkedRound: unmet(map[report.Need]bool{
			cleanInput: j.onTwoLines != nil,
			trueAim:    !j.reachesAll(),
		}),
	}
}
