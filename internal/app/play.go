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
	textFlag(flags, &boardName, "board", fileValue, "play exactly this layout")
	legendFlag(flags, &legend, boardfile.BoardRoles, "what its symbols mean, as 'bomb=x empty=space'")
	textFlag(flags, &recordName, "record", fileValue, "keep the game in this file, move by move")
	options := bindOutput(flags)
	bindScript(flags, options)
	numberFlag(flags, &options.Script.Games, "games", 1, math.MaxInt32, "with --json, play this many one after another")
	return func(_ string, std console.Streams) error {
		if asJSON, _ := flags.GetBool("json"); flags.Changed("games") && !asJSON {
			return wrongCall("--games is for programs; add --json")
		}
		if err := cmp.Or(exclude(flags, "json", "screen-reader"), exclude(flags, "board", dealingFlags...), exclude(flags, "games", "record")); err != nil {
			return err
		}
		if legend != nil && boardName == "" {
			return wrongCall("--legend describes a board file; add --board FILE")
		}
		record, err := p.firstGame(boards, boardName, legend, std)
		if err != nil {
			return err
		}
		begin := func(s *session.Session, path string) error { return s.Begin(record, path) }
		return p.inSession(flags, options, begin)(recordName, std)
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
		Name:     "resume",
		Summary:  "Carry on with a recorded game (default: the latest unfinished).",
		Operands: oneFile,
		Examples: []Example{
			{Purpose: "carry on where you stopped"},
			{Args: "game.bombs", Purpose: "a game from save or --record"},
		},
		Bind: func(flags *pflag.FlagSet) Job {
			options := bindOutput(flags)
			bindScript(flags, options)
			return p.inSession(flags, options, (*session.Session).Resume)
		},
	}
}

func (p program) replay() Command {
	return Command{
		Name:     "replay",
		Summary:  "Show a recorded game with verdicts (default: the latest).",
		Operands: oneFile,
		Examples: []Example{
			{Purpose: "review your last game, and play on"},
			{Args: "game.bombs --json", Purpose: "each move, for a program"},
		},
		Bind: func(flags *pflag.FlagSet) Job {
			options := bindOutput(flags)
			summary := flags.Bool("summary", false, "print only the verdicts, the mistakes and the luck")
			return p.inSession(flags, options, func(s *session.Session, path string) error { return s.Replay(path, *summary) })
		},
	}
}

// inSession makes a job that opens a session, and has it do something with the file.
func (p program) inSession(flags *pflag.FlagSet, options *session.Options, do func(*session.Session, string) error) Job {
	return func(path string, std console.Streams) error {
		if err := exclude(flags, "json", "screen-reader"); err != nil {
			return err
		}
		if on, _ := flags.GetBool("json"); on {
			options.Form = console.JSON
		} else if on, _ := flags.GetBool("screen-reader"); on {
			options.Form = console.Speech
		}
		options.FormChosen = flags.Changed("screen-reader")
		s := session.Open(p.Assignment, std, *options)
		err := s.Finish(do(s, path))
		// A session can tell that these calls are wrong only once it has looked at the terminal.
		if errors.Is(err, session.ErrNoFile) || errors.Is(err, session.ErrLastAtTerminal) {
			return wrongCall(err.Error())
		}
		return err
	}
}

// bindOutput declares the flags that choose the form of a session's answers.
func bindOutput(flags *pflag.FlagSet) *session.Options {
	options := new(session.Options)
	flags.BoolVar(&options.Quick, "quick", false, "type bare squares, or use arrow keys and the mouse")
	flags.Bool("screen-reader", false, "answer in sentences, and draw no grid")
	flags.Bool("json", false, "answer in JSON, for programs")
	colourFlag(flags, &options.Colour)
	return options
}

// bindScript declares the flags for a script that plays.
func bindScript(flags *pflag.FlagSet, options *session.Options) {
	endings := []board.Status{board.Won, board.Lost, board.Quit, board.Playing}
	choiceFlag(flags, &options.Script.Expect, "expect", endings, "exit with 3 after any other ending")
	flags.BoolVar(&options.Script.Strict, "strict", false, "exit with 3 at a line that is refused or left over")
	flags.BoolVar(&options.LastOnly, "last", false, "print only the final screen")
}
