package main

// This file is the two calls that open a recorded game, resume and replay. Both need the rules.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/cli"
	"bombs/internal/coach"
	"bombs/internal/movelog"
	"bombs/internal/store"
	"bombs/internal/words"
)

var resumeCommand = cli.Command{
	Name: "resume", TakesFile: true, Bind: bindRecorded((*session).resume),
	Summary: "Carry on with a recorded game (default: the latest unfinished).",
	Examples: []cli.Example{
		{Purpose: "carry on where you stopped"},
		{Args: "game.bombs", Purpose: "a game from save or --record"},
	},
}

var replayCommand = cli.Command{
	Name: "replay", TakesFile: true, Bind: bindRecorded((*session).replay),
	Summary: "Show a recorded game with verdicts (default: the latest).",
	Examples: []cli.Example{
		{Purpose: "step through your last game"},
		{Args: "game.bombs --json", Purpose: "each move, for a program"},
	},
}

func bindRecorded(open func(s *session, path string) error) func(*pflag.FlagSet) cli.Job {
	return func(flags *pflag.FlagSet) cli.Job {
		output := bindOutput(flags)
		return func(path string, std cli.Streams) error {
			if err := output.check(); err != nil {
				return err
			}
			s := newSession(std, output)
			if path == "" && !s.console.AtTerminal {
				return cli.WrongCall("name the game's FILE; only a person at a terminal is given the latest game")
			}
			return s.finish(open(s, path))
		}
	}
}

// latest finds the most recently played game in the state folder that is wanted, and warns of any
// on the way that cannot be opened.
func (s *session) latest(what string, wanted func(*Game) bool) (string, error) {
	home, err := store.FindHome()
	if err != nil {
		return "", err
	}
	paths, err := home.Games()
	if err != nil {
		return "", err
	}
	for _, path := range paths {
		if game, err := restoreFrom(store.Open(path, nil)); err != nil {
			s.console.Warn("Warning: skipped " + err.Error())
		} else if wanted(game) {
			return path, nil
		}
	}
	return "", errors.New("there is no " + what + " in " + string(home) + "; type bombs to start one")
}

func restoreFrom(loaded *store.Loaded, err error) (*Game, error) {
	if err != nil {
		return nil, err
	}
	return restore(loaded)
}

func (s *session) resume(path string) (err error) {
	if path == "" {
		unfinished := func(g *Game) bool { return g.grid.Status() == board.Playing && !g.Left }
		if path, err = s.latest("unfinished game", unfinished); err != nil {
			return err
		}
	}
	game, err := restoreFrom(s.keeper.Resume(path, s.std.In))
	if err != nil {
		return err
	}
	s.begin(game)
	s.score() // in case the scores could not be written when it ended
	return s.play()
}

// replay shows each move that stands, and waits for a key between them if a person is there.
func (s *session) replay(path string) (err error) {
	if path == "" {
		if path, err = s.latest("recorded game", func(*Game) bool { return true }); err != nil {
			return err
		}
	}
	game, err := restoreFrom(store.Open(path, s.std.In))
	if err != nil {
		return err
	}
	s.begin(newGame(game.Record))
	s.untold.Store(nil)
	if s.mode != asJSON {
		s.reply.text = fmt.Sprintf("Replay of %s: %s.", words.Count(game.Moves.Len(), "move"), game.Kind)
	}
	number := 0
	for move := range game.Moves.From(movelog.Place{}) {
		if stop, err := s.pause(); stop || err != nil {
			return err
		}
		number++
		s.replayMove(move, fmt.Sprintf("Move %d of %d", number, game.Moves.Len()))
	}
	if grid := s.game.grid; !grid.modern() && s.mode != asJSON {
		s.reply.text = words.Lines(s.reply.text, closingMessages[grid.Status()])
	}
	s.show()
	return nil
}

// pause shows the replay so far, and reports whether the viewer has seen enough.
func (s *session) pause() (stop bool, err error) {
	if s.show(); !s.console.Attended {
		return false, s.console.Flush()
	}
	key, err := s.console.ReadKey("Press a key for the next move, or X to exit. ")
	return strings.EqualFold(key, "x") || strings.EqualFold(key, "q"), err
}

func (s *session) replayMove(move board.Move, label string) {
	before := s.game.grid.clone()
	t := s.game.replay(s.game.grid, move)
	s.reply = reply{move: move.String()}
	s.describe(t)
	text := fmt.Sprintf("%s: %s.", label, words.Clip(move.String()))
	if t.outcome.Opened > 0 {
		judgement := coach.Judgement{Verdict: coach.Certain}
		if !move.Auto {
			judgement = coach.Judge(before.Position(), t.outcome.Chosen)
		}
		s.reply.verdict, text = judgement.Verdict, text+" "+judgement.String()
	}
	if s.mode == asSpeech {
		s.reply.spoken = text + " " + s.reply.spoken
	} else {
		s.reply.text = text
	}
}
