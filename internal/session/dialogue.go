package session

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"bombs/internal/console"
	"bombs/internal/files/textfile"
	"bombs/internal/variant"
	"bombs/internal/words"
)

// A dialogue reads the player's lines, and shows the reply to each in the form that was asked for.
type dialogue struct {
	console    *console.Console
	strict     bool
	viewport   *viewport
	assignment Assignment

	nextReply, lastReply reply
	askedForKey          bool
	ended                bool
	err                  error // the error that ended the dialogue, or nil if the player chose to leave
}

func openDialogue(assignment Assignment, std console.Streams, options Options) *dialogue {
	c := console.Open(std, options.Options)
	return &dialogue{
		console:    c,
		strict:     options.Script.Strict,
		viewport:   &viewport{console: c, drawGrid: assignment.DrawGrid, drawScreen: assignment.DrawScreen},
		assignment: assignment,
	}
}

// setReply makes a reply the next to be shown, and moves the view to what it is about.
func (d *dialogue) setReply(r reply, field *variant.Field) {
	d.nextReply = r
	d.viewport.followReply(r, field)
}

// repeat makes the last reply the next one too.
func (d *dialogue) repeat() {
	d.nextReply = d.lastReply
	d.nextReply.repeated = true
}

// keepMessage shows the last reply again, unless there is a new one, or the last was a full page of text such as help.
func (d *dialogue) keepMessage() {
	if d.nextReply.text == "" && d.lastReply.kind != page {
		d.repeat()
	}
}

// show writes the next reply.
func (d *dialogue) show(sc scene) {
	sc.reply = d.nextReply
	d.lastReply = d.nextReply
	d.nextReply = reply{}
	if sc.game.Field.Overmarked() {
		sc.footer = d.assignment.FullMessage
	} else if sc.closing {
		sc.footer = d.assignment.Endings[sc.game.Field.Status()] + sc.offer
	}
	if sc.kind == refused && !sc.repeated {
		d.reject(sc.text)
	}
	d.console.NewPage()
	switch d.console.Form {
	case console.JSON:
		writeJSON(d.console, stateOf(sc))
	case console.Speech:
		d.console.WriteString(d.console.Window().Lines(spoken(sc)))
	case console.Screen:
		d.viewport.show(sc)
	}
}

// ask prompts for a line.
func (d *dialogue) ask(prompt string) (string, error) {
	if d.ended {
		return "", d.err
	}
	line, err := d.console.ReadLine(prompt)
	return d.handleLine(line, err)
}

// askFurther is like ask, for a follow-up question such as the prompt for a square. With --strict, it is an error if
// the input ends there.
func (d *dialogue) askFurther(question string) (string, error) {
	line, err := d.ask(question)
	if d.strict && err == io.EOF {
		d.err = nil
		d.reject("The input ended in the middle of a move, with no answer to: " + strings.TrimRight(question, ": "))
	}
	return line, err
}

// handleLine processes the result of reading a line. An empty line shows the next page of a long explanation. An error
// ends the dialogue, unless it only says that this line is too long or is not text.
func (d *dialogue) handleLine(line string, err error) (string, error) {
	rest := d.viewport.heldBack
	d.viewport.heldBack = nil
	if err != nil {
		if _, bad := errors.AsType[*textfile.BadLine](err); !bad {
			d.stop(err)
		}
		return "", err
	}
	if line == "" && rest != nil {
		d.nextReply = d.lastReply
		d.nextReply.lines = rest
		d.nextReply.repeated = false
	}
	return line, nil
}

// awaitKey ends the dialogue once a key is pressed. A script is not waited for.
func (d *dialogue) awaitKey(prompt string) {
	_, err := d.console.ReadKey(prompt)
	d.stop(err)
	d.askedForKey = true
	d.ended = true
}

// stop ends the dialogue if there is an error.
func (d *dialogue) stop(err error) {
	if err != nil && d.err == nil {
		d.ended = true
		d.err = err
	}
}

// reject stops the session with an error that names the last line read, if --strict was given. Otherwise it does
// nothing.
func (d *dialogue) reject(cause string) {
	if d.strict {
		d.stop(Unmet(fmt.Sprintf("%s:%d: %s", textfile.Label(textfile.Stdin), d.console.LineNumber(), cause)))
	}
}

// checkLeftOvers rejects a --strict script that has more lines after its last game. If the game asked for a key, one
// line of one character is allowed.
func (d *dialogue) checkLeftOvers() {
	if !d.strict || d.err != nil || d.console.AtTerminal {
		return
	}
	line, more := d.console.LeftOver()
	if more && d.askedForKey && utf8.RuneCountInString(line) == 1 {
		line, more = d.console.LeftOver()
	}
	if more {
		d.reject(words.Quote(line) + " comes after the end of the game.")
	}
}
