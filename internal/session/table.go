package session

// This file is the table of what can be typed at the prompt. It drives help, Tab completion, and
// the dispatch of all but the assignment's four options.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/words"
)

// A Command is one thing that the player can type.
type Command struct {
	names   []string // the full name first
	takes   string   // what follows the name, as help shows it
	Summary string
	run     func(s *Session, rest string) error // nil if only the turn loop carries it out
	when    occasion
}

// An occasion says when a command can be typed.
type occasion int

const (
	inPlay     occasion = 1 << iota
	afterwards          // at the closing prompt of a modern game
	anyTime    = inPlay | afterwards
)

func (c *Command) worksAt(now occasion) bool { return c.when&now != 0 }

const lookName = "look"

// Usage is the command's names, and what it takes.
func (c *Command) Usage() string {
	return strings.TrimSpace(strings.Join(c.names, ", ") + " " + c.takes)
}

// assignmentOptions is how many rows at the top of Commands are the options that the turn loop carries out.
const assignmentOptions = 4

// Commands lists every command, in the order that help does.
var Commands []*Command

// The table is filled here because help, which is in it, also reads it.
func init() {
	Commands = []*Command{
		{[]string{"reveal", "r"}, "SQUARES", "show how many bombs each square touches", nil, inPlay},
		{[]string{"mark", "m", "flag"}, "SQUARES", "put an X where you think a bomb is", nil, inPlay},
		{[]string{"unmark", "u"}, "SQUARES", "take an X off", nil, inPlay},
		{[]string{"exit", "x", "quit"}, "", "leave the game", (*Session).leave, anyTime},
		{[]string{"chord", "c"}, "SQUARES", "reveal all round a number whose marks add up", onMatch(chord), inPlay},
		{[]string{lookName}, "PLACE", "describe a square, a row (5) or a column (E)", onMatch(look), anyTime},
		{[]string{"hint"}, "", "give the simplest certain move, and why", onMatch(hint), inPlay},
		{[]string{"nudge"}, "", "say where to look, and no more", onMatch(nudge), inPlay},
		{[]string{"why"}, "SQUARE", "prove what a square is, or give its risk", onMatch(why), anyTime},
		{[]string{"odds"}, "[SQUARE]", "show each square's chance of being a bomb", onMatch(odds), inPlay},
		{[]string{"auto"}, "", "play every certain move", onMatch(auto), inPlay},
		{[]string{"undo"}, "", "take back the last move", onMatch(undo), anyTime},
		{[]string{"new"}, "", "start another game", (*Session).restart, anyTime},
		{[]string{"retry"}, "", "play the same layout again, unranked", (*Session).retry, afterwards},
		{[]string{"replay"}, "", "step through the game, and find its mistakes", (*Session).reviewLast, afterwards},
		{[]string{"scores"}, "", "show the best times", onMatch(scores), afterwards},
		{[]string{"save"}, "FILE", "keep a copy, for bombs resume FILE", onMatch(save), anyTime},
		{[]string{"help", "?"}, "", "show this", onMatch(help), anyTime},
	}
}

// onMatch adapts a command that needs only the current match to the type of Command.run.
func onMatch(command func(m *match, rest string) (reply, error)) func(*Session, string) error {
	return func(s *Session, rest string) error { return s.answer(command(s.match, rest)) }
}

func (c *Command) carryOut(s *Session, rest string) error {
	if c.takes == "" && rest != "" {
		return fmt.Errorf("type %s by itself, with nothing after it", c.names[0])
	}
	return c.run(s, rest)
}

const (
	newPrompt   = "Leave this game for a new one? Y for Yes or N for No: "
	againPrompt = "Type new, undo or exit: "
)

// initials are the short answers to againPrompt.
var initials = map[string]string{"n": "new", "u": "undo"}

// offerAnother shows the prompt at the end of a modern game, and runs the command that is typed there.
func (s *Session) offerAnother() error {
	s.dialogue.console.Words = commandWords(afterwards)
	line, err := s.dialogue.ask(againPrompt)
	if err != nil || line == "" {
		s.dialogue.keepMessage()
		return err
	}
	word, rest := cutWord(line)
	c := findCommand(cmp.Or(initials[strings.ToLower(word)], word))
	if c == nil || !c.worksAt(afterwards) {
		return fmt.Errorf("the game is over, so %s does nothing. Type %s", words.Quote(line), listCommands(anyTime, afterwards))
	}
	return c.carryOut(s, rest)
}

func cutWord(line string) (word, rest string) {
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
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

// commandWords returns the names of the commands that can be typed at one stage of a game, apart from names of one
// character.
func commandWords(now occasion) []string {
	var names []string
	for _, c := range Commands {
		if c.worksAt(now) {
			names = append(names, c.names...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) == 1 })
}

// listCommands names, in a sentence, the commands that are for exactly these occasions.
func listCommands(occasions ...occasion) string {
	var names []string
	for _, c := range Commands {
		if slices.Contains(occasions, c.when) {
			names = append(names, c.names[0])
		}
	}
	return words.Join(names, "or")
}

// tabulate returns a line of help for each command that can be typed at one stage of a game.
func tabulate(now occasion) string {
	var lines []string
	for _, c := range Commands {
		if c.worksAt(now) {
			lines = append(lines, fmt.Sprintf("  %-23s %s", c.Usage(), c.Summary))
		}
	}
	return words.Lines(lines...)
}

// plainSuggestions are the commands that the classic game suggests for a misspelt word. Testers compare its
// transcripts, so a new command must not be added here.
var plainSuggestions = []string{
	"reveal", "mark", "flag", "unmark", "exit", "quit", "chord", "look", "hint", "odds", "auto", "undo", "new", "save", "help",
}

// suggestion returns a "Did you mean" message for a word that is not a command, or "".
func suggestion(m *match, word string) string {
	choices := commandWords(inPlay)
	if m.plain {
		choices = plainSuggestions
	}
	if nearest, ok := words.Nearest(word, choices); ok {
		return "Did you mean " + nearest + "? Type ? for help."
	}
	square, err := m.readSquare.One(word[1:], m.game.Kind.Size)
	if err == nil && findCommand(word[:1]) != nil {
		return fmt.Sprintf("Did you mean %s %s?", strings.ToUpper(word[:1]), square)
	}
	return ""
}
