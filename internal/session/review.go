package session

// This file steps through a recorded game, with a verdict on each reveal.

import (
	"fmt"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/game"
	"bombs/internal/screen"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

const reviewPrompt = "Space next, [B]ack, next [M]istake, [P]lay on from here or e[X]it: "

type review struct {
	dialogue *dialogue
	moves    *game.Review
	match    *match            // a match on the same game, which the command look needs
	judged   []coach.Judgement // the judgement of each move that has been reached so far
	summary  *coach.Summary    // the summary of the moves that have been reached so far
}

func (s *Session) newReview(g *game.Game) *review {
	r := &review{dialogue: s.dialogue, moves: g.Review(s.blankGrid(g)), summary: coach.NewSummary()}
	r.match = &match{game: r.moves.Game, readSquare: s.assignment.ReadSquare}
	r.introduce()
	return r
}

func (r *review) say(next reply) { r.dialogue.setReply(next, r.moves.Field) }

func (r *review) show() {
	field := r.moves.Field
	r.dialogue.show(scene{game: r.moves.Game, status: field.Status(), closing: true, prompt: reviewPrompt, lookWith: lookName})
}

func (r *review) introduce() {
	r.say(reply{kind: opening, text: fmt.Sprintf("Replay of %s: %s.", words.Count(r.moves.Total(), "move"), r.moves.Kind)})
}

func (r *review) at() int { return r.moves.Moves.Len() }

func (r *review) atEnd() bool { return r.at() == r.moves.Total() }

// forward plays the next move, queues the reply that describes it, and returns its judgement.
func (r *review) forward() coach.Judgement {
	before := r.moves.Field
	isNew := r.at() == len(r.judged)
	if isNew {
		before = before.Clone()
	}
	t := r.moves.Forward()
	if isNew {
		r.judged = append(r.judged, r.judge(before.Position(), t))
		r.summary.Add(r.at(), r.judged[r.at()-1])
	}
	judgement := r.judged[r.at()-1]
	move := &moveReport{changes: &t.Changes, typed: t.Move.String(), verdict: judgement.Verdict}
	text := fmt.Sprintf("Move %d of %d: %s. %s", r.at(), r.moves.Total(), words.Clip(move.typed), judgement)
	text = strings.TrimSpace(text)
	if t.Changes.Refusal != nil {
		text += " " + words.Sentence(t.Changes.Refusal.Error())
	}
	r.say(reply{text: text, move: move})
	return judgement
}

func (r *review) judge(before board.Position, t *game.Turn) (j coach.Judgement) {
	lost := t.Status() == board.Lost
	switch {
	case t.Changes.Opened == 0:
	case t.Move.Auto:
		j.Verdict = coach.Certain
	default:
		j = coach.Judge(before, t.Position(), t.Changes.Chosen, lost)
	}
	j.WrongMarks = r.moves.WrongMarks(before, t)
	if lost {
		j.Blame = r.moves.Blame(t)
	}
	return j
}

// goTo goes to the position after the given number of moves.
func (r *review) goTo(moves int) {
	r.moves.BackTo(max(moves-1, 0))
	r.introduce()
	for r.at() < moves {
		r.forward()
	}
}

// toNextMistake goes to the position just before the next mistake, so that the player can play on from there. It
// ignores the first skip moves, and reports whether it found a mistake.
func (r *review) toNextMistake(skip int) (found bool) {
	start := r.at()
	for !r.atEnd() {
		judgement := r.forward()
		square, isFault := judgement.Fault()
		if number := r.at(); number > start+skip && isFault {
			r.goTo(number - 1)
			r.say(reply{text: fmt.Sprintf("Next is move %d. %s", number, judgement), lookAt: new(board.Single(square))})
			return true
		}
	}
	r.goTo(start)
	r.say(reply{text: "There is no mistake after this."})
	return false
}

// print shows every move in turn.
func (r *review) print() error {
	for !r.atEnd() {
		r.show()
		if err := r.dialogue.console.Flush(); err != nil {
			return err
		}
		r.forward()
	}
	r.show()
	return nil
}

// browse lets a person step through the game, and reports whether they want to play on.
func (r *review) browse() (playOn bool) {
	skip := 0 // 1 if the next move has just been shown as a mistake, so that M goes past it
	for !r.dialogue.ended {
		r.show()
		key, err := r.dialogue.console.ReadKey(reviewPrompt)
		r.dialogue.stop(err)
		key = strings.ToLower(key)
		shown := skip
		skip = 0
		switch {
		case err != nil || key == "x" || key == "q":
			return false
		case key == "p":
			return true
		case key == lookName[:1]:
			r.look()
		case key == "b" || key == "\x7f" || key == "\b" || strings.EqualFold(key, console.Left):
			r.goTo(max(r.at()-1, 0))
		case strings.EqualFold(key, console.Home):
			r.goTo(min(1, r.moves.Total()))
		case strings.EqualFold(key, console.End):
			r.goTo(r.moves.Total())
		case key == "m":
			if r.toNextMistake(shown) || shown > 0 {
				skip = 1
			}
		case !r.atEnd():
			r.forward()
		case key == " " || key == "\r" || strings.EqualFold(key, console.Right):
			return false
		default: // leaving now would send the rest of a mistyped word to the shell
			r.dialogue.repeat()
		}
	}
	return false
}

// look reads the rest of the command, whose first letter has been taken as a key.
func (r *review) look() {
	line, err := r.dialogue.ask(screen.ShortPrompt + lookName[:1])
	var answer reply
	if err == nil {
		answer, err = look(r.match, strings.TrimSpace(strings.TrimPrefix(strings.ToLower(line), lookName[1:])))
	}
	if err != nil {
		answer = reply{text: words.Sentence(err.Error())}
	}
	r.say(answer)
}

// sumUp plays all the remaining moves, and returns the summary of the whole game.
func (r *review) sumUp() *coach.Summary {
	for !r.atEnd() {
		r.forward()
	}
	return r.summary
}

func (r *review) printSummary() {
	c := r.dialogue.console
	if c.Form == console.JSON {
		writeJSON(c, r.sumUp())
		return
	}
	c.WriteString(c.Window().Lines(r.sumUp().String()))
}
