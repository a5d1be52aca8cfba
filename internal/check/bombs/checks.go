// Package bombs tests a student's Bombs program, in three stages.
//
// First it learns how to operate the program: how to get to the grid, how a move is typed, and where each square is
// drawn. It stores what it sees in Judge.facts. See learn.go and measure.go.
//
// Then it usually plays 16 or more games, which several checks share. A game records each fault as it is played, in
// game.faults, under the prerequisite that the fault breaks. For example, a reveal that shows a letter is recorded
// under revealsShowOneDigit. See play.go, reading.go and plans.go.
//
// Last, each check in the table below gives its verdict, from the facts, the recorded faults, and any short runs of its
// own. The comment above each check's function says what fails it, what leaves it untested, and where that is found
// out. In addition, a check is untested if a prerequisite in its Requires is not met, unless the marker can work round
// that and the check then passes. See report/rules.go.
//
// A prerequisite is named for what should be true. When a function returns one as an error, as in "return
// countsAreRight", it means that this turned out to be false.
//
// A "plan" is one of several ways to finish a game, such as marking the last bomb or revealing the last safe square.
//
// The "menu" is the prompt at which the program asks for R, M, U or X. A "seed" sets the program's clock, so a program
// that calls srand(time(NULL)) gets the same board for the same seed.
package bombs

import (
	"fmt"
	"slices"

	"bombs/internal/check/report"
)

// These prerequisites are settled while the marker learns how to operate the program. Judge.unmet says when each is not
// met.
const (
	gridIsDrawn         report.Prerequisite = "a grid of the right size is drawn"
	acceptsMoves        report.Prerequisite = "it takes an option and a square"
	readsSeparateLines  report.Prerequisite = "each answer is read from its own line"
	marksShow           report.Prerequisite = "a mark shows"
	squaresAreLocated   report.Prerequisite = "the marker knows where each square is drawn"
	moveTargetsAreKnown report.Prerequisite = "the marker knows where every move lands"
	allSquaresReachable report.Prerequisite = "a move can be made on every square"
	someMoveShows       report.Prerequisite = "some move shows on the grid"
	revealIsPossible    report.Prerequisite = "a safe square can be revealed"
	gameContinues       report.Prerequisite = "the game goes on after a move"
)

// These prerequisites are found to be broken while a check or a game is running. Only noEarlyWin may also be known
// beforehand.
const (
	gridStartsBlank     report.Prerequisite = "the grid starts blank"
	marksWork           report.Prerequisite = "every mark works"
	unmarksWork         report.Prerequisite = "every unmark works"
	revealsShowOneDigit report.Prerequisite = "every reveal shows one digit"
	countsAreRight      report.Prerequisite = "the numbers are right"
	bombsEndTheGame     report.Prerequisite = "a bomb ends the game"
	finishedGameWins    report.Prerequisite = "a finished game is won"
	noEarlyWin          report.Prerequisite = "an unfinished game is not won"
)

type prerequisites = []report.Prerequisite

// wholeGamePrerequisites are those that can stop a game early if they are not met.
var wholeGamePrerequisites = prerequisites{
	marksShow, squaresAreLocated, allSquaresReachable, revealIsPossible, gameContinues,
	gridStartsBlank, marksWork, unmarksWork, revealsShowOneDigit, countsAreRight, bombsEndTheGame, finishedGameWins, noEarlyWin,
}

// Checks returns the table of checks, in the order that they are reported.
func (a Assignment) Checks() []report.Rule[*Judge] {
	// withBasics adds the two prerequisites that nearly every check has.
	withBasics := func(more ...report.Prerequisite) prerequisites {
		return slices.Concat(prerequisites{gridIsDrawn, acceptsMoves}, more)
	}
	return []report.Rule[*Judge]{
		{
			Name: "grid", Run: (*Judge).checkGrid,
			Purpose:      fmt.Sprintf("The game starts with a blank %s grid, labelled %s.", a.Size, a.labels()),
			MayFindUnmet: prerequisites{marksShow},
			Reports:      prerequisites{gridIsDrawn, gridStartsBlank},
		}, {
			Name: "mark", Run: (*Judge).checkMark,
			Purpose:  "M puts an X on the named square, and changes nothing else.",
			Requires: prerequisites{gridIsDrawn},
			Reports: prerequisites{
				acceptsMoves, readsSeparateLines, marksShow, squaresAreLocated, moveTargetsAreKnown, allSquaresReachable, marksWork,
			},
		}, {
			Name: "unmark", Run: (*Judge).checkUnmark,
			Purpose:      "U takes the X off the named square, and changes nothing else.",
			Requires:     withBasics(marksShow, gameContinues, moveTargetsAreKnown, readsSeparateLines),
			MayFindUnmet: prerequisites{marksWork},
			Reports:      prerequisites{unmarksWork},
		}, {
			Name: "reveal", Run: (*Judge).checkReveal,
			Purpose:      "R shows a digit on the named square, and on no other.",
			Requires:     withBasics(squaresAreLocated, moveTargetsAreKnown, readsSeparateLines),
			MayFindUnmet: wholeGamePrerequisites,
			Reports:      prerequisites{someMoveShows, revealIsPossible, revealsShowOneDigit},
		}, {
			Name: "counts", Run: (*Judge).checkCounts,
			Purpose:      fmt.Sprintf("Each number counts the bombs that touch its square, and every game has exactly %d bombs.", a.Bombs),
			Requires:     withBasics(squaresAreLocated, revealIsPossible, gameContinues, readsSeparateLines),
			MayFindUnmet: wholeGamePrerequisites,
			Reports:      prerequisites{countsAreRight},
		}, {
			Name: "range", Run: (*Judge).checkRange,
			Purpose:      "A square that is off the grid changes nothing, and the program asks for an option again.",
			Requires:     withBasics(squaresAreLocated, someMoveShows, gameContinues, moveTargetsAreKnown, readsSeparateLines),
			MayFindUnmet: prerequisites{marksWork},
		}, {
			Name: "option", Run: (*Judge).checkOption,
			Purpose:      "An unknown option changes nothing, and the game goes on.",
			Requires:     withBasics(noEarlyWin, readsSeparateLines),
			MayFindUnmet: prerequisites{marksWork},
			Reports:      prerequisites{gameContinues},
		}, {
			Name: "quit", Run: (*Judge).checkQuit,
			Purpose:      "X asks whether the player is sure. One answer goes on with the game, and another exits.",
			Requires:     withBasics(gameContinues, readsSeparateLines),
			MayFindUnmet: prerequisites{marksWork},
		}, {
			Name: "lose", Run: (*Judge).checkLose,
			Purpose:      "Revealing a bomb prints GAME OVER, waits for a key, and then exits.",
			Requires:     withBasics(readsSeparateLines),
			MayFindUnmet: prerequisites{revealIsPossible, gameContinues, revealsShowOneDigit, countsAreRight, noEarlyWin},
			Reports:      prerequisites{bombsEndTheGame},
		}, {
			Name: "win", Run: (*Judge).checkWin,
			Purpose:      "Once every safe square is revealed and every bomb is marked, in any order, it prints WELL DONE.",
			Requires:     withBasics(marksShow, gameContinues, allSquaresReachable, revealIsPossible, readsSeparateLines),
			MayFindUnmet: wholeGamePrerequisites,
			Reports:      prerequisites{finishedGameWins},
		}, {
			Name: "early-win", Run: (*Judge).checkEarlyWin,
			Purpose:      "The game is not won while any square is blank, or any mark is on a safe square.",
			Requires:     withBasics(marksShow, readsSeparateLines),
			MayFindUnmet: wholeGamePrerequisites,
			Reports:      prerequisites{noEarlyWin},
		}, {
			Name: "random", Run: (*Judge).checkRandom,
			Purpose:      "The bombs differ from run to run, and are spread over the whole grid.",
			Requires:     withBasics(revealIsPossible, gameContinues),
			MayFindUnmet: wholeGamePrerequisites,
		},
	}
}

// unmet returns the prerequisites that the facts show not to be met.
func (j *Judge) unmet() report.Unmet {
	listed := func(isLacking map[report.Prerequisite]bool) (lacking prerequisites) {
		for prerequisite, is := range isLacking {
			if is {
				lacking = append(lacking, prerequisite)
			}
		}
		return lacking
	}
	return report.Unmet{
		Blocking: listed(map[report.Prerequisite]bool{
			gridIsDrawn:         !j.hasWholeGrid(),
			acceptsMoves:        !j.takesMoves,
			marksShow:           !j.canMark(),
			squaresAreLocated:   !j.hasGeometry() && j.revealing != revealsNothing,
			someMoveShows:       j.revealing == revealsNothing,
			revealIsPossible:    !j.canReveal(),
			allSquaresReachable: !j.reachesAll(),
			gameContinues:       j.exitsAfter != nil,
			noEarlyWin:          j.winsAtOnce(),
		}),
		WorkedAround: listed(map[report.Prerequisite]bool{
			readsSeparateLines:  j.markOnTwoLines != nil,
			moveTargetsAreKnown: !j.reachesAll(),
		}),
	}
}
