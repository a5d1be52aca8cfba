package main

// This file holds a game together with its player: it records each move, and answers on the
// screen, in sentences or in JSON.

import (
	"fmt"
	"sync/atomic"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/cli"
	"bombs/internal/coach"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/protocol"
	"bombs/internal/setup"
	"bombs/internal/speech"
	"bombs/internal/store"
	"bombs/internal/words"
)

// A mode is a way of answering the player.
type mode int

const (
	asScreen mode = iota
	asSpeech
	asJSON
)

// outputFlags holds the flags that play, resume and replay share.
type outputFlags struct {
	set          *pflag.FlagSet
	speech, json bool
	colour       console.ColourMode
}

func bindOutput(set *pflag.FlagSet) *outputFlags {
	f := &outputFlags{set: set}
	set.BoolVar(&f.speech, "screen-reader", false, "answer in sentences, and draw no grid")
	set.BoolVar(&f.json, "json", false, "answer in JSON, for programs")
	f.colour.Bind(set)
	return f
}

func (f *outputFlags) check() error { return cli.Exclude(f.set, "json", "screen-reader") }

// A reply is the answer to the last thing typed. The next screen shows it.
type reply struct {
	text    string
	refused bool   // the text says why nothing changed
	spoken  string // what the grid would show, for a screen reader
	page    bool   // the text matters more than the grid, if the window cannot hold both
	hint    *coach.Hint
	odds    board.Odds
	exact   *bool         // whether the odds are
	move    string        // in a replay, the move just made
	verdict coach.Verdict // and the verdict on it
}

// A session is one run of the program at the prompt, which may span several games.
type session struct {
	std     cli.Streams
	mode    mode
	console *console.Console
	keeper  *store.Keeper

	game    *Game
	reply   reply
	focus   board.Square // the square to keep in view
	leaving bool
	untold  atomic.Pointer[string] // the line that gives a random seed; a signal may print it
}

func newSession(std cli.Streams, flags *outputFlags) *session {
	s := &session{std: std}
	if flags.json {
		s.mode = asJSON
	} else if flags.speech {
		s.mode = asSpeech
	}
	std.Guard.Defer(s.tellSeed) // deferred first, so that it runs once the terminal is restored
	s.console = console.Open(std, console.Options{Colour: flags.colour, Bare: flags.json, Plain: flags.speech, Words: commandWords()})
	s.keeper = store.NewKeeper(s.console.Attended, s.console.Warn)
	return s
}

// begin makes game the current game.
func (s *session) begin(game *Game) {
	s.game, s.reply = game, reply{}
	s.refocus()
	if game.Source == store.Random {
		s.untold.Store(new(setup.SeedLine(game.Seed) + "\n"))
	}
	if s.mode != asJSON && game.grid.Status() == board.Playing {
		s.reply.text = greeting(game.Kind.Bombs)
	}
	if s.mode == asSpeech {
		s.reply.spoken = title + ". " + speech.Board(game.Kind.Size)
		if game.grid.moved {
			s.reply.spoken += " " + speech.Progress(game.grid.Position())
		}
	}
}

func (s *session) refocus() { s.focus = s.game.grid.last }

// tellSeed comes only when the player leaves a game, because its seed gives its bombs away.
func (s *session) tellSeed() {
	if line := s.untold.Swap(nil); line != nil {
		s.console.Tell(*line)
	}
}

func (s *session) beginTurn() *turn {
	return &turn{Grid: s.game.grid, deal: func(first board.Square) (*board.Layout, error) {
		return deal.WithBar(s.game.Kind, s.game.Seed, first, s.std)
	}}
}

// endTurn logs and records a turn before it is answered, so that no answered move can be lost.
// The note says what the grid does not.
func (s *session) endTurn(t *turn, note string) error {
	if t.err != nil {
		return t.err
	}
	if t.outcome.Changes() == 0 {
		return badInput(note)
	}
	s.game.commit(t)
	place := s.score()
	s.keeper.Moved(s.game.Record, t.move, t.dealt != nil)
	s.describe(t)
	s.reply.text = note
	if t.Status() != board.Playing {
		s.reply.text = s.postMortem(t, place)
	}
	return nil
}

// describe prepares to show a turn: its place on the grid, or its outcome in words.
func (s *session) describe(t *turn) {
	if s.refocus(); s.mode == asSpeech {
		s.reply.spoken = speech.Outcome(t.Position(), t.marks, &t.outcome)
	}
}

// score counts the game if it has ended, and returns its place among the best times, or 0.
func (s *session) score() int {
	if status := s.game.grid.Status(); status != board.Playing {
		return s.keeper.Score(s.game.Record, status == board.Won)
	}
	return 0
}

// postMortem is the line above a modern game's closing message. A transcript gets no clock reading.
func (s *session) postMortem(t *turn, place int) string {
	switch {
	case !t.modern():
		return ""
	case t.exploded:
		return coach.Judge(s.game.before().Position(), t.outcome.Chosen).OnLoss()
	case !s.console.Attended:
		return ""
	}
	elapsed, threeBV := s.game.Moves.Elapsed(), s.game.threeBV()
	text := fmt.Sprintf("Time %.2f s, 3BV %d, 3BV/s %s.", elapsed.Seconds(), threeBV, store.Pace(threeBV, elapsed))
	if place > 0 {
		text += fmt.Sprintf(" That is number %d among your best times.", place)
	}
	return text
}

// show answers the player, in the form that the flags asked for.
func (s *session) show() {
	switch message := s.message(); s.mode {
	case asJSON:
		s.showJSON(message)
	case asSpeech:
		s.console.WriteString(s.console.Window().Lines(words.Lines(s.reply.spoken, message)))
	default:
		s.console.Clear()
		p := picture{
			grid: s.game.grid, message: message, hint: s.reply.hint, odds: s.reply.odds,
			focus: s.focus, palette: s.console.Palette, window: s.console.Window(),
		}
		if s.reply.page && p.visiblePart().Size().Rows < min(s.game.Kind.Size.Rows, p.window.Height/2) {
			s.console.WriteString(p.window.Lines(words.Lines(message, "Press Enter to see the grid again.")))
		} else {
			p.draw(s.console)
		}
	}
}

// message is the reply, and whatever the state of the game adds to it. The assignment's closing
// messages are prompts, so endGame prints those.
func (s *session) message() string {
	grid, extra := s.game.grid, ""
	if grid.overmarked() {
		extra = "No square is blank, but at least one mark is not on a bomb."
	} else if grid.modern() || s.mode == asJSON {
		extra = closingMessages[grid.Status()]
	}
	return words.Lines(s.reply.text, extra)
}

func (s *session) showJSON(message string) {
	grid, r := s.game.grid, s.reply
	state := protocol.State{
		Status: grid.Status(), Marks: grid.marks, Message: message,
		Hint: r.hint, Odds: r.odds, Exact: r.exact, Move: r.move, Verdict: r.verdict,
	}
	if r.refused {
		state.Error = r.text
	}
	if s.leaving {
		state.Status = board.Quit
	} else if state.Status != board.Playing {
		if state.ThreeBV = new(s.game.threeBV()); s.game.Source != store.Given {
			state.Seed = &s.game.Seed
		}
	}
	state.Write(s.console, grid.Position()) // the console reports a failure to write
}
