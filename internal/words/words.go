// Package words builds the small pieces of English that messages share, and makes text from
// outside the program safe to show.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"bombs/internal/lists"

	"github.com/agnivade/levenshtein"
)

// Count gives "1 bomb" or "2 bombs".
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + Pick(n, noun, noun+"s") }

// Pick chooses between a singular and a plural form.
func Pick(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Join gives "a", "a and b" or "a, b and c", with the given word before the last item.
func Join(items []string, word string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + word + " " + items[last]
}

// List names the items as Join does with "and". A long list ends with a count of the rest.
func List[T fmt.Stringer](items []T) string {
	const longest = 12
	var names []string
	for i, item := range items {
		if i == longest-1 && len(items) > longest {
			names = append(names, fmt.Sprintf("%d more", len(items)-i))
			break
		}
		names = append(names, item.String())
	}
	return Join(names, "and")
}

// Lines puts the texts that are not empty on lines of their own.
func Lines(texts ...string) string {
	return strings.Join(lists.Without(texts, func(text string) bool { return text == "" }), "\n")
}

// Sentence turns a clause, such as the text of an error, into a sentence.
func Sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	if !strings.HasSuffix(clause, ".") && !strings.HasSuffix(clause, "?") {
		clause += "."
	}
	return string(unicode.ToUpper(first)) + clause[size:]
}

// Percent gives a chance as a whole percentage. Only a certainty gives 0 or 100.
func Percent(chance float64) int {
	if chance == 0 || chance == 1 {
		return int(chance) * 100
	}
	return min(max(int(chance*100+0.5), 1), 99)
}

// Visible spells out whatever in text a terminal would obey or hide, so that it is safe to print.
func Visible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case unicode.IsGraphic(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
		text = text[size:]
	}
	return out.String()
}

// VisibleLines is Visible for a text that keeps its line ends.
func VisibleLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Visible(line)
	}
	return strings.Join(lines, "\n")
}

// Clip makes text visible, and short enough to stand in a message.
func Clip(text string) string {
	const longest = 24
	return ClipTo(text, longest)
}

// ClipTo is Clip with room for the given number of characters.
func ClipTo(text string, longest int) string {
	seen := 0
	for i := range text {
		seen++
		if seen > longest {
			return Visible(text[:i]) + "..."
		}
	}
	return Visible(text)
}

// Quote is Clip between quotation marks.
func Quote(text string) string { return `"` + Clip(text) + `"` }

// Nearest finds the choice that typed is most likely a slip for, if any is close.
func Nearest(typed string, choices []string) (string, bool) {
	const maxSlips, shortest, longest = 2, 3, 40
	if len(typed) < shortest || len(typed) > longest {
		return "", false
	}
	typed = strings.ToLower(typed)
	best, fewest := "", maxSlips+1
	for _, choice := range choices {
		slips := levenshtein.ComputeDistance(typed, choice)
		if strings.HasPrefix(choice, typed) {
			slips = min(slips, 1)
		}
		if slips < fewest && slips <= len(choice)/2 {
			best, fewest = choice, slips
		}
	}
	return best, best != ""
}

// Squeeze takes all the white space out of a text.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
