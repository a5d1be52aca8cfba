package session

import (
	"bombs/internal/console"
	"bombs/internal/speech"
	"bombs/internal/words"
)

// Speech answers in sentences, for a screen reader.
type Speech struct{}

func (Speech) manner() console.Manner { return console.Plain }

func (Speech) answer(s *Session) {
	field := s.game.Field
	position := field.Position()
	r := s.reply
	text := r.text
	switch {
	case r.opening && field.Moved:
		text = words.Lines(programName+". "+speech.Board(position.Size)+" "+speech.Progress(position), text)
	case r.opening:
		text = words.Lines(programName+". "+speech.Board(position.Size), text)
	case r.undone:
		text += " " + speech.Progress(position)
	case r.odds != nil && r.odds.asked != nil:
		text = words.Lines(speech.Risk(position, r.odds.chances, *r.odds.asked), r.odds.caveat)
	case r.odds != nil:
		text = words.Lines(speech.Odds(position, r.odds.chances), r.odds.caveat)
	case r.move != "":
		text += " " + speech.Outcome(position, field.Marks(), r.outcome, r.named)
	case r.outcome != nil:
		text = words.Lines(speech.Outcome(position, field.Marks(), r.outcome, r.named), text)
	}
	s.console.WriteString(s.console.Window().Lines(s.message(text)))
}
