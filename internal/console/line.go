package console

import (
	"slices"
	"strings"

	"github.com/chzyer/readline"
)

// A line is the text that is being edited, and the cursor's place in it.
type line struct {
	text   []rune
	cursor int
}

// deleted is the line without the character under the cursor.
func (l line) deleted() line {
	if l.cursor < len(l.text) {
		l.text = slices.Delete(l.text, l.cursor, l.cursor+1)
	}
	return l
}

// isInFirstWord reports whether no word but the first starts before the cursor.
func (l line) isInFirstWord() bool {
	for at := 1; at < l.cursor; at++ {
		if readline.IsWordBreak(l.text[at-1]) && !readline.IsWordBreak(l.text[at]) {
			return false
		}
	}
	return true
}

// transposed swaps the characters on each side of the cursor, or the last two, and moves past them.
func (l line) transposed() line {
	at := min(l.cursor, len(l.text)-1)
	if at > 0 {
		l.text[at-1], l.text[at] = l.text[at], l.text[at-1]
		l.cursor = at + 1
	}
	return l
}

// completed adds what all the words that start like the line, in any case, have in common. It also
// returns those words.
func (l line) completed(words []string) (line, []string) {
	start := strings.ToLower(strings.TrimLeft(string(l.text[:l.cursor]), " "))
	var choices []string
	for _, word := range words {
		if strings.HasPrefix(word, start) {
			choices = append(choices, word)
		}
	}
	if choices == nil {
		return l, nil
	}
	shared := choices[0] + " "
	for _, word := range choices[1:] {
		for !strings.HasPrefix(word, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	ending := []rune(shared[len(start):])
	return line{slices.Insert(l.text, l.cursor, ending...), l.cursor + len(ending)}, choices
}
