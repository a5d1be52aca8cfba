// Package check marks other people's solutions to the two exercises, by their input and output alone.
// It fails a check only on evidence. Where it is unsure, it says that the check is untested, and why.
package check

import (
	"slices"
)

// A Status is how a check came out.
type Status string

// The statuses.
const (
	Pass     Status = "pass"
	Fail     Status = "fail"
	Untested Status = "untested"
)

// A Name is the name of a check.
type Name string

const (
	compiles  Name = "compiles"
	blankGrid Name = "grid"
	mark      Name = "mark"
	unmark    Name = "unmark"
	reveal    Name = "reveal"
	counts    Name = "counts"
	badRange  Name = "range"
	badOption Name = "option"
	quit      Name = "quit"
	lose      Name = "lose"
	win       Name = "win"
	earlyWin  Name = "early-win"
	random    Name = "random"
	result    Name = "result"
	layout    Name = "layout"
)

// Purpose says what it takes to pass a check.
func (n Name) Purpose() string { return purposes[n] }

var purposes = map[Name]string{
	compiles:  "There is one program, and it can be built.",
	blankGrid: "The game starts with a blank 10x10 grid, labelled A-J and 1-10.",
	mark:      "M puts an X on the named square, and changes nothing else.",
	unmark:    "U takes the X off the named square, and changes nothing else.",
	reveal:    "R shows a digit on the named square, and on no other.",
	counts:    "In every game, the numbers and the explosion fit exactly ten bombs.",
	badRange:  "A reference that is off the grid changes nothing, and an option is asked for again.",
	badOption: "An unknown option changes nothing, and the game goes on.",
	quit:      "X asks first, one answer goes on with the game, and another exits.",
	lose:      "A bomb gives GAME OVER, a wait for a key, and an exit.",
	win:       "A finished game gives WELL DONE, whether a mark or a reveal finishes it.",
	earlyWin:  "A game with a blank square or a wrong mark is not won.",
	random:    "The bombs differ from run to run, and are spread over the whole grid.",
	result:    "Every word, number and square of the output is right.",
	layout:    "The spaces and line ends of the output are right too.",
}

var (
	bombsChecks  = []Name{blankGrid, mark, unmark, reveal, counts, badRange, badOption, quit, lose, win, earlyWin, random}
	blastoChecks = []Name{result, layout}
	// Names lists every check, in the order that they are reported.
	Names = slices.Concat([]Name{compiles}, bombsChecks, blastoChecks)
)

// A Check is one verdict. Its texts are safe to print. Its JSON keys are released.
type Check struct {
	Name     Name   `json:"name"`
	Status   Status `json:"status"`
	Reason   string `json:"reason"`
	Evidence string `json:"evidence,omitempty"` // lines that show what happened
	Advice   string `json:"advice,omitempty"`   // the likely cause, which has no bearing on the status
	RestsOn  Name   `json:"-"`                  // the check that this one is untested because of, or ""
}

// An Exercise is what a program is marked as.
type Exercise string

// The exercises.
const (
	Bombs  Exercise = "bombs"
	Blasto Exercise = "blasto"
)

// Title is the name as it is written in a sentence.
func (e Exercise) Title() string { return map[Exercise]string{Bombs: "Bombs", Blasto: "Blasto"}[e] }

func (e Exercise) checks() []Name {
	if e == Blasto {
		return blastoChecks
	}
	return bombsChecks
}

// A Report is the marks of one program. Its JSON keys are released.
type Report struct {
	Program  string   `json:"program"`
	Passed   bool     `json:"passed"`
	Checks   []Check  `json:"checks"`
	Exercise Exercise `json:"exercise"`       // it is "" if there was no program to tell it from
	Note     string   `json:"note,omitempty"` // which of several programs was marked
}

// With lists the checks that have a status.
func (r Report) With(status Status) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Status != status })
}
