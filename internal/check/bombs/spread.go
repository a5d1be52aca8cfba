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

// fewestBoards is how many different boards the marker tries to see. A fault that affects a third of all boards, such
// as bombs that share a square, is then missed about once in 400 markings.
const fewestBoards = 13

// falseAccusations is the highest chance allowed that a correct program fails because its bombs happen to look badly
// spread.
const falseAccusations = 1e-7

// boardsToAccuse returns how many different boards must show badly spread bombs before the check fails.
//
// emptyLineChance is the chance that one fair board has no bomb in a given row or column, even if the first reveal is
// kept safe. Only boards whose bombs were all found are counted. That selection can raise the chance, but at most by
// dividing it by the share of such boards. The share is over 0.7 in the classic game, which gives an answer of 30. If
// this program's own share is lower, that is used. Other patterns, such as one bomb in each column, count only where
// they are no likelier than an empty row.
func (s *survey) boardsToAccuse() int {
	const usualShare = 0.7
	chance := s.emptyLineChance() / min(usualShare, float64(s.explored+1)/float64(s.games+1)+usualShare/4)
	if chance >= 1 {
		return math.MaxInt
	}
	return int(math.Ceil(math.Log(falseAccusations/float64(s.Size.Rows+s.Size.Cols)) / math.Log(chance)))
}

// emptyLineChance returns the chance that a fair board has no bomb in a given row or column.
func (a Assignment) emptyLineChance() float64 {
	return a.chanceOf(func(placed int) int { return a.Size.Squares() - min(a.Size.Rows, a.Size.Cols) - placed })
}

// chanceOf returns the chance that every bomb lands on an allowed square. The function says how many squares are
// allowed, once some bombs have been placed.
func (a Assignment) chanceOf(allowed func(placed int) int) float64 {
	chance := 1.0
	for placed := range a.Bombs {
		chance *= float64(max(allowed(placed), 0)) / float64(a.Size.Squares()-1-placed)
	}
	return chance
}

// A survey is a summary of the boards in some games.
type survey struct {
	Assignment
	games    int
	explored int
	boards   [][]board.Square      // the bombs of each different board that was explored
	mined    map[board.Square]bool // every square that has been seen to hold a bomb
	exploded []board.Square
	partial  bool // some squares could not be reached
	differ   bool // two games that opened on the same square had different boards
	same     int  // the most squares that two such games both revealed. It matters only if differ is false
}

func (j *Judge) survey(all games) *survey {
	s := &survey{Assignment: j.Assignment, games: len(all), mined: map[board.Square]bool{}, partial: !j.reachesAll()}
	for i, g := range all {
		for _, bomb := range g.bombs {
			s.mined[bomb] = true
		}
		s.exploded = append(s.exploded, g.exploded...)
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

// compare notes whether two games had different boards. It compares them only if they began on the same square, because
// some programs move a bomb away from the first reveal.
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
	if slices.Contains(g.exploded, s) {
		return board.Bomb
	}
	return g.position.At(s)
}

// repeat reports whether all the boards were the same, or over a quarter of them were repeats.
func (s *survey) repeat() bool { return !s.differ || 4*len(s.boards) < 3*s.explored }

// sparse reports whether every board had fewer than half the bombs that it should. So few bombs often leave a row empty
// by chance.
func (s *survey) sparse() bool {
	hasHalf := func(bombs []board.Square) bool { return 2*len(bombs) >= s.Bombs }
	return !s.partial && len(s.boards) > 0 && !slices.ContainsFunc(s.boards, hasHalf)
}

// worthPlaying returns the number of games after which it is not worth playing more. That is soon if few games find all
// their bombs.
func (s *survey) worthPlaying() int { return 4 * s.explored }

// wanted returns how many more different boards are needed to decide the check random.
func (s *survey) wanted() int {
	switch {
	case !s.differ || s.sparse():
		return 0
	case s.whyNotSpread() != nil:
		return max(s.boardsToAccuse()-len(s.boards), 0)
	}
	return max(fewestBoards-len(s.boards), 0)
}

// checkRandom tests that the bombs are placed at random, by comparing the boards of the games.
//
// It fails if:
//   - Every game had the same bombs (verdict, or compareBombs if the games were too short to tell).
//   - On about 30 different boards, the bombs never fell in some row or column, kept to the diagonal or to about half
//     the squares, or were always one to a row or column (whyNotSpread).
//
// It is untested if the boards could not be compared, if they had fewer than half their bombs, or if the bombs look
// badly spread on too few boards to be sure.
func (j *Judge) checkRandom() report.Finding {
	all := j.games()
	f, settled := j.survey(all).verdict()
	if !settled {
		return j.compareBombs(all.passOrUntested(false))
	}
	f.Trial = all[0].trial
	f.NeedsManyRuns = true
	return f
}

func (s *survey) verdict() (f report.Finding, settled bool) {
	f.Evidence = s.picture()
	switch {
	case !s.differ && (2*s.same < s.Size.Squares() || len(s.mined)+len(s.exploded) == 0):
		return f, false
	case !s.differ && len(s.boards) > 0 && s.allOnDiagonal():
		f.Err = sameNumberTwice.Explains(report.Faultf("all %d games had the same bombs", s.games))
	case !s.differ:
		f.Err = notSeeded.Explains(report.Faultf("all %d games had the same bombs", s.games))
	case s.sparse():
		return report.Finding{Err: countsAreRight}, true
	case len(s.boards) < fewestBoards || s.whyNotSpread() == nil:
	case len(s.boards) < s.boardsToAccuse():
		f.Err = fmt.Errorf("%s, but that is too few boards to be sure of a fault", s.whyNotSpread())
	default:
		f.Err = s.whyNotSpread()
	}
	return f, true
}

// whyNotSpread returns a fault if the bombs seen so far keep to part of the grid, and otherwise nil.
func (s *survey) whyNotSpread() error {
	const mostBoards = 60 // a few bombs on a large grid would need more boards than this, so their spread is not judged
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

// fewestPercent is the share of the squares that must have held a bomb on some board. For a fair program it is about
// 95.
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

// oneToEach reports whether every board had each bomb in a different row, or column, and that is too unlikely to be
// chance. lineOf says which of the two is meant, and length is the number of squares in one.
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

// picture draws the grid, with a * on every square that has held a bomb.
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
