package bombs

// This file compares the boards of a program's games, to check that its bombs fall at random.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// A fault that spoils a third of all boards, as bombs that share a square do, is on none of so many boards
// about once in 400 markings.
const fewestBoards = 13

// falseAccusations bounds the chance that a fair program is told that its bombs are not spread.
const falseAccusations = 1e-7

// boardsToAccuse is how many different boards must show that the bombs are not spread over the grid.
//
// A fair board leaves a given row or column empty with the chance that is worked out below, even if the first
// reveal is kept safe. Only the boards that were explored to their end are counted, and leaving out the others
// can raise that chance by no more than one over the share that is explored. That is over 0.7 for the classic
// game, where the answer is 30. A program's own share is used if it is lower. The other signs, such as one bomb
// to each column, are taken as evidence only where they are no likelier than an empty line.
func (s *survey) boardsToAccuse() int {
	const usualShare = 0.7
	chance := s.emptyLineChance() / min(usualShare, float64(s.explored+1)/float64(s.games+1)+usualShare/4)
	if chance >= 1 {
		return math.MaxInt
	}
	return int(math.Ceil(math.Log(falseAccusations/float64(s.Size.Rows+s.Size.Cols)) / math.Log(chance)))
}

func (a Assignment) emptyLineChance() float64 {
	return a.chanceOf(func(placed int) int { return a.Size.Squares() - min(a.Size.Rows, a.Size.Cols) - placed })
}

// chanceOf is the chance that every bomb lands on an allowed square, given how many are allowed to each.
func (a Assignment) chanceOf(allowed func(placed int) int) float64 {
	chance := 1.0
	for placed := range a.Bombs {
		chance *= float64(max(allowed(placed), 0)) / float64(a.Size.Squares()-1-placed)
	}
	return chance
}

// A survey is what some games show of a program's boards.
type survey struct {
	Assignment
	games    int
	explored int
	boards   [][]board.Square      // the bombs of each different board that was explored
	mined    map[board.Square]bool // every square that has been seen to hold a bomb
	fatal    []board.Square
	partial  bool // some squares could not be reached
	differ   bool // two games that opened on the same square had different boards
	same     int  // the most squares on which two such games were seen to agree, and nowhere to differ
}

func (j *Judge) survey(all games) *survey {
	s := &survey{Assignment: j.Assignment, games: len(all), mined: map[board.Square]bool{}, partial: !j.reachesAll()}
	for i, g := range all {
		for _, bomb := range g.bombs {
			s.mined[bomb] = true
		}
		s.fatal = append(s.fatal, g.fatal...)
		if g.isExplored() {
			s.explored++
		}
		if g.isExplored() && !slices.ContainsFunc(s.boards, func(bombs []board.Square) bool { return slices.Equal(bombs, g.bombs) }) {
			s.boards = append(s.boards, g.bombs)
		}
		for _, earlier := range all[:i] {
			s.compare(g, earlier)
		}
	}
	return s
}

// compare takes only games that opened on the same square, since a safe first reveal may move a bomb.
func (s *survey) compare(a, b *game) {
	if a.first != b.first || s.differ {
		return
	}
	shared := 0
	for square := range s.Size.Whole().Squares() {
		if x, y := a.shows(square), b.shows(square); x != board.Hidden && y != board.Hidden {
			s.differ = s.differ || x != y
			shared++
		}
	}
	s.same = max(s.same, shared)
}

func (g *game) shows(s board.Square) board.Cell {
	if slices.Contains(g.fatal, s) {
		return board.Bomb
	}
	return g.position.At(s)
}

// repeat reports whether the games have had the same boards again.
func (s *survey) repeat() bool { return !s.differ || 4*len(s.boards) < 3*s.explored }

// sparse reports whether every board had less than half of its bombs. So few bombs often leave a line empty by chance.
func (s *survey) sparse() bool {
	hasHalf := func(bombs []board.Square) bool { return 2*len(bombs) >= s.Bombs }
	return !s.partial && len(s.boards) > 0 && !slices.ContainsFunc(s.boards, hasHalf)
}

// worthPlaying is how many games it may take, at most, to get the boards that are wanted. It is few if
// games seldom get to their end.
func (s *survey) worthPlaying() int { return 4 * s.explored }

// wanted is how many more boards it would take to settle the verdict.
func (s *survey) wanted() int {
	switch {
	case !s.differ || s.sparse():
		return 0
	case s.unspread() != nil:
		return max(s.boardsToAccuse()-len(s.boards), 0)
	}
	return max(fewestBoards-len(s.boards), 0)
}

func (j *Judge) checkRandom() report.Finding {
	all := j.games()
	f, settled := j.survey(all).verdict()
	if !settled {
		return j.compareCharts(all.passIf(false))
	}
	f.Trial = all[0].trial
	f.NeedsManyRuns = true
	return f
}

func (s *survey) verdict() (f report.Finding, settled bool) {
	f.Evidence = s.picture()
	switch {
	case !s.differ && (2*s.same < s.Size.Squares() || len(s.mined)+len(s.fatal) == 0):
		return f, false
	case !s.differ && len(s.boards) > 0 && s.allOnDiagonal():
		f.Err = sameNumberTwice.Explains(report.Faultf("all %d games had the same bombs", s.games))
	case !s.differ:
		f.Err = notSeeded.Explains(report.Faultf("all %d games had the same bombs", s.games))
	case s.sparse():
		return report.Finding{Err: trueCounts}, true
	case len(s.boards) < fewestBoards || s.unspread() == nil:
	case len(s.boards) < s.boardsToAccuse():
		f.Err = fmt.Errorf("%s, but that is too few boards to be sure of a fault", s.unspread())
	default:
		f.Err = s.unspread()
	}
	return f, true
}

// unspread says how the bombs have kept to part of the grid so far, or gives nil.
func (s *survey) unspread() error {
	const mostBoards = 60 // a few bombs on a large grid would take more, so their spread is not judged
	if s.partial || len(s.boards) == 0 || s.boardsToAccuse() > mostBoards {
		return nil
	}
	on := fmt.Sprintf("on %d different boards ", len(s.boards))
	rows, cols := s.emptyLines(rowOf), s.emptyLines(columnOf)
	switch {
	case s.allOnDiagonal():
		return sameNumberTwice.Explains(report.Fault(on + "every bomb was on the diagonal"))
	case s.oneToEach(rowOf, s.Size.Cols):
		return oneInEach.Explains(report.Fault(on + "no row ever had more than one bomb"))
	case s.oneToEach(columnOf, s.Size.Rows):
		return oneInEach.Explains(report.Fault(on + "no column ever had more than one bomb"))
	case rows != nil || cols != nil:
		return s.causeOfEmpty(rows, cols).Explains(report.Fault(on + "there was never a bomb in " + lineNames(rows, cols)))
	case 100*len(s.mined) <= fewestPercent*s.Size.Squares() && len(s.boards)*s.Bombs >= s.Size.Squares():
		return report.Faultf("%sonly %d of the squares ever held a bomb", on, len(s.mined))
	}
	return nil
}

// fewestPercent is far fewer than the squares that enough fair boards put a bomb on, which is about 95 in 100.
const fewestPercent = 55

func rowOf(s board.Square) int    { return s.Row }
func columnOf(s board.Square) int { return s.Col }

func (s *survey) allOnDiagonal() bool {
	return !slices.ContainsFunc(s.squares(), func(square board.Square) bool { return s.mined[square] && square.Row != square.Col })
}

func (s *survey) emptyLines(lineOf func(board.Square) int) (empty []int) {
	for line := range lineOf(s.Size.Whole().To) + 1 {
		if !slices.ContainsFunc(s.squares(), func(square board.Square) bool { return s.mined[square] && lineOf(square) == line }) {
			empty = append(empty, line)
		}
	}
	return empty
}

// oneToEach is for lines of the given length.
func (s *survey) oneToEach(lineOf func(board.Square) int, length int) bool {
	for _, bombs := range s.boards {
		lines := map[int]bool{}
		for _, bomb := range bombs {
			lines[lineOf(bomb)] = true
		}
		if len(lines) < max(len(bombs), s.Bombs) {
			return false
		}
	}
	return s.chanceOf(func(placed int) int { return s.Size.Squares() - placed*length }) <= s.emptyLineChance()
}

func lineNames(rows, cols []int) string {
	var names []string
	for _, row := range rows {
		names = append(names, "row "+strconv.Itoa(row+1))
	}
	for _, col := range cols {
		names = append(names, "column "+board.ColumnName(col))
	}
	return words.Join(names, "or")
}

func (s *survey) causeOfEmpty(rows, cols []int) report.Advice {
	isOnly := func(lines []int, line int) bool { return lines == nil || slices.Equal(lines, []int{line}) }
	side := s.Size.Rows
	if rows == nil {
		side = s.Size.Cols
	}
	if isOnly(rows, s.Size.Rows-1) && isOnly(cols, s.Size.Cols-1) || isOnly(rows, 0) && isOnly(cols, 0) {
		return edgeLeftOut(side)
	}
	return ""
}

// picture shows every square that has held a bomb.
func (s *survey) picture() string {
	lines := []string{"Each * held a bomb in at least one game:", "  "}
	for square := range s.Size.Whole().Squares() {
		if square.Row == 0 {
			lines[1] += " " + board.ColumnName(square.Col)
		}
		if square.Col == 0 {
			lines = append(lines, fmt.Sprintf("%2d", square.Row+1))
		}
		lines[len(lines)-1] += map[bool]string{true: " *", false: " ."}[s.mined[square]]
	}
	return strings.Join(lines, "\n")
}
