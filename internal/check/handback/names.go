package handback

// This file compares names. A name never says whose an individual's work is: it only confirms a number.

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

// skeleton is the letters and digits of a name, which are all that every platform and file system keeps.
func skeleton(name string) string { return strings.ToLower(strings.Join(wordsOf(name), "")) }

// isSpoilt reports whether a spreadsheet may have saved a name in a code page that is not UTF-8.
func isSpoilt(name string) bool { return strings.ContainsAny(name, "?"+string(utf8.RuneError)) }

// isSame compares the skeletons of a name from the sheet and another. Of a spoilt name, only the ASCII is left to go by.
func isSame(fromSheet, other string) bool {
	a, b := skeleton(fromSheet), skeleton(other)
	if isSpoilt(fromSheet) && a != b {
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

// isSamePerson lets a teacher type the words of a name in any order, as in Kim Lee for Canvas's "Lee, Kim".
func isSamePerson(typed, listed string) bool {
	sorted := func(name string) []string { return slices.Sorted(slices.Values(wordsOf(strings.ToLower(name)))) }
	return typed != "" && (isSame(typed, listed) || slices.Equal(sorted(typed), sorted(listed)))
}

// named lists the works whose name in the download is exactly this, as far as a spoilt one can tell.
func (s *sheet) named(name string) []*work {
	works := slices.Clone(s.byName[tidy(name)])
	for _, w := range s.spoilt {
		if isSame(w.name, name) {
			works = append(works, w)
		}
	}
	return works
}

// tidy takes off the spaces round a name, and the apostrophe that keeps a cell from being a formula.
func tidy(name string) string { return norm.NFC.String(strings.Trim(name, " '")) }
