package session

// This file is the methods that the assignment's turn loop calls, in the order that it calls them.

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/game"
	"bombs/internal/screen"
	"bombs/internal/words"
)

// Size is the size of the grid.
func (s *Session) Size() board.Size { return s.match.record.Kind.Size }

// BombCount is how many bombs the grid hides.
func (s *Session) BombCount() int { return s.match.record.Kind.Bombs }

// Random gives the random numbers that place this game's bombs.
func (s *Session) Random() *rand.Rand { return deal.Random(s.match.record.Seed) }

// Start begins the game on the turn loop's grid, with the bombs that the loop has laid. Other bombs take
// their place if the board was given or stored, or if the first reveal comes with a promise.
func (s *Session) Start(grid board.Grid, bombs [][]bool) {
	s.referee.played++
	if record := s.match.record; record.Source == game.Random {
		s.seedLine.Store(new(deal.SeedLine(record.Seed) + "\n"))
	}
	s.dialogue.viewport.hasPointer = s.dialogue.console.Quick && s.dialogue.console.Edits()
	first := s.match.start(grid, bombs)
	if s.dialogue.viewport.hasPointer && s.match.status() == board.Playing {
		first.text += "\nThe arrow keys move the pointer. Space reveals its square, and Tab marks it."
	}
	s.answer(first, nil)
}

// GoesOn reports whether the player is still at this game, even if it has been won or lost.
func (s *Session) GoesOn() bool { return !s.dialogue.ended && s.match.started }

// View answers the player's last line, and returns the view that the turn loop must draw. Only the
// assignment's own screen is left to the loop. After any other kind of answer, the view shows nothing.
// A second call in the same turn gives the same view, and no second answer.
func (s *Session) View() *screen.View {
	if s.dialogue.view == nil {
		s.dialogue.view = s.dialogue.show(s.scene())
		s.dialogue.view.Flush = s.dialogue.console.CatchUp
	}
	return s.dialogue.view
}

func (s *Session) scene() scene {
	sc := scene{game: s.match.game, status: s.match.status(), prompt: s.turnPrompt(), lookWith: lookName}
	modern := s.match.game.Field.Modern()
	sc.closing = modern || s.dialogue.console.Form == console.JSON
	switch {
	case sc.status == board.Playing:
	case !modern: // any key ends the assignment's game
		sc.lookWith = ""
	case s.dialogue.console.Attended:
		sc.offer = " You can type " + listCommands(afterwards) + "."
	}
	return sc
}

func (s *Session) turnPrompt() string {
	if s.dialogue.console.Quick {
		return screen.ShortPrompt
	}
	return s.assignment.Prompt
}

// AskOption reads the line that starts a turn. It returns "" if it has dealt with the line itself.
func (s *Session) AskOption(prompt string) (string, error) {
	if s.dialogue.console.Edits() {
		s.dialogue.console.Words = commandWords(inPlay)
	}
	switch {
	case s.match.status() != board.Playing: // the modern rules give a win without the marks
		s.End("")
		return "", nil
	case s.dialogue.console.Quick:
		return s.askQuickly()
	}
	return s.dialogue.ask(prompt)
}

// Ask shows a question, and returns the line that the player types. A bot sends only whole commands, so it
// is not asked, and its answer is "".
func (s *Session) Ask(question string) (string, error) {
	if s.dialogue.console.Form == console.JSON {
		return "", nil
	}
	return s.dialogue.ask(question)
}

// AskYesOrNo is Ask for a question that a bot always answers with yes. It returns "" if no answer could be read.
func (s *Session) AskYesOrNo(question string) string {
	if s.dialogue.console.Form == console.JSON {
		return "y"
	}
	answer, _ := s.Ask(question)
	return answer
}

// WrongAnswer says that the last answer was not taken. Only a strict script stops at that.
func (s *Session) WrongAnswer(why string) { s.dialogue.reject(why) }

// Move makes one move of a square, and of any more squares or rectangles that follow it.
func (s *Session) Move(action board.Action, square board.Square, more string) error {
	if action > board.Unmark {
		return errors.New("only board.Reveal, board.Mark and board.Unmark can be saved and undone, so make the new option from those")
	}
	return s.answer(s.match.play(action, square, more))
}

// Extra carries out a command that is not the assignment's, or says why it cannot.
func (s *Session) Extra(option, rest string) error {
	c := findCommand(option)
	switch {
	case c == nil || c.run == nil || !c.worksAt(inPlay) && s.match.plain:
		return fmt.Errorf("%s is not an option. %s", words.Quote(option), suggestion(s.match, option))
	case !c.worksAt(inPlay):
		return fmt.Errorf("you can type %s only when a modern game is over", c.names[0])
	}
	return c.carryOut(s, rest)
}

// Report makes a problem the message on the next screen.
func (s *Session) Report(problem error) {
	s.answer(reply{kind: refused, text: words.Sentence(problem.Error())}, nil)
}

// answer makes a reply the next to be shown, unless there is an error. It returns that error.
func (s *Session) answer(r reply, err error) error {
	if err != nil {
		return err
	}
	if s.match.hasJustLostRank() && !r.unranked {
		r.notice = "This game is now unranked, so it will not count in the scores."
	}
	s.dialogue.setReply(r, s.match.game.Field)
	return nil
}

// Quit leaves a game that is not over.
func (s *Session) Quit() {
	s.match.quit = true
	s.dialogue.ended = true
	if s.dialogue.console.Form == console.JSON { // every command of a bot gets an answer
		s.dialogue.show(s.scene())
	}
}

// End follows the last screen of a game. The assignment's game waits for a key at the given prompt, and
// a modern one offers another game.
func (s *Session) End(prompt string) {
	switch {
	case s.referee.played < s.referee.Games:
		s.restart("")
	case s.dialogue.console.Form == console.JSON:
		s.leave("")
	case s.match.game.Field.Modern():
		if err := s.offerAnother(); err != nil {
			s.Report(err)
		}
	default:
		s.dialogue.awaitKey(prompt)
	}
}
