// Bombs is a minesweeper that is played at a prompt, and Blasto is a chain-reaction exercise.
//
// The assignment's game is in four files: main.go (the turn loop), prompt.go (input), grid.go (the
// rules) and display.go (output). To follow docs/flowchart.md, start at session.play.
package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"bombs/internal/autoplay"
	"bombs/internal/blasto"
	"bombs/internal/board"
	"bombs/internal/boardfile"
	"bombs/internal/cli"
	"bombs/internal/coach"
	"bombs/internal/deal"
	"bombs/internal/setup"
	"bombs/internal/store"
	"bombs/internal/words"
)

// closingMessages ends a game. Scripts depend on the exact wording.
var closingMessages = map[board.Status]string{
	board.Lost: "BOOM! You hit a bomb. GAME OVER.",
	board.Won:  "GAME OVER. WELL DONE. All bombs found.",
}

func main() {
	os.Exit(run(os.Args, cli.System()))
}

// run does what the arguments ask, and returns the exit status. The first is the program's name.
func run(args []string, std cli.Streams) int {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe")
	if name == blasto.Command.Name {
		return cli.Run(calls, append([]string{name}, args[1:]...), std)
	}
	return cli.Run(calls, args[1:], std)
}

// calls lists every way to call the program.
var calls = []cli.Command{
	playCommand, blasto.Command, resumeCommand, replayCommand, store.ScoresCommand,
	coach.SolveCommand, deal.Command, autoplay.Command(gridFor),
}

// gridFor lends the rules to autoplay.
func gridFor(kind board.Kind, layout *board.Layout) board.Game {
	grid := newGrid(kind)
	grid.lay(layout)
	return grid
}

var playCommand = cli.Command{
	Summary: "Play Bombs. With no flags it is the assignment's 10x10 game.",
	Examples: []cli.Example{
		{Purpose: "play the assignment's game"},
		{Args: "--level beginner --no-guess", Purpose: "a modern game that needs no luck"},
		{Args: "--board board.txt < moves.txt", Purpose: "run a script on a known board"},
		{Args: "blasto --example", Purpose: "run the Blasto exercise"},
	},
	Bind: bindPlay,
}

// bindPlay declares the game's flags, and returns the job that sets up a game and plays it.
func bindPlay(flags *pflag.FlagSet) cli.Job {
	var boardName, recordName string
	boardFlags := setup.Bind(flags)
	cli.Text(flags, &boardName, "board", cli.FileValue, "play exactly this layout")
	cli.Text(flags, &recordName, "record", cli.FileValue, "keep the game in this file, move by move")
	output := bindOutput(flags)
	return func(_ string, std cli.Streams) error {
		if err := cmp.Or(output.check(), cli.Exclude(flags, "board", setup.DealingFlags...)); err != nil {
			return err
		}
		record, err := firstGame(boardFlags, boardName, std)
		if err != nil {
			return err
		}
		s := newSession(std, output)
		if recordName != "" {
			if err := s.keeper.Record(record, recordName); err != nil {
				return err
			}
		}
		s.begin(newGame(record))
		return s.finish(s.play())
	}
}

// firstGame sets up the game that the flags ask for.
func firstGame(flags *setup.Flags, boardName string, std cli.Streams) (*store.Record, error) {
	kind, err := flags.Kind()
	if err != nil {
		return nil, err
	}
	if boardName != "" {
		layout, warnings, err := boardfile.OpenBoard(boardName, std.In)
		if err != nil {
			return nil, err
		}
		std.Warn(warnings...)
		kind.Size, kind.Bombs, kind.First = layout.Size, layout.Count(), board.FirstAny
		return store.NewRecord(kind, store.Given, 0, layout), nil
	}
	seed, asked := flags.Seed()
	if asked {
		return store.NewRecord(kind, store.Seeded, seed, nil), nil
	}
	return store.NewRecord(kind, store.Random, seed, nil), nil
}

// play is the turn loop: draw the screen, then take a turn or end the game. It returns when the
// player leaves or the input ends.
func (s *session) play() error {
	for !s.leaving {
		s.show()
		s.reply = reply{}
		next := s.takeTurn
		if s.game.grid.Status() != board.Playing {
			next = s.endGame
		}
		err := next()
		if bad, ok := errors.AsType[badInput](err); ok {
			s.reply = reply{text: string(bad), refused: true}
		} else if err != nil {
			return err
		}
	}
	return nil
}

// takeTurn reads one request and carries it out. The table in commands.go says which function
// does that: move for R, M and U, and exit for X.
func (s *session) takeTurn() error {
	req, err := s.readRequest()
	if err != nil || req.command == nil {
		return err
	}
	return req.command.run(s, req)
}

// move reveals, marks, unmarks or chords the squares of a request.
func (s *session) move(req request) error {
	t := s.beginTurn()
	for _, area := range req.areas {
		t.step(board.Step{Action: req.command.action, Area: area})
	}
	return s.endTurn(t, t.outcome.Refusal)
}

// exit leaves the game, if the player is sure.
func (s *session) exit(request) (err error) {
	s.leaving, err = s.confirm(quitPrompt)
	if s.mode == asJSON {
		s.show()
	}
	return err
}

// endGame follows the last screen of a game. The assignment's game waits for a key and exits; a
// modern one offers another go.
func (s *session) endGame() (err error) {
	switch grid := s.game.grid; {
	case s.mode == asJSON:
	case grid.modern():
		answer, err := s.askUntil(againPrompt, "new", "undo", "exit", "quit", "x")
		if err != nil {
			return err
		}
		if answer == "new" || answer == "undo" {
			return findCommand(answer).run(s, request{})
		}
	case grid.Status() == board.Lost:
		_, err = s.console.ReadKey(closingMessages[board.Lost] + " Press a key to exit. ")
	default:
		_, err = s.console.ReadKey(closingMessages[board.Won] + " Press a key. ")
	}
	s.leaving = true
	return err
}

// greeting is the message of a game's first screen.
func greeting(bombs int) string {
	return "There " + words.Pick(bombs, "is ", "are ") + words.Count(bombs, "bomb") + " to find. Type ? for help."
}

// finish sends the last of the output. Running out of input is an ordinary way to leave.
func (s *session) finish(err error) error {
	s.keeper.Close()
	s.console.ShowWarnings()
	if flushErr := s.console.Flush(); err == nil || err == io.EOF {
		err = flushErr
	}
	if err != nil {
		s.untold.Store(nil) // a closed pipe, in particular, ends the program without a word
	}
	return err
}
