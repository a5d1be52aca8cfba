package handback

// This file compares names. A student's work is always matched by id, and the name is used only to confirm the match.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func wordsOf(name string) []string {
	return strings.FieldsFunc(norm.NFC.String(name), func(c rune) bool { return !unicode.In(c, unicode.L, unicode.M, unicode.N) })
}

// lettersAndDigits returns the letters and digits of a name, in lower case. Platforms and file systems may change any
// other character.
func lettersAndDigits(name string) string { return strings.ToLower(strings.Join(wordsOf(name), "")) }

// isGarbled reports whether a name has lost characters, as happens when a spreadsheet saves it in a code page that is
// not UTF-8.
func isGarbled(name string) bool { return strings.ContainsAny(name, "?"+string(utf8.RuneError)) }

// isSame reports whether a name from the sheet has the same letters and digits as another. If it is garbled, only the
// ASCII ones are compared.
func isSame(fromSheet, other string) bool {
	a, b := lettersAndDigits(fromSheet), lettersAndDigits(other)
	if isGarbled(fromSheet) && a != b {
		b = strings.Map(func(c rune) rune {
			if c > unicode.MaxASCII {
				return -1
			}
			return c
		}, b)
	}
	return a == b && (a != "" || fromSheet == other)
}

// endsAlike reports whether two names are the same, but for words in front of one, such as a user name or a group.
func endsAlike(fromSheet, other string) bool {
	return slices.ContainsFunc(endingsOf(fromSheet), func(ending string) bool { return isSame(ending, other) }) ||
		slices.ContainsFunc(endingsOf(other), func(ending string) bool { return isSame(fromSheet, ending) })
}

func endingsOf(name string) []string {
	endings := []string{name}
	for at, c := range name {
		if strings.ContainsRune(" -_", c) {
			endings = append(endings, name[at+1:])
		}
	}
	return endings
}

// isSamePerson compares a name that the teacher typed with one in the gradebook. The words may be in any order, so Kim
// Lee matches "Lee, Kim".
func isSamePerson(typed, listed string) bool {
	sorted := func(name string) []string { return slices.Sorted(slices.Values(wordsOf(strings.ToLower(name)))) }
	return typed != "" && (isSame(typed, listed) || slices.Equal(sorted(typed), sorted(listed)))
}

// named returns the works that have exactly this name in the download, and those whose garbled name could be it.
func (s *sheet) named(name string) []*work {
	works := slices.Clone(s.byName[tidy(name)])
	for _, w := range s.garbled {
		if isSame(w.name, name) {
			works = append(works, w)
		}
	}
	return works
}

// tidy removes the spaces round a name, and the apostrophe that the marker adds to stop a spreadsheet from running a
// cell as a formula.
func tidy(name string) string { return norm.NFC.String(strings.Trim(name, " '")) }
