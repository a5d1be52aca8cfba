package main

// This file asks the player questions, and reads and checks the answers. To ask a question of your
// own, call game.Ask, as readReference does.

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
	squarePrompt = "Enter a grid reference (eg. %s): "
	quitPrompt   = "Are you sure you wish to quit? Y for Yes or N for No: "
)

// readOption asks for a line. It returns the first word, which is the option, and the rest of the line.
func readOption(game *session.Session) (string, string, error) {
	line, problem := game.AskOption(optionPrompt)
	if problem != nil || line == "" {
		return "", "", problem
	}
	// A common slip is to type a square with no option before it.
	square, more, squareProblem := readSquare(line, game.Size())
	if squareProblem == nil && more == "" {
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
	example := board.Square{Row: rows - 1, Col: (columns - 1) / 2} // the middle of the last row
	answer, problem := game.Ask(fmt.Sprintf(squarePrompt, example))
	if problem == nil && answer == "" {
		return "", fmt.Errorf("no square was given. %s", game.Size().Allowed())
	}
	return answer, problem
}

// confirm repeats a question until the answer is yes or no. It returns true for yes.
func confirm(game *session.Session, question string) bool {
	for game.GoesOn() {
		switch strings.ToLower(game.AskYesOrNo(question)) {
		case "y", "yes":
			return true
		case "n", "no":
			return false
		default:
			game.WrongAnswer("The answer must be Y or N.")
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
	if letters == "" { // the row came first, as in 10E
		letters, rest = cutLetters(strings.TrimLeft(rest, gaps))
	}
	// A gap leads to another square, and a colon to the far corner of a rectangle, as in A1:C3.
	endsWell := rest == "" || strings.Contains(gaps+":", rest[:1])
	if letters == "" || digits == "" || !endsWell {
		word, _, _ := strings.Cut(text, " ")
		return board.Square{}, "", fmt.Errorf("%s is not a grid reference. %s", words.Quote(word), size.Allowed())
	}

	// The player counts from 1, and the arrays from 0.
	letters = strings.ToUpper(letters)
	col := columnNumber(letters) - 1
	row, numberProblem := strconv.Atoi(digits)
	row--
	if numberProblem != nil || row < 0 || row >= size.Rows || col >= size.Cols {
		name := words.Clip(letters + digits) // shortened, if it is very long
		return board.Square{}, "", fmt.Errorf("%s is off the grid. %s", name, size.Allowed())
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

// columnNumber gives 1 for A, 2 for B and so on, with AA after Z. It stops once the number is too
// large for any grid, so that a long word cannot make it overflow.
func columnNumber(letters string) int {
	const alphabet = 26
	number := 0
	for i := 0; i < len(letters) && number <= board.MaxSide; i++ {
		number = number*alphabet + int(letters[i]-'A') + 1
	}
	return number
}

// readLine shows a prompt, and returns the line that the player types. The readline library lets the
// player edit the line. At a terminal, each of game's Ask methods calls this, by way of shared.
func readLine(editor *readline.Instance, prompt string) (string, error) {
	editor.SetPrompt(prompt)
	return editor.Readline()
}
