package store

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/game"
	"bombs/internal/words"
)

// A Loader reads game files. It checks each one by playing its moves.
type Loader struct {
	NewGrid    board.GridMaker
	ReadSquare board.SquareReader
	Now        game.Clock
}

// A Loaded is a game that has been read from a file.
type Loaded struct {
	*game.Game
	Warnings   []string // about anything that was dropped
	appendable bool     // moves can be added to the file as it is
}

// Open reads the named game file, or standard input, and leaves it as it is.
func (l Loader) Open(name string, stdin io.Reader) (*Loaded, error) {
	in, err := textfile.Open(name, stdin)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return l.Load(name, in)
}

// Load reads a game file that is already open. A last move with no line end is dropped if it loses or
// is refused, because its E1 might be an E10 that was cut short.
func (l Loader) Load(name string, in io.Reader) (*Loaded, error) {
	p, err := l.parse(name, in)
	if err != nil {
		return nil, err
	}
	for {
		g, played, err := game.Restore(p.Record, l.NewGrid(p.Kind.Size, p.Kind.Bombs), l.Now)
		lastIsBad := err != nil && played == p.Moves.Len()-1 || err == nil && g.Field.Status() == board.Lost
		switch {
		case p.lastMoveOpen && lastIsBad:
			p.Moves.Pop()
			p.lastMoveOpen = false
			p.dropUnfinished()
		case err != nil:
			return nil, p.in.FailAt(int(p.moveLines[played]), damage(err.Error()))
		default:
			return &Loaded{g, p.in.Warnings, p.in.appendable()}, nil
		}
	}
}

// A parser reads the lines of a game file into a record, which no rules have checked yet.
type parser struct {
	*game.Record
	in           lines
	readSquare   board.SquareReader
	moveLines    []int32 // the line of each move that stands
	dealtAt      int     // the number of moves that came before the layout
	lastMoveOpen bool    // the last move had no line end
}

func (l Loader) parse(name string, in io.Reader) (*parser, error) {
	p := &parser{Record: new(game.Record), readSquare: l.ReadSquare, in: lines{File: textfile.NewFile(name, in)}}
	if err := p.readHeader(); err != nil {
		return nil, err
	}
	for {
		line, err := p.in.next()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		err = p.take(line)
		if err == io.EOF || err != nil && p.in.open {
			p.dropUnfinished()
		} else if err != nil {
			return nil, err
		}
	}
	if p.awaitsReveal() {
		p.dropUnfinished()
	}
	return p, nil
}

// dropUnfinished gives up the last line, and a layout that it leaves without the move that dealt it.
func (p *parser) dropUnfinished() {
	p.in.drop()
	if p.awaitsReveal() {
		p.Layout = nil
	}
}

func (p *parser) readHeader() error {
	if err := p.in.checkFormat(gameFormat); err != nil {
		return err
	}
	err := p.field("id", func(text string) bool {
		p.ID = text
		return idPattern.MatchString(text)
	})
	if err == nil {
		err = p.field("kind", func(text string) (ok bool) {
			p.Kind, ok = parseKind(text)
			return ok
		})
	}
	if err == nil {
		err = p.field("source", p.takeSource)
	}
	if err == nil && p.Source == game.Given {
		err = p.field("layout", p.takeLayout)
	}
	p.Moves = game.NewLog(p.Kind.Size)
	return err
}

func (p *parser) field(name string, take func(string) bool) error {
	line, err := p.in.next()
	if err != nil && err != io.EOF {
		return err
	}
	if text, found := strings.CutPrefix(line, name+" "); !found || !take(text) {
		return p.in.damaged("a good " + name + " line should be here")
	}
	return nil
}

func (p *parser) takeSource(text string) bool {
	source, number, _ := strings.Cut(text, " ")
	seed, err := strconv.ParseUint(number, 10, 64)
	p.Source = game.Source(source)
	p.Seed = seed
	return err == nil && slices.Contains([]game.Source{game.Random, game.Seeded, game.Given}, p.Source)
}

func (p *parser) takeLayout(text string) bool {
	cells, startName, hasStart := strings.Cut(text, " ")
	rows := strings.Split(cells, "/")
	badRow := func(row string) bool { return len(row) != p.Kind.Size.Cols || strings.Trim(row, ".*") != "" }
	if len(rows) != p.Kind.Size.Rows || slices.ContainsFunc(rows, badRow) || strings.Count(cells, "*") != p.Kind.Bombs {
		return false
	}
	p.Layout = board.LayoutOf(rows)
	if !hasStart {
		return true
	}
	start, err := p.readSquare.One(startName, p.Kind.Size)
	return p.Source == game.Given && err == nil && p.Layout.SetStart(start) == nil
}

// awaitsReveal reports whether a dealt layout stands without the move that dealt it.
func (p *parser) awaitsReveal() bool {
	return p.Source != game.Given && p.Layout != nil && p.Moves.Len() == p.dealtAt
}

func (p *parser) take(line string) error {
	if text, found := strings.CutPrefix(line, "layout "); found {
		dealt := p.Layout != nil
		if !dealt {
			p.dealtAt = p.Moves.Len()
		}
		if dealt || !p.takeLayout(text) {
			return p.in.damaged("the layout does not fit the game")
		}
		return nil
	}
	event := game.Event(line)
	if event != game.Undo && event != game.Unranked && event != game.Left {
		return p.takeMove(line)
	}
	if p.awaitsReveal() || event == game.Undo && p.Moves.Len() == 0 {
		return p.in.damaged(line + " cannot come here")
	}
	p.Note(event)
	p.moveLines = p.moveLines[:p.Moves.Len()]
	if p.awaitsReveal() {
		p.Layout = nil
	}
	return nil
}

// takeMove reads the move that starts on line. If the file ends within it, the error is io.EOF.
func (p *parser) takeMove(line string) (err error) {
	first := p.in.Number()
	seconds, rest, _ := strings.Cut(line, " ")
	var move board.Move
	var timed bool
	move.At, timed = parseSeconds(seconds)
	if !timed || move.At < p.Moves.Elapsed() {
		return p.in.damaged(words.Quote(seconds) + " is not the time of a move")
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
			areas, err := p.readSquare.Areas(word, p.Kind.Size)
			if err != nil || len(areas) != 1 || action < 0 || len(move.Steps) > 2*p.Kind.Size.Squares() {
				return p.in.damaged(words.Quote(word) + " is not part of a move")
			}
			move.Steps = append(move.Steps, board.Step{Action: board.Action(action), Area: areas[0]})
		}
		if more {
			if rest, err = p.in.next(); err != nil {
				return err
			}
		}
	}
	if len(move.Steps) == 0 || reveals(move) && p.Layout == nil || !reveals(move) && p.awaitsReveal() {
		return p.in.damaged("this move cannot come here")
	}
	p.Add(move)
	p.moveLines = append(p.moveLines, int32(first))
	p.lastMoveOpen = p.in.open
	return nil
}
