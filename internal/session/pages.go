package session

// This file keeps the squares that an explanation names in view, by showing a long one a page at a time.

import (
	"regexp"
	"strings"

	"bombs/internal/board"
)

const morePrompt = " (Enter for more)"

var (
	squareName = regexp.MustCompile(`\b[A-Z]{1,3}[0-9]+\b`)
	// A piece of text ends after a sentence, or an item of a list.
	piece = regexp.MustCompile(`(?s).*?([.;][ \n]|$)`)
)

// paginate cuts the reply down to the longest start whose squares are all in view, and holds back the rest.
func (f frame) paginate() {
	whole := f.reply.text
	f.heldBack = ""
	pieces := piece.FindAllString(whole, -1)
	for n := len(pieces); n > 0; n-- {
		page := strings.Join(pieces[:n], "")
		f.heldBack = whole[len(page):]
		f.reply.text = strings.TrimSpace(page)
		if f.heldBack != "" {
			f.reply.text += morePrompt
		}
		if f.showsAllOf(f.reply.text) {
			return
		}
	}
}

// showsAllOf aims the view at the squares of a text, and reports whether they fit in the window with it.
func (f frame) showsAllOf(text string) bool {
	var bounds *board.Area
	for _, name := range squareName.FindAllString(text, -1) {
		if s, err := f.lent.ReadSquare.One(name, f.Size()); err == nil && bounds == nil {
			bounds = new(board.Single(s))
		} else if err == nil {
			*bounds = bounds.Including(s)
		}
	}
	if bounds == nil {
		return true
	}
	f.focus = bounds.Centre()
	part := f.fit(text)
	// A number is no use without the rows next to it.
	const fewestRows = 5
	return part.Contains(bounds.From) && part.Contains(bounds.To) && part.Size().Rows >= min(bounds.Size().Rows+2, fewestRows, f.Size().Rows)
}

// turnPage answers an empty line with the rest of an explanation. Any other line drops it.
func (s *Session) turnPage(line string) {
	if line == "" && s.heldBack != "" {
		s.reply = s.shown
		s.reply.text = s.heldBack
		s.reply.pointing = false
	}
	s.heldBack = ""
}
