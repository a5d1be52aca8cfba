package rows

// How a strange file is read.
//
// A first pass over the start of the file finds out whether its grid is in brackets, and which
// symbols it uses. Those are the ones on the lines that are as wide as most lines are. A letter must
// also be on two such lines, or be the only strange letter on its own, or it could be part of a title.
// With its alphabet settled, the file is read like any other.

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/files/textfile"
)

// frames are the characters that draw boxes and lists. They are cells only if the caller says so.
const frames = `|+=:/\<>[](){}`

// Survey adds to the reader's alphabet the symbols of the grid that starts with head, which may be
// the whole file.
func (r *Reader) Survey(head []byte, whole bool) {
	var lines []string
	for raw := range textfile.ReadableLines(head) {
		if line := strings.TrimSpace(raw); strings.Trim(line, padding+delimiters) == "" {
			r.blanks = r.blanks || strings.Contains(raw, " ")
		} else if !isFence(line) {
			lines = append(lines, line)
		}
	}
	if opener := r.findOpener(lines, whole); opener != 0 {
		r.lists = newLists(opener)
		r.blanks = false
		lines = newLists(opener).all(textfile.NewFile("", bytes.NewReader(head)))
	}
	lines = r.thinned(lines)
	var plain, hashed []string
	for _, line := range r.likelyRows(lines) {
		if strings.HasPrefix(line, "#") && r.lists == nil {
			hashed = append(hashed, line)
		} else {
			plain = append(plain, line)
		}
	}
	known := *r.Alphabet
	r.learnLetters(slices.Concat(plain, hashed))
	for _, line := range plain {
		r.learn(line)
	}
	// Under rows in the usual symbols, a line such as #---- is a comment that is meant as a rule.
	r.strange = known.ascii != r.ascii || len(known.wide) != len(r.wide)
	usual := !r.strange && slices.ContainsFunc(plain, hasSymbol)
	for _, line := range hashed {
		if !usual || strings.Trim(line, "#-= ") != "" {
			r.learn(line)
		}
	}
}

// thinned leaves out most of the long lines that hold nothing new, so that a large grid is quick to read.
func (a *Alphabet) thinned(lines []string) []string {
	const long, enough = 100, 20
	seen := 0
	return slices.DeleteFunc(lines, func(line string) bool {
		if len(line) < long || !a.isPacked(line) && strings.ContainsFunc(line, func(c rune) bool { return !a.has(c) && !isSeparator(c) }) {
			return false
		}
		seen++
		return seen > enough
	})
}

// likelyRows picks the lines that could be rows, bare of comments, and are of the commonest width.
func (r *Reader) likelyRows(lines []string) (likely []string) {
	var widths, votes []int
	for _, line := range lines {
		line = strings.Trim(line, padding+delimiters)
		if r.lists == nil && hasPhrase(line) {
			line = r.withoutComment(line)
		}
		if line == "" || len(r.strangeLetters(r.shortened(line))) > mostLetters || hasPhrase(r.shortened(line)) && !r.has(' ') && r.hasWords(line) {
			continue
		}
		line = r.shortened(line)
		likely = append(likely, line)
		widths = append(widths, width(line))
		if !strings.HasPrefix(line, "#") {
			votes = append(votes, width(line))
		}
	}
	if r.has(' ') { // the widths say nothing without the spaces
		return likely
	}
	// A title comes before the rows, so in a tie the later lines win.
	if votes == nil { // lines that may be comments count only when there are no others
		votes = slices.Clone(widths)
	}
	slices.Reverse(votes)
	usual := commonest(votes)
	var chosen []string
	for i, line := range likely {
		if widths[i] == usual {
			chosen = append(chosen, line)
		}
	}
	return chosen
}

// hasPhrase reports whether a line has both a gap and characters that are run together, as no row does.
func hasPhrase(line string) bool {
	if !strings.ContainsAny(line, " "+Separators) {
		return false
	}
	together := false
	for _, c := range line {
		if IsDecoration(c) {
			continue
		}
		if together && !isSeparator(c) {
			return true
		}
		together = !isSeparator(c)
	}
	return false
}

// learnLetters adds the letters that are on more than one of the lines.
func (r *Reader) learnLetters(lines []string) {
	seen := map[rune]bool{}
	for _, line := range lines {
		for _, letter := range r.strangeLetters(line) {
			if seen[letter] {
				r.add(letter)
			}
			seen[letter] = true
		}
	}
}

// learn adds the symbols of a line, unless it has words.
func (r *Reader) learn(line string) {
	if r.hasWords(line) && r.lists == nil {
		return
	}
	for _, c := range line {
		switch {
		case r.has(c):
		case '0' <= c && c <= '8':
			for digit := '0'; digit <= '8'; digit++ {
				r.add(digit)
			}
		case !isSeparator(c) && !IsDecoration(c) && !isFrame(c) && unicode.IsGraphic(c) && (c == '9' || !unicode.IsDigit(c)):
			r.add(c)
		}
	}
}

func isFrame(c rune) bool {
	const firstBoxDrawing, lastBoxDrawing = '\u2500', '\u257f'
	return strings.ContainsRune(frames, c) || firstBoxDrawing <= c && c <= lastBoxDrawing
}

func hasSymbol(line string) bool {
	return strings.ContainsFunc(line, func(c rune) bool { return !isSeparator(c) && !unicode.IsDigit(c) })
}

// findOpener gives the bracket that the rows are in, or 0. A title may be in brackets too, so it goes
// by the last line, or in a long file by the first.
func (r *Reader) findOpener(lines []string, whole bool) byte {
	lines = slices.DeleteFunc(slices.Clone(lines), textfile.IsComment)
	if len(lines) == 0 {
		return 0
	}
	first, last := lines[0], r.withoutComment(lines[len(lines)-1])
	if !strings.ContainsAny(last, "[](){}") && (whole || !strings.ContainsAny(first[:1], "[{") || r.hasWords(first)) {
		return 0
	}
	for _, opener := range []byte("[{(") {
		opens := func(line string) bool { return strings.IndexByte(line, opener) >= 0 }
		if !r.has(rune(opener)) && slices.ContainsFunc(lines, opens) {
			return opener
		}
	}
	return 0
}
