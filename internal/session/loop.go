package session

// This file is the methods that the assignment's turn loop calls, in the order that it calls them. A string
// that one returns is the message for the next screen.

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

// playGame runs the turn loop until the player leaves its game. By itself the assignment exits when the input
// ends, so none of its loops asks whether to go on. Here it has a goroutine of its own, for leaveIfOver to end.
func (s *Session) playGame() {
	left := make(chan struct{})
	go func() {
		defer close(left)
		closingPrompt := s.assignment.Play(s, s.startGame())
		s.dialogue.awaitKey(closingPrompt)
	}()
	<-left
}

// leaveIfOver does not return if the player has left the turn loop's game, for another or for good.
func (s *Session) leaveIfOver() {
	if s.dialogue.ended || !s.match.started {
		runtime.Goexit()
	}
}

// startGame begins the game, and returns the grid that its moves will be made on.
func (s *Session) startGame() board.Grid {
	s.referee.played++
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

// Show answers the player's last line. If the turn loop has a message for it, that says why it was refused.
// Unless a key is all that follows the end of the game, Show returns only while the game is being played.
func (s *Session) Show(message string) {
	if s.unread != nil {
		message = s.unread.Error()
		s.unread = nil
	}
	if s.dialogue.nextReply.kind == opening { // startGame has its own words for that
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
		case s.referee.played < s.referee.Games:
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

// AskOption reads the line that starts a turn. It carries out every command that is not the assignment's, and
// then returns "". Any other line is returned, for the turn loop to play or refuse.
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
		return s.heard("", err)
	}
	return s.heard(s.runExtra(line))
}

// runExtra carries out a line that is one of the extra commands, or suggests a command for one that is misspelt. It
// returns any other line unchanged.
func (s *Session) runExtra(line string) (forTurnLoop string, err error) {
	word, rest := cutWord(line)
	c := findCommand(word)
	// "c 5" is the square C5, and on a wide board "r 5" is R5. The turn loop says so when it is given that name.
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

// Ask shows a question, and returns the line that the player types. A bot sends only whole commands, so it
// is not asked, and its answer is "".
func (s *Session) Ask(question string) string {
	if s.dialogue.console.Form == console.JSON {
		return ""
	}
	return s.heard(s.dialogue.askFurther(question))
}

// Confirm repeats a question until the answer is yes or no. A bot is not asked, and its answer is yes.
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

// heard passes on a line. One that cannot be used becomes "", and the next screen says why.
func (s *Session) heard(line string, problem error) string {
	s.leaveIfOver()
	s.unread = problem
	return line
}

// Move makes one move of the squares and rectangles that a text names.
func (s *Session) Move(action board.Action, squares string) string {
	return messageOf(s.answer(s.match.play(action, squares)))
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

// Quit leaves a game that is not over, and does not return.
func (s *Session) Quit() {
	s.match.quit = true
	s.dialogue.ended = true
	if s.dialogue.console.Form == console.JSON { // every command of a bot gets an answer
		s.dialogue.show(s.scene())
	}
	s.leaveIfOver()
}
