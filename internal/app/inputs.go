package app

// This file opens what --board and solve are given. Some of it has to be played through the rules.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/boardfile"
	"bombs/internal/files/textfile"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
	"bombs/internal/variant"
)

func (p program) readBoard(name string, legend boardfile.Legend, std console.Streams) (*board.Layout, error) {
	in, err := boardfile.Open(name, std.In)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if in.Shape != boardfile.StoredGame {
		layout, warnings, err := in.Board(legend, p.ReadSquare)
		if err == nil {
			std.Warn(warnings...)
		}
		return layout, err
	}
	g, err := p.readGame(in, std)
	if err != nil {
		return nil, err
	}
	if g.Layout == nil {
		return nil, fmt.Errorf("%s: this game has no board yet, because nothing has been revealed; resume it and reveal a square", textfile.Label(name))
	}
	return g.Board(), nil
}

func (p program) readGame(in *boardfile.Input, std console.Streams) (*game.Game, error) {
	loaded, err := p.Loader(std.Now).Load(in.Name, in)
	if err != nil {
		return nil, err
	}
	std.Warn(loaded.Warnings...)
	return loaded.Game, nil
}

// A question is the position that solve is asked about.
type question struct {
	boardfile.PositionFile
	name  string
	shape boardfile.Shape
	// A whole board is played from its start, and the position is where logic stops.
	start    *board.Square
	finished bool
}

func (p program) readQuestion(name string, legend boardfile.Legend, std console.Streams) (*question, error) {
	in, err := boardfile.Open(name, std.In)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	q := &question{name: textfile.Label(in.Name), shape: in.Shape}
	switch in.Shape {
	case boardfile.StoredGame:
		err = p.askOfGame(q, in, std)
	case boardfile.TathamGame:
		err = p.askOfBoard(q, in)
	case boardfile.Binary:
		err = fmt.Errorf("%s is a board, which says where the bombs are; play it with --board", q.name)
	default:
		q.PositionFile, err = in.Position(legend, coach.Possible)
	}
	return q, err
}

func (p program) askOfGame(q *question, in *boardfile.Input, std console.Streams) error {
	g, err := p.readGame(in, std)
	if err != nil {
		return err
	}
	q.Position = g.Field.Position()
	q.TotalFrom = "the game file"
	if g.Field.Status() == board.Lost {
		q.Position = g.Before().Position()
		q.Warnings = []string{q.name + ": this game is lost, so this is the position before its last move"}
	}
	return nil
}

func (p program) askOfBoard(q *question, in *boardfile.Input) error {
	layout, warnings, err := in.Board(nil, p.ReadSquare)
	if err != nil {
		return err
	}
	if layout.Start == nil {
		return fmt.Errorf("%s: this board has no start square; put its column and row, from 0, after the colon, as in 9x9:4,4,m", q.name)
	}
	kind := board.Kind{Rules: board.Modern, Size: layout.Size, Bombs: layout.Count(), First: board.FirstAny}
	field := variant.New(kind, p.NewGrid(kind.Size, kind.Bombs))
	field.Lay(layout)
	coach.Auto(field)
	q.PositionFile = boardfile.PositionFile{Position: field.Position(), TotalFrom: "the board", Warnings: warnings}
	q.start = layout.Start
	q.finished = field.Status() == board.Won
	return nil
}
