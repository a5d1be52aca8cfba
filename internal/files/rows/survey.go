package rows

// This file detects the format of a grid that another program has written.
//
// A first pass over the start of the file finds out whether the grid is in brackets, and which symbols it uses. The
// symbols are taken from the lines that have the commonest width. A letter could be part of a title, so it counts only
// if it is on two such lines, or is the only unknown letter on its line. Once the alphabet is known, the file is read
// like any other.

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/files/textfile"
)

// frames are the characters that draw boxes and lists. They are cells only if the caller has put them in the alphabet.
const frames = `|+=:/\<>[](){}`

// DetectSymbols adds the symbols that a grid uses to the reader's alphabet. It is given the start of the file, and
// whether that is the whole file.
func (r *Reader) DetectSymbols(head []byte, whole bool) {
	var lines []string
	for raw := range textfile.ReadableLines(head) {
		if line := strings.TrimSpace(raw); strings.Trim(line, padding+delimiters) == "" {
			r.blanks = r.blanks || strings.Contains(raw, " ")
		} else if !isFence(line) {
			lines = append(lines, line)
		}
	}
	if opener := r.findOpener(lines, whole); opener != 0 {
		r.lists = newListParser(opener)
		r.blanks = false
		lines = newListParser(opener).all(textfile.NewFile("", bytes.NewReader(head)))
	}
	lines = r.sampled(lines)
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
	// If the rows use the usual symbols, a line such as #---- is a comment that draws a line, and adds no symbols.
	r.hasNewSymbols = known.ascii != r.ascii || len(known.wide) != len(r.wide)
	usual := !r.hasNewSymbols && slices.ContainsFunc(plain, hasSymbol)
	for _, line := range hashed {
		if !usual || strings.Trim(line, "#-= ") != "" {
			r.learn(line)
		}
	}
}

// sampled drops all but the first 20 long lines that have no new symbol, so that a large grid is quick to read.
func (a *Alphabet) sampled(lines []string) []string {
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

// likelyRows returns the lines that could be rows and have the commonest width, with their comments removed.
func (r *Reader) likelyRows(lines []string) (likely []string) {
	var widths, votes []int
	for _, line := range lines {
		line = strings.Trim(line, padding+delimiters)
		if r.lists == nil && hasPhrase(line) {
			line = r.withoutComment(line)
		}
		if line == "" || len(r.nonCellLetters(r.shortened(line))) > mostLetters || hasPhrase(r.shortened(line)) && !r.has(' ') && r.hasWords(line) {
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

// learnLetters adds to the alphabet each letter that is on more than one of the lines.
func (r *Reader) learnLetters(lines []string) {
	seen := map[rune]bool{}
	for _, line := range lines {
		for _, letter := range r.nonCellLetters(line) {
			if seen[letter] {
				r.add(letter)
			}
			seen[letter] = true
		}
	}
}

// learn adds the symbols of a line to the alphabet, unless the line has words.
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

// findOpener returns the opening bracket that the rows are written in, or 0 if they are not in brackets. A title may
// have brackets too, so it looks at the last line. If the end of the file has not been read, it also looks at the
// first.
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
