package session

// This file steps through a recorded game, with a verdict on each reveal.

import (
	"encoding/json"
	"fmt"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

const reviewPrompt = "Space next, [B]ack, next [M]istake, [P]lay on from here or e[X]it: "

type review struct {
	*Session
	moves   *game.Review
	judged  []coach.Judgement // of the moves that have been reached
	summary *coach.Summary    // of the same
}

func (s *Session) newReview(g *game.Game) *review {
	r := &review{Session: s, moves: g.Review(s.lent.NewGrid), summary: coach.NewSummary()}
	s.prompt = reviewPrompt
	s.begin(r.moves.Game)
	s.untold.Store(nil)
	r.introduce()
	return r
}

func (r *review) introduce() {
	r.reply = reply{opening: true, text: fmt.Sprintf("Replay of %s: %s.", words.Count(r.moves.Total(), "move"), r.game.Kind)}
}

func (r *review) at() int { return r.game.Moves.Len() }

func (r *review) atEnd() bool { return r.at() == r.moves.Total() }

// forward makes the next move, and makes it the reply.
func (r *review) forward() {
	before := r.game.Field
	isNew := r.at() == len(r.judged)
	if isNew {
		before = before.Clone()
	}
	t := r.moves.Forward()
	if isNew {
		r.judged = append(r.judged, judge(before.Position(), t))
		r.summary.Add(r.at(), r.judged[r.at()-1])
	}
	judgement := r.judged[r.at()-1]
	r.focus = r.game.Field.Last
	r.reply = reply{move: t.Move.String(), outcome: &t.Outcome, verdict: judgement.Verdict, closing: true}
	r.reply.text = fmt.Sprintf("Move %d of %d: %s.", r.at(), r.moves.Total(), words.Clip(r.reply.move))
	if judgement.Verdict != "" {
		r.reply.text += " " + judgement.String()
	}
}

func judge(before board.Position, t *game.Turn) coach.Judgement {
	switch {
	case t.Outcome.Opened == 0:
		return coach.Judgement{}
	case t.Move.Auto:
		return coach.Judgement{Verdict: coach.Certain}
	}
	return coach.Judge(before, t.Outcome.Chosen, t.Status() == board.Lost)
}

// goTo shows the position after so many moves.
func (r *review) goTo(moves int) {
	for r.at() > max(moves-1, 0) {
		r.moves.Back()
	}
	r.introduce()
	for r.at() < moves {
		r.forward()
	}
}

// toNextMistake stops just before it, which is the place to play on from.
func (r *review) toNextMistake(skip int) (found bool) {
	start := r.at()
	for !r.atEnd() {
		r.forward()
		if number := r.at(); number > start+skip && r.reply.verdict == coach.Needless {
			text := fmt.Sprintf("Next is move %d. %s", number, r.judged[number-1])
			r.goTo(number - 1)
			r.focus = r.judged[number-1].Guess
			r.reply = reply{text: text}
			return true
		}
	}
	r.goTo(start)
	r.reply = reply{text: "There is no mistake after this.", closing: true}
	return false
}

// print shows every move in turn.
func (r *review) print() error {
	for !r.atEnd() {
		r.answer()
		if err := r.console.Flush(); err != nil {
			return err
		}
		r.forward()
	}
	r.reply.closing = true
	r.answer()
	return nil
}

// browse lets a person step through the game, and reports whether they want to play on.
func (r *review) browse() (playOn bool, err error) {
	skip := 0 // the next move, if it has just been shown as a mistake
	for {
		r.answer()
		key, err := r.console.ReadKey(r.prompt)
		key = strings.ToLower(key)
		shown := skip
		skip = 0
		switch {
		case err != nil || key == "x" || key == "q":
			return false, err
		case key == "p":
			return true, nil
		case key == "b" || key == "\x7f" || key == "\b" || strings.EqualFold(key, console.Left):
			r.goTo(max(r.at()-1, 0))
		case key == "m":
			if r.toNextMistake(shown) || shown > 0 {
				skip = 1
			}
		case r.atEnd():
			return false, nil
		default:
			r.forward()
		}
	}
}

// playOn turns the review into a game. One that is over goes back a move first.
func (r *review) playOn() {
	if r.game.Field.Status() != board.Playing && r.at() > 0 {
		r.moves.Back()
	}
	r.prompt = r.turnPrompt()
	r.begin(r.moves.PlayOn())
	r.reply.text = "This is now a new game, which is not ranked. Type ? for help."
	r.run()
}

func (r *review) printSummary() {
	for !r.atEnd() {
		r.forward()
	}
	if r.form.manner() == console.Bare {
		json.NewEncoder(r.console).Encode(r.summary) // the console reports a failure to write
		return
	}
	r.console.WriteString(r.console.Window().Lines(r.summary.String()))
}
