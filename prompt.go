package main

// This file asks the player questions, and turns what is typed into a request. The console package
// does the reading itself: with readline at a terminal, and line by line from a pipe.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/textfile"
	"bombs/internal/words"
)

// The prompts. Scripts depend on their exact wording.
const (
	optionPrompt = "Choose from: [R]eveal, [M]ark, [U]nmark or e[X]it: "
	squarePrompt = "Enter a grid reference (eg. E10): "
	quitPrompt   = "Are you sure you wish to quit? Y for Yes or N for No: "
	newPrompt    = "Leave this game for a new one? Y for Yes or N for No: "
	againPrompt  = "Type new, undo or exit: "
)

// A request is a typed line that has been understood.
type request struct {
	command *command
	areas   []board.Area // its squares, if it takes squares
	text    string       // the rest of the line
}

// badInput is the message for a line that was not understood. The game goes on after it.
type badInput string

func (b badInput) Error() string { return string(b) }

// readRequest asks for an option, and then for a square if the option needs one and has none.
// A request with no command is an empty line.
func (s *session) readRequest() (request, error) {
	line, err := s.ask(optionPrompt)
	if err != nil || line == "" {
		return request{}, err
	}
	size := s.game.Kind.Size
	req, err := parseOption(line, size)
	if err != nil || req.command.takes != squares {
		return req, err
	}
	if req.text == "" && req.command.asks && s.mode != asJSON {
		if req.text, err = s.ask(squarePrompt); err != nil {
			return req, err
		}
	}
	req.areas, err = parseSquares(req, size)
	return req, err
}

// parseOption finds the command that a line starts with.
func parseOption(line string, size board.Size) (request, error) {
	// This comes first because "c 5" could also be read as a chord, and a guess could lose the game.
	if square, err := size.ParseSquare(line); err == nil {
		return request{}, badInput(fmt.Sprintf("%s is a square, not an option. To reveal it, type R %s.", square, square))
	}
	word := strings.Fields(line)[0]
	req := request{command: findCommand(word), text: strings.TrimSpace(line[len(word):])}
	if req.command == nil {
		return req, badInput(fmt.Sprintf("%s is not an option. %s", words.Quote(word), suggestion(word, size)))
	}
	if req.command.takes == nothing && req.text != "" {
		return req, badInput(fmt.Sprintf("Type %s by itself, with nothing after it.", req.command.name()))
	}
	return req, nil
}

// suggestion says what is allowed, or what a word that is no option was probably meant to be.
func suggestion(word string, size board.Size) string {
	if nearest, ok := words.Nearest(word, commandWords()); ok {
		return "Did you mean " + nearest + "? Type ? for help."
	}
	if square, err := size.ParseSquare(word[1:]); err == nil && findCommand(word[:1]) != nil {
		return fmt.Sprintf("Did you mean %s %s?", strings.ToUpper(word[:1]), square)
	}
	return "Choose R, M, U or X, or type ? for help."
}

// parseSquares reads a request's squares. One bad square rejects them all.
func parseSquares(req request, size board.Size) ([]board.Area, error) {
	if req.text == "" {
		return nil, badInput("No square was given. " + size.Allowed())
	}
	areas, err := size.ParseAreas(req.text)
	if err != nil {
		return nil, badInput(words.Sentence(err.Error()))
	}
	return areas, nil
}

// ask reads one line. A line that is too long, or is not text, is bad input like any other.
func (s *session) ask(prompt string) (string, error) {
	line, err := s.console.ReadLine(prompt)
	if bad, ok := errors.AsType[*textfile.BadLine](err); ok {
		return "", badInput(words.Sentence(bad.Cause))
	}
	return line, err
}

// askUntil repeats a prompt until the answer is one of the given words, in any case.
func (s *session) askUntil(prompt string, answers ...string) (string, error) {
	for {
		line, err := s.ask(prompt)
		if _, bad := errors.AsType[badInput](err); err != nil && !bad {
			return "", err
		}
		if answer := strings.ToLower(line); slices.Contains(answers, answer) {
			return answer, nil
		}
	}
}

// confirm asks a question that takes yes or no. A program that uses --json is never asked.
func (s *session) confirm(prompt string) (bool, error) {
	if s.mode == asJSON {
		return true, nil
	}
	answer, err := s.askUntil(prompt, "y", "yes", "n", "no")
	return strings.HasPrefix(answer, "y"), err
}
