package check

// This file compares the boards of a program's games, to check that its bombs fall at random.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"bombs/internal/board"
	"bombs/internal/words"
)

// boardsToAccuse is how many different boards must show that the bombs are not spread over the grid.
// docs/marking.md gives the sum: a fair program is accused less than once in a million markings.
const boardsToAccuse = 32

// fewestSquares is far fewer than the different squares that so many fair boards put a bomb on, which is about 96.
const fewestSquares = 55

// A survey is what some games show of a program's boards.
type survey struct {
	games    int
	explored int
	boards   [][]board.Square      // the bombs of each different board that was explored
	mined    map[board.Square]bool // every square that has been seen to hold a bomb
	fatal    []board.Square
	partial  bool // some squares could not be reached
	differ   bool // two games that opened on the same square had different boards
	stuck    bool // two had the same, though a second of the real clock came between them
}

func surveyBoards(records []record) *survey {
	s := &survey{games: len(records), mined: map[board.Square]bool{}}
	for i, r := range records {
		for _, bomb := range r.bombs {
			s.mined[bomb] = true
		}
		s.fatal = append(s.fatal, r.fatal...)
		if r.explored {
			s.explored++
			s.partial = s.partial || r.partial
			if !slices.ContainsFunc(s.boards, func(bombs []board.Square) bool { return slices.Equal(bombs, r.bombs) }) {
				s.boards = append(s.boards, r.bombs)
			}
		}
		for _, earlier := range records[:i] {
			s.compare(r, earlier)
		}
	}
	return s
}

// compare takes only games that opened on the same square, since a safe first reveal may move a bomb.
func (s *survey) compare(a, b record) {
	const fewestShared, apart = 50, 1100 * time.Millisecond
	shared := 0
	for _, square := range allSquares {
		x, y := a.shows(square), b.shows(square)
		if a.first != b.first || x == board.Hidden || y == board.Hidden {
			continue
		}
		if x != y {
			s.differ = true
			return
		}
		shared++
	}
	if shared >= fewestShared && (a.started.Sub(b.seeded) > apart || b.started.Sub(a.seeded) > apart) {
		s.stuck = true
	}
}

func (r record) shows(s board.Square) board.Cell {
	if slices.Contains(r.fatal, s) {
		return board.Bomb
	}
	return r.position.At(s)
}

// repeat reports whether the games have had the same boards again.
func (s *survey) repeat() bool { return !s.differ || 4*len(s.boards) < 3*s.explored }

// worthPlaying is how many games it may take, at most, to get the boards that are wanted. It is few if
// games seldom get to their end.
func (s *survey) worthPlaying() int { return 4 * s.explored }

// wanted is how many more boards it would take to settle the verdict.
func (s *survey) wanted() int {
	const toCompare = 2
	switch {
	case !s.differ && (s.stuck || s.games >= 2*fewestBoards):
		return 0
	case !s.differ:
		return toCompare
	case s.games >= s.worthPlaying():
		return 0
	case s.unspread() != nil:
		return max(boardsToAccuse-len(s.boards), 0)
	}
	return max(fewestBoards-len(s.boards), 0)
}

// verdict gives errTooFew if the games do not settle it.
func (s *survey) verdict() finding {
	switch {
	case !s.differ && s.stuck && len(s.mined)+len(s.fatal) > 0:
		same := fault(fmt.Sprintf("all %d games had the same bombs", s.games))
		if len(s.boards) > 0 && s.allOnDiagonal() {
			return finding{advised{same, sameNumberTwice}, s.picture()}
		}
		return finding{advised{same, notSeeded}, s.picture()}
	case !s.differ:
		return finding{err: errTooFew}
	case len(s.boards) < fewestBoards || s.unspread() == nil:
		return finding{}
	case len(s.boards) < boardsToAccuse:
		return finding{fmt.Errorf("%s, but that is too few boards to be sure of a fault", s.unspread()), s.picture()}
	}
	return finding{s.unspread(), s.picture()}
}

// unspread says how the bombs have kept to part of the grid so far, or gives nil.
func (s *survey) unspread() error {
	if s.partial || len(s.boards) == 0 {
		return nil
	}
	on := fmt.Sprintf("on %d different boards ", len(s.boards))
	rows, cols := s.emptyLines(rowOf), s.emptyLines(columnOf)
	switch {
	case s.allOnDiagonal():
		return advised{fault(on + "every bomb was on the diagonal"), sameNumberTwice}
	case s.oneToEach(rowOf):
		return advised{fault(on + "no row ever had more than one bomb"), oneInEach}
	case s.oneToEach(columnOf):
		return advised{fault(on + "no column ever had more than one bomb"), oneInEach}
	case rows != nil || cols != nil:
		return advised{fault(on + "there was never a bomb in " + lineNames(rows, cols)), adviseOnLines(slices.Concat(rows, cols))}
	case len(s.mined) <= fewestSquares:
		return fault(fmt.Sprintf("%sthe bombs kept to only %d of the squares", on, len(s.mined)))
	}
	return nil
}

func rowOf(s board.Square) int    { return s.Row }
func columnOf(s board.Square) int { return s.Col }

func (s *survey) allOnDiagonal() bool {
	return !slices.ContainsFunc(allSquares, func(square board.Square) bool { return s.mined[square] && square.Row != square.Col })
}

func (s *survey) emptyLines(lineOf func(board.Square) int) (empty []int) {
	for line := range side {
		if !slices.ContainsFunc(allSquares, func(square board.Square) bool { return s.mined[square] && lineOf(square) == line }) {
			empty = append(empty, line)
		}
	}
	return empty
}

func (s *survey) oneToEach(lineOf func(board.Square) int) bool {
	for _, bombs := range s.boards {
		lines := map[int]bool{}
		for _, bomb := range bombs {
			lines[lineOf(bomb)] = true
		}
		if len(lines) < max(len(bombs), bombTotal) {
			return false
		}
	}
	return true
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

func adviseOnLines(lines []int) advice {
	switch {
	case slices.Min(lines) == side-1:
		return lastLeftOut
	case slices.Max(lines) == 0:
		return firstLeftOut
	}
	return ""
}

// picture shows every square that has held a bomb.
func (s *survey) picture() string {
	lines := []string{"Each * held a bomb in at least one game:", "   A B C D E F G H I J"}
	for row := range side {
		line := fmt.Sprintf("%2d", row+1)
		for col := range side {
			if s.mined[board.Square{Row: row, Col: col}] {
				line += " *"
			} else {
				line += " ."
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
