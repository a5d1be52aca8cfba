package session

import (
	"bombs/internal/solver/coach"
	"bombs/internal/speech"
	"bombs/internal/words"
)

// spoken returns a scene as sentences, for a screen reader.
func spoken(sc scene) string {
	field := sc.game.Field
	position := field.Position()
	text := sc.text
	switch {
	case sc.kind == opening && field.Moved:
		text = words.Lines(programName+". "+speech.Board(position.Size)+" "+speech.Progress(position), text)
	case sc.kind == opening:
		text = words.Lines(programName+". "+speech.Board(position.Size), text)
	case sc.kind == undone:
		text += " " + speech.Progress(position)
	case sc.Odds != nil && sc.lookAt != nil:
		text = words.Lines(speech.Risk(position, sc.Odds, sc.lookAt.From), coach.Caveat(position, *sc.Exact))
	case sc.Odds != nil:
		text = words.Lines(speech.Odds(position, sc.Odds), coach.Caveat(position, *sc.Exact))
	case sc.move != nil && sc.move.typed != "":
		text += " " + speech.Move(position, field.Marks(), sc.move.changes, nil)
	case sc.move != nil:
		text = words.Lines(speech.Move(position, field.Marks(), sc.move.changes, sc.move.named), text)
	}
	return sc.message(text)
}
