package app

// This file is the three calls that open a session: the game itself, resume and replay.

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/boardfile"
	"bombs/internal/game"
	"bombs/internal/session"
)

func (p program) play() Command {
	return Command{
		Summary: fmt.Sprintf("Play Bombs. With no flags it is the assignment's %s game.", p.Size),
		Examples: []Example{
			{Purpose: "play the assignment's game"},
			{Args: "--level beginner --no-guess", Purpose: "a modern game that needs no luck"},
			{Args: "--board board.txt < moves.txt", Purpose: "run a script on a known board"},
			{Args: "blasto --example", Purpose: "run the Blasto exercise"},
		},
		Bind: p.bindPlay,
	}
}

func (p program) bindPlay(flags *pflag.FlagSet) Job {
	var boardName, recordName string
	var legend boardfile.Legend
	boards := bindBoard(flags, p.Kind())
	textFlag(flags, &boardName, "board", FileValue, "play exactly this layout")
	legendFlag(flags, &legend, boardfile.BoardRoles, "what its symbols mean, as 'bomb=x empty=space'")
	textFlag(flags, &recordName, "record", FileValue, "keep the game in this file, move by move")
	output := bindOutput(flags).withScript()
	numberFlag(flags, &output.script.Games, "games", 1, math.MaxInt32, "with --json, play this many one after another")
	return func(_ string, std console.Streams) error {
		if flags.Changed("games") && !output.json {
			return wrongCall("--games is for programs; add --json")
		}
		if err := cmp.Or(output.check(), exclude(flags, "board", dealingFlags...), exclude(flags, "games", "record")); err != nil {
			return err
		}
		if legend != nil && boardName == "" {
			return wrongCall("--legend describes a board file; add --board FILE")
		}
		record, err := p.firstGame(boards, boardName, legend, std)
		if err != nil {
			return err
		}
		return blameCall(session.Begin(p.Assignment, std, output.options(), record, recordName))
	}
}

// firstGame sets up the game that the flags ask for.
func (p program) firstGame(flags *boardFlags, boardName string, legend boardfile.Legend, std console.Streams) (*game.Record, error) {
	kind, err := flags.kind()
	if err != nil {
		return nil, err
	}
	if boardName == "" {
		seed, asked := flags.chooseSeed()
		if asked {
			return game.NewRecord(kind, game.Seeded, seed, nil), nil
		}
		return game.NewRecord(kind, game.Random, seed, nil), nil
	}
	layout, err := p.readBoard(boardName, legend, std)
	if err != nil {
		return nil, err
	}
	kind.Size = layout.Size
	kind.Bombs = layout.Count()
	kind.First = board.FirstAny
	return game.NewRecord(kind, game.Given, 0, layout), nil
}

func (p program) resume() Command {
	return Command{
		Name:      "resume",
		Summary:   "Carry on with a recorded game (default: the latest unfinished).",
		TakesFile: true,
		Examples: []Example{
			{Purpose: "carry on where you stopped"},
			{Args: "game.bombs", Purpose: "a game from save or --record"},
		},
		Bind: func(flags *pflag.FlagSet) Job { return p.openRecorded(bindOutput(flags).withScript(), session.Resume) },
	}
}

func (p program) replay() Command {
	return Command{
		Name:      "replay",
		Summary:   "Show a recorded game with verdicts (default: the latest).",
		TakesFile: true,
		Examples: []Example{
			{Purpose: "review your last game, and play on"},
			{Args: "game.bombs --json", Purpose: "each move, for a program"},
		},
		Bind: func(flags *pflag.FlagSet) Job {
			output := bindOutput(flags)
			flags.BoolVar(&output.summary, "summary", false, "print only the verdicts, the mistakes and the luck")
			return p.openRecorded(output, session.Replay)
		},
	}
}

type opener func(assignment session.Assignment, std console.Streams, options session.Options, path string) error

func (p program) openRecorded(output *outputFlags, open opener) Job {
	return func(path string, std console.Streams) error {
		if err := output.check(); err != nil {
			return err
		}
		return blameCall(open(p.Assignment, std, output.options(), path))
	}
}

// blameCall makes a wrong call of what a session can tell only once it has looked at the terminal.
func blameCall(err error) error {
	if errors.Is(err, session.ErrNoFile) || errors.Is(err, session.ErrLastAtTerminal) {
		return wrongCall(err.Error())
	}
	return err
}

// outputFlags holds the flags that choose the form of a session's answers.
type outputFlags struct {
	set            *pflag.FlagSet
	speech, json   bool
	quick, summary bool
	colour         console.ColourMode
	script         session.Script
}

func bindOutput(set *pflag.FlagSet) *outputFlags {
	f := &outputFlags{set: set}
	set.BoolVar(&f.quick, "quick", false, "type bare squares, or use arrow keys and the mouse")
	set.BoolVar(&f.speech, "screen-reader", false, "answer in sentences, and draw no grid")
	set.BoolVar(&f.json, "json", false, "answer in JSON, for programs")
	colourFlag(set, &f.colour)
	return f
}

// withScript adds the flags for a script that plays.
func (f *outputFlags) withScript() *outputFlags {
	endings := []board.Status{board.Won, board.Lost, board.Quit, board.Playing}
	choiceFlag(f.set, &f.script.Expect, "expect", endings, "exit with 3 after any other ending")
	f.set.BoolVar(&f.script.Strict, "strict", false, "exit with 3 at a line that is refused or left over")
	f.set.BoolVar(&f.script.Last, "last", false, "print only the final screen")
	return f
}

func (f *outputFlags) check() error { return exclude(f.set, "json", "screen-reader") }

func (f *outputFlags) options() session.Options {
	options := session.Options{Colour: f.colour, Quick: f.quick, Summary: f.summary, Script: f.script}
	if f.json {
		options.Form = console.JSON
	} else if f.speech {
		options.Form = console.Speech
	}
	return options
}
