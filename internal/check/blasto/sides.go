package blasto

// This file shows the right output beside a wrong one.

import (
	"slices"
	"strings"

	"bombs/internal/words"
)

// sideBySide returns the right output and the program's output in two columns. It shows only one block of each: the
// first "Iteration" in which they differ.
func sideBySide(want, got string) string {
	const width, above, height = 24, 3, 13
	filled := func(text string) []string {
		return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return words.Squeeze(line) == "" })
	}
	left, right := filled(want), filled(got)
	start := 0
	for at := 0; at < len(left) && (at == 0 || at <= len(right) && words.Squeeze(left[at-1]) == words.Squeeze(right[at-1])); at++ {
		if at > 0 && number.MatchString(left[at]) && !number.MatchString(left[at-1]) {
			start = at
		}
	}
	if len(right) > len(left) && words.Squeeze(strings.Join(right[:len(left)], "")) == words.Squeeze(want) {
		start = len(left)
	}
	lines := []string{"", padded("It should print:", width) + "It prints:"}
	for at := start; at < start+height && at < max(len(left), len(right)); at++ {
		a, b := lineAt(left, at), lineAt(right, at)
		if at > start+above && number.MatchString(a) {
			break
		}
		if at == len(left) {
			a = "(the output should end)"
		}
		line := padded(a, width) + words.ClipTo(b, 2*width)
		if words.Squeeze(a) != words.Squeeze(b) {
			line = padded(line, 2*width) + " <- differs"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(width-len(text), 0))
}

func lineAt(lines []string, at int) string {
	if at >= len(lines) {
		return ""
	}
	return lines[at]
}
