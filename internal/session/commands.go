package session

// This file has the commands that go beyond the assignment. Each is given the text that was typed after its name.

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
	"bombs/internal/speech"
	"bombs/internal/words"
)

func chord(m *match, rest string) (reply, error) {
	if rest == "" {
		return reply{}, fmt.Errorf("no square was given. %s", m.game.Kind.Size.Allowed())
	}
	return m.play(board.Chord, rest)
}

func auto(m *match, _ string) (reply, error) {
	m.unrank()
	t := m.game.Begin(m.deal)
	t.Move.Auto = true
	whyStopped := coach.Auto(t)
	return m.endTurn(t, whyStopped, nil)
}

func undo(m *match, _ string) (reply, error) {
	if m.game.Moves.Len() == 0 {
		return reply{}, errors.New("there is no move to take back")
	}
	m.game.Undo()
	m.recorder.Noted(m.record, game.Undo)
	return reply{kind: undone, text: "Took back the last move."}, nil
}

func save(m *match, rest string) (reply, error) {
	path := typedPath(rest, runtime.GOOS)
	if path == "" {
		// Not an error, which would get a full stop that the player might type.
		return reply{kind: refused, text: "Name a file to save to, such as: save game.bombs"}, nil
	}
	if err := m.recorder.Save(m.record, path); err != nil {
		return reply{}, errors.New(words.Visible(err.Error()))
	}
	return reply{text: words.Visible("Saved. To carry on from here: bombs resume " + forShell(rest, runtime.GOOS))}, nil
}

func look(m *match, rest string) (reply, error) {
	position := m.game.Field.Position()
	if rest == "" && m.status() != board.Playing {
		return reply{kind: page, text: speech.Bombs(position, m.status())}, nil
	}
	if rest == "" && !m.plain {
		return reply{kind: page, text: speech.Overview(position)}, nil
	}
	if line, ok := m.readSquare.Line(rest, position.Size); ok {
		return reply{text: speech.Line(position, line), lookAt: &line}, nil
	}
	areas, err := m.readSquare.Areas(rest, position.Size)
	if err != nil || len(areas) > 1 || m.plain && (areas[0].Block || strings.HasSuffix(rest, ",")) {
		return reply{}, fmt.Errorf("look at one square, row or column: look A1, look 1 or look A. %s", position.Size.Allowed())
	}
	centre := board.Single(areas[0].Centre())
	if areas[0].Block {
		return reply{kind: page, text: speech.Rectangle(position, areas[0]), lookAt: &centre}, nil
	}
	return reply{text: speech.Square(position, centre.From), lookAt: &centre}, nil
}

// positionToHelpWith returns the position that advice should be about. If the game is still being played, it makes it
// unranked. After a loss, it returns the position before the last move.
func positionToHelpWith(m *match) board.Position {
	switch m.status() {
	case board.Lost:
		return m.game.Before().Position()
	case board.Playing:
		m.unrank()
	}
	return m.game.Field.Position()
}

func hint(m *match, _ string) (reply, error) {
	hint := coach.Advise(positionToHelpWith(m))
	return reply{text: hint.Text(), lines: hint.Lines, advice: advice{Hint: &hint}}, nil
}

func why(m *match, rest string) (reply, error) {
	size := m.game.Kind.Size
	if rest == "" {
		return reply{}, fmt.Errorf("name a square, as in why A1. %s", size.Allowed())
	}
	square, err := m.readSquare.One(rest, size)
	if err != nil {
		return reply{}, err
	}
	if m.game.Field.At(square).Revealed() && (m.status() != board.Lost || m.game.Before().At(square).Revealed()) {
		return reply{}, fmt.Errorf("%s is already revealed; ask about a hidden square", square)
	}
	account := coach.Why(positionToHelpWith(m), square)
	return reply{text: account.Text(), lines: account.Lines, advice: advice{Why: &account}}, nil
}

func nudge(m *match, _ string) (reply, error) {
	nudge := coach.PointOut(positionToHelpWith(m))
	lines := []coach.Line{{Text: nudge.Text, Squares: nudge.Clues}}
	return reply{text: nudge.Text, lines: lines, advice: advice{Nudge: &nudge}}, nil
}

func odds(m *match, rest string) (reply, error) {
	var asked *board.Area
	if rest != "" {
		square, err := m.readSquare.One(rest, m.game.Kind.Size)
		if err != nil {
			return reply{}, err
		}
		asked = new(board.Single(square))
	}
	position := positionToHelpWith(m)
	chances, exact := coach.Odds(position)
	text := words.Lines(coach.OddsLegend, coach.Caveat(position, exact))
	return reply{text: text, lookAt: asked, advice: advice{Odds: chances, Exact: &exact}}, nil
}

// help lists the commands that work now.
func help(m *match, _ string) (reply, error) {
	if m.status() != board.Playing {
		return reply{kind: page, text: words.Lines("The game is over. You can type any of these.", tabulate(afterwards))}, nil
	}
	goal := "To win, reveal every safe square and mark every bomb."
	if m.game.Field.Modern() {
		goal = "To win, reveal every safe square. Afterwards, try " + listCommands(afterwards) + "."
	}
	lines := []string{
		goal,
		"A number counts the bombs in the eight squares round it. A bomb ends the game.",
		tabulate(inPlay),
		"SQUARES is one square (r e5), several (m a1 b2) or a rectangle (r a1:c3).",
		"A game at a terminal is kept as you play: bombs resume carries on with it.",
	}
	if m.console.Quick {
		lines = append(lines, "Bare squares: e5 reveals, /e5 marks or unmarks, and a number does the obvious.",
			"Arrows move the pointer. Space or a click plays it; Tab or a right click marks.",
			"Home, End, Page Up, Page Down and the wheel move it further.")
	}
	return reply{kind: page, text: words.Lines(lines...)}, nil
}

// scores shows the best times. The current kind of game comes last, where it stays in view if the list is long.
func scores(m *match, _ string) (reply, error) {
	standings, warnings, err := store.ReadStandings()
	if err != nil {
		return reply{}, errors.New(words.Visible(err.Error()))
	}
	m.console.Warn(warnings...)
	if i := slices.IndexFunc(standings, func(s *store.Standing) bool { return s.Kind == m.game.Kind }); i >= 0 {
		standings = slices.Concat(standings[:i], standings[i+1:], standings[i:i+1])
	}
	return reply{kind: page, text: strings.TrimSuffix(store.ScoreTable(standings), "\n")}, nil
}
