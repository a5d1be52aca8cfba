package store

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/boardfile"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// A Loaded is a record as it was read from a file. It is well formed, but no rules have checked it.
type Loaded struct {
	*Record
	in         lines
	readSquare board.SquareReader
	moveLines  []int32 // the line of each move that stands
	dealtAt    int     // the number of moves that came before the layout
	inDoubt    bool
}

// Damaged reports that the rules refuse a move, counted from 0.
func (l *Loaded) Damaged(move int, cause string) error {
	return l.in.FailAt(int(l.moveLines[move]), damage(cause))
}

// Warnings tells of anything that was dropped.
func (l *Loaded) Warnings() []string { return l.in.Warnings }

// InDoubt reports whether the last move had no line end, so that its E1 might be a cut E10.
func (l *Loaded) InDoubt() bool { return l.inDoubt }

// DropLastMove gives up a move that is in doubt.
func (l *Loaded) DropLastMove() {
	l.Moves.pop()
	l.inDoubt = false
	l.dropUnfinished()
}

// dropUnfinished gives up the last line, and a layout that it leaves without the move that dealt it.
func (l *Loaded) dropUnfinished() {
	l.in.drop()
	if l.awaitsReveal() {
		l.Layout = nil
	}
}

// Open reads the named game file, or standard input, and leaves it as it is.
func Open(name string, stdin io.Reader, readSquare board.SquareReader) (*Loaded, error) {
	in, err := textfile.Open(name, stdin)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return Load(name, in, readSquare)
}

// Load reads a game file that is already open.
func Load(name string, in io.Reader, readSquare board.SquareReader) (*Loaded, error) {
	l := &Loaded{Record: new(Record), readSquare: readSquare, in: lines{File: textfile.NewFile(name, in)}}
	if err := l.readHeader(); err != nil {
		return nil, err
	}
	for {
		line, err := l.in.next()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		err = l.take(line)
		if err == io.EOF || err != nil && l.in.open {
			l.dropUnfinished()
		} else if err != nil {
			return nil, err
		}
	}
	if l.awaitsReveal() {
		l.dropUnfinished()
	}
	return l, nil
}

func (l *Loaded) readHeader() error {
	if err := l.in.checkFormat(gameFormat); err != nil {
		return err
	}
	err := l.field("id", func(text string) bool {
		l.ID = text
		return idPattern.MatchString(text)
	})
	if err == nil {
		err = l.field("kind", func(text string) (ok bool) {
			l.Kind, ok = parseKind(text)
			return ok
		})
	}
	if err == nil {
		err = l.field("source", l.takeSource)
	}
	if err == nil && l.Source == Given {
		err = l.field("layout", l.takeLayout)
	}
	l.Moves = newLog(l.Kind.Size)
	return err
}

func (l *Loaded) field(name string, take func(string) bool) error {
	line, err := l.in.next()
	if err != nil && err != io.EOF {
		return err
	}
	if text, found := strings.CutPrefix(line, name+" "); !found || !take(text) {
		return l.in.damaged("a good " + name + " line should be here")
	}
	return nil
}

func (l *Loaded) takeSource(text string) bool {
	source, number, _ := strings.Cut(text, " ")
	seed, err := strconv.ParseUint(number, 10, 64)
	l.Source = Source(source)
	l.Seed = seed
	return err == nil && slices.Contains([]Source{Random, Seeded, Given}, l.Source)
}

func (l *Loaded) takeLayout(text string) bool {
	cells, startName, hasStart := strings.Cut(text, " ")
	rows := strings.Split(cells, "/")
	badRow := func(row string) bool { return len(row) != l.Kind.Size.Cols || strings.Trim(row, ".*") != "" }
	if len(rows) != l.Kind.Size.Rows || slices.ContainsFunc(rows, badRow) || strings.Count(cells, "*") != l.Kind.Bombs {
		return false
	}
	l.Layout = boardfile.FromRows(rows)
	if !hasStart {
		return true
	}
	start, err := l.readSquare.One(startName, l.Kind.Size)
	return l.Source == Given && err == nil && boardfile.SetStart(l.Layout, start) == nil
}

// awaitsReveal reports whether a dealt layout stands without the move that dealt it.
func (l *Loaded) awaitsReveal() bool {
	return l.Source != Given && l.Layout != nil && l.Moves.Len() == l.dealtAt
}

func (l *Loaded) take(line string) error {
	if text, found := strings.CutPrefix(line, "layout "); found {
		dealt := l.Layout != nil
		if !dealt {
			l.dealtAt = l.Moves.Len()
		}
		if dealt || !l.takeLayout(text) {
			return l.in.damaged("the layout does not fit the game")
		}
		return nil
	}
	event := Event(line)
	if event != Undo && event != Unranked && event != Left {
		return l.takeMove(line)
	}
	if l.awaitsReveal() || event == Undo && l.Moves.Len() == 0 {
		return l.in.damaged(line + " cannot come here")
	}
	l.Note(event)
	l.moveLines = l.moveLines[:l.Moves.Len()]
	if l.awaitsReveal() {
		l.Layout = nil
	}
	return nil
}

// takeMove reads the move that starts on line. If the file ends within it, the error is io.EOF.
func (l *Loaded) takeMove(line string) (err error) {
	first := l.in.Number()
	seconds, rest, _ := strings.Cut(line, " ")
	var move board.Move
	var timed bool
	move.At, timed = parseSeconds(seconds)
	if !timed || move.At < l.Moves.Elapsed() {
		return l.in.damaged(words.Quote(seconds) + " is not the time of a move")
	}
	rest, move.Auto = strings.CutPrefix(rest, "auto ")
	action := -1
	for more := true; more; {
		rest, more = strings.CutSuffix(rest, " "+goesOn)
		for word := range strings.SplitSeq(rest, " ") {
			if named := slices.Index(board.ActionNames, word); named >= 0 {
				action = named
				continue
			}
			areas, err := l.readSquare.Areas(word, l.Kind.Size)
			if err != nil || len(areas) != 1 || action < 0 || len(move.Steps) > 2*l.Kind.Size.Squares() {
				return l.in.damaged(words.Quote(word) + " is not part of a move")
			}
			move.Steps = append(move.Steps, board.Step{Action: board.Action(action), Area: areas[0]})
		}
		if more {
			if rest, err = l.in.next(); err != nil {
				return err
			}
		}
	}
	if len(move.Steps) == 0 || reveals(move) && l.Layout == nil || !reveals(move) && l.awaitsReveal() {
		return l.in.damaged("this move cannot come here")
	}
	l.Add(move)
	l.moveLines = append(l.moveLines, int32(first))
	l.inDoubt = l.in.open
	return nil
}
