package main

// This file reads and checks what the player types, and the board file.

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

const (
	optionPrompt = "Choose from: [R]eveal, [M]ark, [U]nmark or e[X]it: "
	squarePrompt = "Enter a grid reference (eg. %s): "
	quitPrompt   = "Are you sure you wish to quit? Y for Yes or N for No: "
	badBoard     = "The board is wrong at row %d. It needs %d rows of %d characters, each * or dot."

	alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	gaps     = " \t," // what may come between a column and a row

	badFile      = 1   // the exit status for a file that cannot be used
	badArguments = 2   // for arguments that are not understood
	interrupted  = 130 // and the usual one after Ctrl-C
)

var (
	// atTerminal is true if a person is playing, and false if a file or a pipe is being used.
	atTerminal = term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
	canEdit    = atTerminal && os.Getenv("TERM") != "dumb" // a dumb one cannot move its cursor
	editor     *readline.Instance                          // reads the lines if canEdit is true
	input      = bufio.NewReader(os.Stdin)                 // reads them if it is false
)

// readOption asks the question that starts a turn.
func (Console) readOption() string {
	return ui.readLine(optionPrompt)
}

// confirm repeats a question until the answer is yes or no. It returns true for yes.
func (Console) confirm(question string) bool {
	for {
		yes, problem := readAnswer(ui.readLine(question))
		if problem == "" {
			return yes
		}
		printLine(problem)
	}
}

// readAnswer returns true for yes and false for no, and a message if the text is neither.
func readAnswer(text string) (yes bool, problem string) {
	switch strings.ToLower(text) {
	case "y", "yes":
		return true, ""
	case "n", "no":
		return false, ""
	}
	return false, "The answer must be Y or N."
}

// readSquare reads the grid reference that text starts with, such as E10, e 10, E,10 or 10E. It
// returns the square, the text that follows it, and a message if the grid has no such square.
func readSquare(text string, size Size) (square Square, more, problem string) {
	text = strings.TrimLeft(text, " \t")
	letters, rest := cut(text, alphabet)
	_, rest = cut(rest, gaps)
	digits, rest := cut(rest, "0123456789")
	if letters == "" { // the row came first, as in 10E
		_, rest = cut(rest, gaps)
		letters, rest = cut(rest, alphabet)
	}
	// E10x and E1.5 are not references. "E1 E2" and "E1:E5" start with one, and have more after it.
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

// readBoard makes a grid from a file that has a line for each row, with * for each bomb.
func readBoard(path string) *Grid {
	data, err := os.ReadFile(path)
	if err != nil {
		fail(badFile, "Cannot read the board: "+visible(err.Error()))
	}
	file := bufio.NewReader(bytes.NewReader(data))
	grid := newGrid(Size{Cols: columns, Rows: rows}, 0)
	for row := 0; row < rows; row++ {
		line := nextLine(file)
		if len(line) != columns || strings.Trim(line, "*.") != "" {
			fail(badFile, fmt.Sprintf(badBoard, row+1, rows, columns))
		}
		for col := 0; col < columns; col++ {
			grid.bombs[row][col] = line[col] == '*'
		}
		grid.total += strings.Count(line, "*")
	}
	if nextLine(file) != "" {
		fail(badFile, fmt.Sprintf(badBoard, rows+1, rows, columns))
	}
	return grid
}

// nextLine returns the next line that is neither blank nor a note starting with #. It returns ""
// if there are no more.
func nextLine(file *bufio.Reader) string {
	for {
		line, err := file.ReadString('\n')
		if strings.Contains(line, "\x00") { // UTF-16 has a zero byte beside each letter
			fail(badFile, "The file is in UTF-16, or is not text. Save it as UTF-8.")
		}
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) // Notepad may put this first
		if line != "" && line[0] != '#' {
			return line
		}
		if err != nil {
			return ""
		}
	}
}

// readLine shows a prompt, and returns the line that is typed. The program ends if the input does.
func (Console) readLine(prompt string) string {
	if canEdit {
		return editLine(prompt)
	}
	fmt.Fprint(output, prompt)
	line := nextLine(input)
	if !atTerminal || line == "" {
		printLine(visible(line)) // show a file's line as if it had been typed
	}
	if line == "" {
		ui.quit(0)
	}
	return line
}

// editLine has the readline library read a line, so that the player can use the arrow keys.
func editLine(prompt string) string {
	width := func() int { return cmp.Or(max(readline.GetScreenWidth(), 0), 80) } // 80 if unknown
	if editor == nil {
		config := readline.Config{Stdin: io.NopCloser(&keyboard{}), FuncGetWidth: width}
		editor, _ = readline.NewEx(&config) // it has no way to fail
		readline.CaptureExitSignal(func() { // like a signal handler in C, for kill
			editor.Terminal.ExitRawMode()
			os.Exit(interrupted)
		})
	}
	if len(prompt+"R E10") >= width() { // readline needs its prompt to fit on one line
		printLine(prompt)
		prompt = "> "
	}
	editor.SetPrompt(prompt)
	line, err := editor.Readline()
	if err == readline.ErrInterrupt {
		ui.quit(interrupted)
	} else if err != nil {
		ui.quit(0)
	}
	return strings.TrimSpace(line)
}

// A keyboard passes the keys on to readline, and changes those that readline gets wrong.
type keyboard struct {
	inARow int // how many characters have come since the last control key, such as Enter
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	count, err := readline.Stdin.Read(buffer)
	keys := string(buffer[:count])
	// After Alt+Tab on Windows, readline thinks that Alt is still down, and puts Escape first.
	if count == 2 {
		keys = strings.TrimPrefix(keys, "\x1b")
	}
	// readline takes Delete on an empty line for the end of the input. So type a space, which makes
	// the line not empty, then Delete, and then Backspace to take the space away again.
	keys = strings.ReplaceAll(keys, "\x1b[3~", " \x04\b")
	return copy(buffer, strings.Map(k.safeKey, keys)), err
}

// safeKey swaps a key for the bell character, which readline ignores, if it would make readline
// crash, hang or wipe the grid. It also swaps the rest of a huge paste, which would be slow.
func (k *keyboard) safeKey(key rune) rune {
	const longestPaste = 200
	k.inARow++
	if unicode.IsControl(key) && key != '\t' {
		k.inARow = 0
	}
	harmful := []rune{0, readline.CharCtrlL, readline.CharCtrlZ, // 0 is Ctrl-Space
		readline.CharBckSearch, readline.CharFwdSearch, readline.CharTranspose}
	if k.inARow > longestPaste || slices.Contains(harmful, key) {
		return readline.CharBell
	}
	return key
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
