package main

// This file asks the player questions, and reads and checks the answers.

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

const (
	optionPrompt = "Choose from: [R]eveal, [M]ark, [U]nmark or e[X]it: "
	squarePrompt = "Enter a grid reference (eg. %s): "
	quitPrompt   = "Are you sure you wish to quit? Y for Yes or N for No: "

	alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	numerals = "0123456789"
	gaps     = " \t," // what may come between a column and a row

	interrupted = 130 // the usual exit status after Ctrl-C
)

var (
	// atTerminal is true if a person is playing, and false if a file or a pipe is being used.
	atTerminal = term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
	editor     *readline.Instance          // reads a person's lines
	script     = bufio.NewReader(os.Stdin) // reads the lines of a file or a pipe
)

// confirm repeats a question until the answer is yes or no. It returns true for yes.
func confirm(question string) bool {
	for {
		switch strings.ToLower(ask(question)) {
		case "y", "yes":
			return true
		case "n", "no":
			return false
		}
		warn("The answer must be Y or N.")
	}
}

// readSquare reads the grid reference that text starts with, such as E10, e 10, E,10 or 10E. It
// returns the square, the text that follows it, and a message if the grid has no such square.
func readSquare(text string, size Size) (square Square, more, problem string) {
	text = strings.TrimLeft(text, " \t")
	letters, rest := cut(text, alphabet)
	_, rest = cut(rest, gaps)
	digits, rest := cut(rest, numerals)
	if letters == "" { // the row came first, as in 10E
		_, rest = cut(rest, gaps)
		letters, rest = cut(rest, alphabet)
	}
	// E10x and E1.5 are not references, but "E1 E2" and "E1:E5" each start with one.
	endsWell := rest == "" || strings.Contains(gaps+":", rest[:1])
	if letters == "" || digits == "" || !endsWell {
		word, _, _ := strings.Cut(text, " ")
		return Square{}, "", `"` + shorten(word) + `" is not a grid reference. ` + allowed(size)
	}

	letters = strings.ToUpper(letters)
	col := slices.Index(columnNames, letters) // -1 if there is no such name
	row, err := strconv.Atoi(digits)
	row-- // the player counts from 1, and the arrays from 0
	if err != nil || row < 0 || row >= size.Rows || col < 0 || col >= size.Cols {
		return Square{}, "", shorten(letters+digits) + " is off the grid. " + allowed(size)
	}
	return Square{Row: row, Col: col}, rest, ""
}

// cut splits text in two: as much of its start as is made of those characters, and the rest.
func cut(text, characters string) (string, string) {
	rest := strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}

// allowed says in a sentence which squares there are.
func allowed(size Size) string {
	return fmt.Sprintf("Use a column A-%s and a row 1-%d.", columnNames[size.Cols-1], size.Rows)
}

// readLine shows a prompt, and returns the line that is typed. At a terminal, the readline library
// lets the player edit the line. The program ends if the input ends, or if Ctrl-C is pressed.
func readLine(prompt string) string {
	if !atTerminal {
		return readScript(prompt)
	}
	if editor == nil {
		startEditor()
	}
	editor.SetPrompt(prompt)
	line, err := editor.Readline()
	if err == readline.ErrInterrupt {
		quit(interrupted)
	} else if err != nil {
		quit(0)
	}
	return strings.TrimSpace(line)
}

// startEditor sets readline up. It also puts the terminal back as it was if the program is killed.
func startEditor() {
	width := func() int { return max(readline.GetScreenWidth(), 80) } // some terminals say 0
	config := readline.Config{Stdin: keyboard{readline.Stdin}, FuncGetWidth: width}
	editor, _ = readline.NewEx(&config) // it has no way to fail
	killed := make(chan os.Signal, 1)
	signal.Notify(killed, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	go func() { // this runs beside the game, like a signal handler in C
		<-killed // wait for a signal
		editor.Terminal.ExitRawMode()
		os.Exit(interrupted)
	}()
}

// A keyboard passes the keys on to readline, but swaps those that would make it stop or crash.
type keyboard struct{ io.ReadCloser }

var safeKeys = strings.NewReplacer(
	"\x1b[3~", "\x06\b", // Delete becomes Right and Backspace
	"\x00", "\a", "\x12", "\a", "\x13", "\a", // Ctrl-Space, Ctrl-R and Ctrl-S do nothing
	"\x14", "\a", "\x1a", "\a", // and nor do Ctrl-T and Ctrl-Z
)

func (k keyboard) Read(keys []byte) (int, error) {
	count, err := k.ReadCloser.Read(keys)
	return copy(keys, safeKeys.Replace(string(keys[:count]))), err
}

// readScript takes a line from a file or a pipe, and prints it as if it had been typed. It passes
// over blank lines, and notes that start with #.
func readScript(prompt string) string {
	fmt.Fprint(output, prompt)
	for {
		line, err := script.ReadString('\n')
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) // Notepad may put this first
		if line != "" && line[0] != '#' {
			printLine(visible(line))
			return line
		}
		if err != nil {
			printLine("")
			quit(0)
		}
	}
}

// readKey shows a prompt, and waits for one key. It does not wait for a file or a pipe.
func readKey(prompt string) {
	fmt.Fprint(output, prompt)
	if atTerminal {
		terminal := int(os.Stdin.Fd())
		before, err := term.MakeRaw(terminal) // in raw mode, a key needs no Enter
		if err == nil {
			os.Stdin.Read(make([]byte, 64)) // one key may be several bytes
			term.Restore(terminal, before)
		}
	}
	printLine("")
}
