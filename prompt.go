package main

// This file asks the player questions, and reads and checks the answers.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chzyer/readline"

	"bombs/internal/board"
	"bombs/internal/session"
	"bombs/internal/words"
)

const (
	optionPrompt = "Choose from: [R]eveal, [M]ark, [U]nmark or e[X]it: "
	squarePrompt = "Enter a grid reference (eg. E10): "
	quitPrompt   = "Are you sure you wish to quit? Y for Yes or N for No: "
)

// readLine shows a prompt, and returns the line that the player types and edits. At a terminal,
// game.Ask and game.AskMore both call it.
func readLine(editor *readline.Instance, prompt string) (string, error) {
	editor.SetPrompt(prompt)
	return editor.Readline()
}

// readOption asks for a line. It returns the first word, which is the option, and the rest.
func readOption(game *session.Session) (string, string, error) {
	line, problem := game.Ask(optionPrompt)
	if problem != nil || line == "" {
		return "", "", problem
	}
	square, more, problem := readSquare(line, game.Size())
	if problem == nil && more == "" {
		return "", "", fmt.Errorf("%s is a square, not an option. To reveal it, type R %s", square, square)
	}
	option := strings.Fields(line)[0]
	rest := strings.TrimSpace(line[len(option):])
	return option, rest, nil
}

// readReference asks for a grid reference, unless one was typed after the option.
func readReference(game *session.Session, typed string) (string, error) {
	if typed != "" {
		return typed, nil
	}
	answer, problem := game.AskMore(squarePrompt, "")
	if problem == nil && answer == "" {
		return "", fmt.Errorf("no square was given. %s", game.Size().Allowed())
	}
	return answer, problem
}

// confirm repeats a question until the answer is yes or no, or there is no more input.
func confirm(game *session.Session, question string) bool {
	for game.Status() != board.Quit {
		answer, _ := game.AskMore(question, "y")
		switch strings.ToLower(answer) {
		case "y", "yes":
			return true
		case "n", "no":
			return false
		}
	}
	return false
}

// readSquare reads the grid reference that text starts with, such as E10, e 10, E,10 or 10E, and
// checks that it is on the grid. It returns the square, and the text that follows it.
func readSquare(text string, size board.Size) (board.Square, string, error) {
	const gaps = " \t,"
	text = strings.TrimLeft(text, " \t")
	letters, rest := cutLetters(text)
	digits, rest := cutDigits(strings.TrimLeft(rest, gaps))
	if letters == "" {
		letters, rest = cutLetters(strings.TrimLeft(rest, gaps))
	}
	endsWell := rest == "" || strings.Contains(gaps+":", rest[:1])
	if letters == "" || digits == "" || !endsWell {
		word, _, _ := strings.Cut(text, " ")
		return board.Square{}, "", fmt.Errorf("%s is not a grid reference. %s", words.Quote(word), size.Allowed())
	}

	// The player counts from 1, and the arrays from 0.
	letters = strings.ToUpper(letters)
	col := columnNumber(letters) - 1
	row, tooLarge := strconv.Atoi(digits)
	row--
	if tooLarge != nil || row < 0 || row >= size.Rows || col >= size.Cols {
		return board.Square{}, "", fmt.Errorf("%s is off the grid. %s", words.Clip(letters+digits), size.Allowed())
	}
	return board.Square{Row: row, Col: col}, rest, nil
}

// cutLetters splits text after the letters that it starts with.
func cutLetters(text string) (string, string) {
	n := 0
	for n < len(text) && (text[n] >= 'A' && text[n] <= 'Z' || text[n] >= 'a' && text[n] <= 'z') {
		n++
	}
	return text[:n], text[n:]
}

// cutDigits splits text after the digits that it starts with.
func cutDigits(text string) (string, string) {
	n := 0
	for n < len(text) && text[n] >= '0' && text[n] <= '9' {
		n++
	}
	return text[:n], text[n:]
}

// columnNumber gives 1 for A, 2 for B and so on, with AA after Z. It stops once the number is off
// any grid, so that a long word cannot overflow it.
func columnNumber(letters string) int {
	const alphabet = 26
	number := 0
	for i := 0; i < len(letters) && number <= board.MaxSide; i++ {
		number = number*alphabet + int(letters[i]-'A') + 1
	}
	return number
}
