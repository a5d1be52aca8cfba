package session

// This file is the table of what can be typed at the prompt. It drives help, Tab completion, and
// the dispatch of all but the assignment's four options.

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/words"
)

// An argument is what a command takes after its name, as help shows it.
type argument string

const (
	nothing     argument = ""
	squares     argument = "SQUARES"
	place       argument = "PLACE"
	square      argument = "SQUARE"
	maybeSquare argument = "[SQUARE]"
	fileName    argument = "FILE"
)

// A Command is one thing that the player can type.
type Command struct {
	names   []string // the full name first
	takes   argument
	Summary string
	run     func(s *Session, rest string) error // nil for an option of the turn loop's own
}

func (c *Command) name() string { return c.names[0] }

// Usage is the command's names, and what it takes.
func (c *Command) Usage() string {
	return strings.TrimSpace(strings.Join(c.names, ", ") + " " + string(c.takes))
}

// Commands lists every command, in the order that help does.
var Commands []*Command

// The table is filled here because help, which is in it, also reads it.
func init() {
	Commands = []*Command{
		{[]string{"reveal", "r"}, squares, "show how many bombs each square touches", nil},
		{[]string{"mark", "m", "flag"}, squares, "put an X where you think a bomb is", nil},
		{[]string{"unmark", "u"}, squares, "take an X off", nil},
		{[]string{"exit", "x", "quit"}, nothing, "leave the game", nil},
		{[]string{"chord", "c"}, squares, "reveal all round a number whose marks add up", (*Session).chord},
		{[]string{"look"}, place, "describe a square, a row (5) or a column (E)", (*Session).look},
		{[]string{"hint"}, nothing, "give the simplest certain move, and why", (*Session).hint},
		{[]string{"nudge"}, nothing, "say where to look, and no more", (*Session).nudge},
		{[]string{"why"}, square, "prove what a square is, or give its risk", (*Session).why},
		{[]string{"odds"}, maybeSquare, "show each square's chance of being a bomb", (*Session).odds},
		{[]string{"auto"}, nothing, "play every certain move", (*Session).auto},
		{[]string{"undo"}, nothing, "take back the last move", (*Session).undo},
		{[]string{"new"}, nothing, "start another game", (*Session).restart},
		{[]string{"save"}, fileName, "keep a copy, for bombs resume FILE", (*Session).save},
		{[]string{"help", "?"}, nothing, "show this", (*Session).help},
	}
}

// findCommand returns the command that a word names, in any case, or nil.
func findCommand(word string) *Command {
	word = strings.ToLower(word)
	for _, c := range Commands {
		if slices.Contains(c.names, word) {
			return c
		}
	}
	return nil
}

// commandWords lists the names that are whole words.
func commandWords() []string {
	var names []string
	for _, c := range Commands {
		names = append(names, c.names...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) == 1 })
}

// suggestion says what is allowed, or what a word that is no option was probably meant to be.
func (s *Session) suggestion(word string) string {
	choices := commandWords()
	if s.isPlain() { // its messages were settled before these words came
		choices = slices.DeleteFunc(choices, func(name string) bool { return name == "nudge" || name == "why" })
	}
	if nearest, ok := words.Nearest(word, choices); ok {
		return "Did you mean " + nearest + "? Type ? for help."
	}
	square, err := s.lent.ReadSquare.One(word[1:], s.Size())
	if err == nil && findCommand(word[:1]) != nil {
		return fmt.Sprintf("Did you mean %s %s?", strings.ToUpper(word[:1]), square)
	}
	return "Choose R, M, U or X, or type ? for help."
}

func (s *Session) help(string) error {
	goal := "To win, reveal every safe square and mark every bomb."
	if s.game.Field.Modern() {
		goal = "To win, reveal every safe square."
	}
	lines := []string{goal, "A number counts the bombs in the eight squares round it. A bomb ends the game."}
	for _, c := range Commands {
		lines = append(lines, fmt.Sprintf("  %-23s %s", c.Usage(), c.Summary))
	}
	lines = append(lines, "SQUARES is one square (r e5), several (m a1 b2) or a rectangle (r a1:c3).",
		"A game at a terminal is kept as you play: bombs resume carries on with it.")
	if s.quick {
		lines = append(lines, "Bare squares: e5 reveals, /e5 marks or unmarks, and a number does the obvious.",
			"Arrows move the pointer. Space or a click plays it; Tab or a right click marks.")
	}
	s.reply = reply{text: words.Lines(lines...), page: true}
	return nil
}
