package session

// This file has the methods that the assignment's turn loop calls, in the order that it calls them.

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/game"
	"bombs/internal/screen"
	"bombs/internal/words"
)

// playGame runs the turn loop until the player leaves the game. The loop has no way to stop early, because the
// assignment's own program simply exits at the end of its input. So it runs in its own goroutine, which leaveIfOver can
// end.
func (s *Session) playGame() {
	left := make(chan struct{})
	go func() {
		defer close(left)
		closingPrompt := s.assignment.Play(s, s.startGame())
		s.dialogue.awaitKey(closingPrompt)
	}()
	<-left
}

// leaveIfOver ends the turn loop's goroutine, and so does not return, if the session has ended or another game has been
// prepared.
func (s *Session) leaveIfOver() {
	if s.dialogue.ended || !s.match.started {
		runtime.Goexit()
	}
}

// startGame begins the game, and returns the grid that its moves will be made on.
func (s *Session) startGame() board.Grid {
	s.checker.played++
	record := s.match.record
	if record.Source == game.Random {
		s.seedLine.Store(new(deal.SeedLine(record.Seed) + "\n"))
	}
	s.dialogue.viewport.hasPointer = s.dialogue.console.Quick && s.dialogue.console.Edits()
	first := s.match.start(s.assignment)
	if s.dialogue.viewport.hasPointer && s.match.status() == board.Playing {
		first.text += "\nThe arrow keys move the pointer. Space reveals its square, and Tab marks it."
	}
	s.answer(first, nil)
	return s.match.game.Field.Grid()
}

// Show displays the reply to the player's last line. A message from the turn loop is the reason that the line was
// refused.
//
// Show handles the end of a modern or JSON game itself, and does not return then. At the end of a classic game it
// returns, so that the turn loop can print its closing prompt.
func (s *Session) Show(message string) {
	if s.inputError != nil {
		message = s.inputError.Error()
		s.inputError = nil
	}
	if s.dialogue.nextReply.kind == opening { // startGame has set the opening message already
		message = ""
	}
	for {
		s.leaveIfOver()
		if message != "" {
			s.answer(reply{kind: refused, text: words.Sentence(message)}, nil)
		}
		s.noteHowToResume()
		s.dialogue.show(s.scene())
		s.leaveIfOver()
		switch {
		case s.match.status() == board.Playing:
			return
		case s.checker.played < s.checker.Games:
			s.restart("")
		case s.dialogue.console.Form == console.JSON:
			s.leave("")
		case s.match.game.Field.Modern():
			message = messageOf(s.offerAnother())
		default:
			return
		}
	}
}

func messageOf(problem error) string {
	if problem == nil {
		return ""
	}
	return problem.Error()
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

// AskOption reads the line that starts a turn. If that is one of the extra commands, it runs it and returns "". It
// returns any other line, for the turn loop to play or refuse.
func (s *Session) AskOption() string {
	if s.dialogue.console.Edits() {
		s.dialogue.console.Words = commandWords(inPlay)
	}
	var line string
	var err error
	if s.dialogue.console.Quick {
		line, err = s.askQuickly()
	} else {
		line, err = s.dialogue.ask(s.assignment.Prompt)
	}
	if line == "" {
		return s.accept("", err)
	}
	return s.accept(s.runExtra(line))
}

// runExtra runs a line if it is a command other than the assignment's R, M, U and X, such as "hint". For a misspelt
// command, it returns an error with a suggestion. It returns any other line for the turn loop to handle.
func (s *Session) runExtra(line string) (forTurnLoop string, err error) {
	word, rest := cutWord(line)
	c := findCommand(word)
	// "c 5" could be the square C5, and on a wide board "r 5" could be R5. Passing on the square's name makes the turn
	// loop say that an option must come first.
	if c == nil || rest != "" && strings.Trim(rest, "0123456789 \t,") == "" {
		if square, err := s.assignment.ReadSquare.One(line, s.match.game.Kind.Size); err == nil {
			return square.String(), nil
		}
	}
	switch {
	case slices.Contains(Commands[:assignmentOptions], c):
		return line, nil
	case c != nil && c.worksAt(inPlay):
		return "", c.carryOut(s, rest)
	case c != nil && !s.match.plain:
		return "", fmt.Errorf("you can type %s only when a modern game is over", c.names[0])
	}
	if advice := suggestion(s.match, word); advice != "" {
		return "", fmt.Errorf("%s is not an option. %s", words.Quote(word), advice)
	}
	return line, nil
}

// Ask shows a question, and returns the line that the player types. In JSON form every command is complete on one line,
// so it asks nothing and returns "".
func (s *Session) Ask(question string) string {
	if s.dialogue.console.Form == console.JSON {
		return ""
	}
	return s.accept(s.dialogue.askFurther(question))
}

// Confirm repeats a question until the answer is yes or no. In JSON form it asks nothing and returns true.
func (s *Session) Confirm(question string) bool {
	c := s.dialogue.console
	if c.Form == console.JSON {
		return true
	}
	for {
		yes, problem := s.assignment.ReadAnswer(s.Ask(question))
		if problem == "" {
			return yes
		}
		if c.Attended { // testers keep piped transcripts that do not have this message
			c.WriteString(c.Window().Lines(problem))
		}
		s.dialogue.reject(problem)
		s.leaveIfOver()
	}
}

// accept returns a line to the turn loop. It stores any problem with that line, for the next screen to show.
func (s *Session) accept(line string, problem error) string {
	s.leaveIfOver()
	s.inputError = problem
	return line
}

// Move plays one action on all the squares and rectangles in a text, as a single move. It returns the reason if the
// move is refused, and otherwise "".
func (s *Session) Move(action board.Action, squares string) string {
	return messageOf(s.answer(s.match.play(action, squares)))
}

// answer queues a reply to be shown next. If err is not nil, it queues nothing and returns err.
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

// Quit leaves a game that is not over, and does not return.
func (s *Session) Quit() {
	s.match.quit = true
	s.dialogue.ended = true
	if s.dialogue.console.Form == console.JSON { // in JSON form every command gets an answer, even the last
		s.dialogue.show(s.scene())
	}
	s.leaveIfOver()
}
