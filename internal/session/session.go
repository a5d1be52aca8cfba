// Package session is all that surrounds the assignment's turn loop: the other commands, undo,
// recording and replay, and answers on a screen, in sentences or in JSON.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/files/store"
	"bombs/internal/files/textfile"
	"bombs/internal/game"
	"bombs/internal/screen"
	"bombs/internal/words"
)

// An Assignment is what package main lends to the rest of the program, which has no copy of any of it.
type Assignment struct {
	Size  board.Size
	Bombs int

	Play           func(*Session)
	Prompt         string // the turn loop's, which a screen must leave room for
	ClosingMessage func(board.Status) string

	ReadLine   console.LineReader
	ReadSquare board.SquareReader
	Confirm    func(s *Session, question string) bool

	NewGrid    board.GridMaker
	PlaceBombs board.Placer

	ClearScreen func(out io.Writer, atTerminal bool)
	DrawScreen  screen.Drawer
	DrawGrid    screen.Drawer
}

// Kind is the game that is played when no flag asks for another.
func (a Assignment) Kind() board.Kind {
	return board.Kind{Rules: board.Classic, Size: a.Size, Bombs: a.Bombs, First: board.FirstAny}
}

// Options says how a session talks to its player.
type Options struct {
	Form    Form
	Colour  console.ColourMode
	Quick   bool // a line may be bare squares, and a terminal has a pointer
	Summary bool // a replay is only its summary
	Script  Script
}

// A Session is one run of the program at the prompt, which may span several games. Its exported
// methods are all that the turn loop needs.
type Session struct {
	lent    Assignment
	std     console.Streams
	form    Form
	script  Script
	quick   bool
	console *console.Console
	keeper  *store.Keeper

	game         *game.Game
	reply, shown reply  // the next, and the last
	heldBack     string // the rest of the last, if it did not fit
	prompt       string // that will follow the next screen
	pointer      board.Square
	drawn        drawing
	focus        board.Square           // the square to keep in view
	untold       atomic.Pointer[string] // the line that gives a random seed; a signal may print it

	asked   string // the last further question of this turn
	played  int    // games, this one included
	unmet   error  // the first ending that was not the expected one
	quit    bool   // the player left a game that was not over
	leaving bool
	err     error // why, if it was not the player's choice
}

func open(lent Assignment, std console.Streams, options Options) *Session {
	s := &Session{lent: lent, std: std, form: options.Form, script: options.Script, quick: options.Quick}
	s.prompt = s.turnPrompt()
	std.Guard.Defer(s.tellSeed) // deferred first, so that it runs once the terminal is restored
	s.console = console.Open(std, console.Options{
		Manner:   options.Form.manner(),
		Colour:   options.Colour,
		Mouse:    options.Quick,
		LastOnly: options.Script.Last,
		Words:    commandWords(),
		ReadLine: lent.ReadLine,
	})
	s.keeper = &store.Keeper{UseHome: s.console.Attended, ReadSquare: lent.ReadSquare, Finished: s.finished, Warn: s.console.Warn}
	return s
}

// Start plays a new game. If path is not "", the game is recorded there.
func Start(lent Assignment, std console.Streams, options Options, record *store.Record, path string) error {
	s := open(lent, std, options)
	if path != "" {
		if err := s.keeper.Record(record, path); err != nil {
			return err
		}
	}
	s.begin(s.newGame(record))
	s.run()
	return s.finish()
}

// run goes round the turn loop again whenever an ending leads to new or undo.
func (s *Session) run() {
	if s.script.Last && s.console.AtTerminal {
		s.stop(ErrLastAtTerminal)
	}
	for !s.leaving {
		s.lent.Play(s)
	}
	s.checkScript()
}

func (s *Session) newGame(record *store.Record) *game.Game {
	return game.New(record, s.lent.NewGrid, s.std.Now)
}

// begin makes g the current game.
func (s *Session) begin(g *game.Game) {
	s.game = g
	s.played++
	s.drawn = drawing{}
	s.follow()
	s.reply = reply{opening: true}
	if g.Field.Status() == board.Playing {
		bombs := g.Kind.Bombs
		s.reply.text = "There " + words.Pick(bombs, "is ", "are ") + words.Count(bombs, "bomb") + " to find. Type ? for help."
	}
	if g.Source == store.Random {
		s.untold.Store(new(deal.SeedLine(g.Seed) + "\n"))
	}
}

// tellSeed comes only when the player leaves a game, because its seed gives its bombs away.
func (s *Session) tellSeed() {
	if line := s.untold.Swap(nil); line != nil {
		s.console.Tell(*line)
	}
}

// stop ends the session if there is an error.
func (s *Session) stop(err error) {
	if err != nil && s.err == nil {
		s.leaving = true
		s.err = err
	}
}

// finish sends the last of the output. Running out of input is an ordinary way to leave.
func (s *Session) finish() error {
	s.keeper.Close()
	s.console.ShowWarnings()
	err := s.console.Finish()
	if s.err != nil && s.err != io.EOF {
		err = s.err
	}
	if _, unmet := err.(Unmet); err != nil && !unmet {
		s.untold.Store(nil) // a closed pipe, in particular, ends the program without a word
	}
	return cmp.Or(err, s.unmet)
}

// Status says how the game stands. It is Quit once the player has left or the input has ended.
func (s *Session) Status() board.Status {
	if s.leaving {
		return board.Quit
	}
	return s.game.Field.Status()
}

// Size is the size of the grid.
func (s *Session) Size() board.Size { return s.game.Kind.Size }

// Show answers the player's last line, or says why it was refused if there is a problem.
func (s *Session) Show(problem error) {
	s.refuse(problem)
	s.answer()
}

// refuse makes the problem the reply, if there is one.
func (s *Session) refuse(problem error) {
	if problem == nil {
		return
	}
	s.reply = reply{text: problem.Error(), refused: true}
	if _, asItIs := problem.(phrase); !asItIs {
		s.reply.text = words.Sentence(s.reply.text)
	}
}

// AskMore asks a further question. A program gives whole commands, so it is never asked, and is
// taken to have given the assumed answer.
func (s *Session) AskMore(prompt, assumed string) (string, error) {
	if s.form.manner() == console.Bare {
		return assumed, nil
	}
	if prompt == s.asked { // the last answer was not taken
		s.rejectLine("The answer must be Y or N.")
	}
	s.asked = prompt
	return s.read(prompt)
}

func (s *Session) turnPrompt() string {
	if s.quick {
		return screen.ShortPrompt
	}
	return s.lent.Prompt
}

// Ask reads the line that starts a turn.
func (s *Session) Ask(prompt string) (string, error) {
	if s.quick && !s.leaving {
		return s.askQuickly()
	}
	return s.read(prompt)
}

func (s *Session) read(prompt string) (string, error) {
	if s.leaving {
		return "", s.err
	}
	line, err := s.console.ReadLine(prompt)
	if err != nil {
		return "", s.failedToRead(err)
	}
	s.turnPage(line)
	return line, nil
}

// failedToRead ends the session, unless the error only refuses a line that is too long or is not text.
func (s *Session) failedToRead(err error) error {
	if _, bad := errors.AsType[*textfile.BadLine](err); !bad {
		s.stop(err)
	}
	return err
}

// Play makes one move of a square and of any more squares or rectangles that follow it.
func (s *Session) Play(action board.Action, square board.Square, more string) error {
	areas, err := s.lent.ReadSquare.AreasFrom(square, more, s.Size())
	if err != nil {
		return err
	}
	field := s.game.Field
	var named []board.Square
	for _, area := range areas {
		if action == board.Reveal && !area.Block && !field.At(area.From).Revealed() {
			named = append(named, area.From)
		}
	}
	t := s.beginTurn()
	for _, area := range areas {
		openedByThisLine := !area.Block && field.At(area.From).Revealed() && slices.Contains(named, area.From)
		if !openedByThisLine || s.isPlain() {
			t.Step(board.Step{Action: action, Area: area})
		}
	}
	s.reply.named = named
	return s.endTurn(t, t.Outcome.Refusal)
}

// Extra carries out a command that is not the assignment's, or says why it cannot.
func (s *Session) Extra(option, rest string) error {
	c := findCommand(option)
	switch {
	case c == nil || c.run == nil:
		return fmt.Errorf("%s is not an option. %s", words.Quote(option), s.suggestion(option))
	case c.takes == nothing && rest != "":
		return alone(c.name())
	}
	return c.run(s, rest)
}

// Quit leaves the game.
func (s *Session) Quit() {
	s.quit = true
	s.leaving = true
	if s.form.manner() == console.Bare { // every command of a program gets an answer
		s.answer()
	}
}

// End shows the last screen of a game. The assignment's game then waits for a key at the given
// prompt, and a modern one offers another go.
func (s *Session) End(prompt string) {
	s.answer()
	switch {
	case s.played < s.script.Games:
		s.checkEnding()
		s.stop(s.restart(""))
	case s.form.manner() == console.Bare:
		s.leaving = true
	case s.game.Field.Modern():
		s.offerAnother()
	default:
		_, err := s.console.ReadKey(prompt)
		s.stop(err)
		s.leaving = true
	}
}
