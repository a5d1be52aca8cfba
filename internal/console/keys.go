package console

import (
	"io"
	"iter"
	"regexp"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"
)

const (
	ctrlC     = "\x03"
	ctrlD     = "\x04"
	ctrlL     = "\x0c"
	ctrlT     = "\x14"
	ctrlU     = "\x15"
	ctrlW     = "\x17"
	deleteKey = "\x1b[3~"
	ctrlZ     = "\x1a"
	escape    = '\x1b'
)

// Some terminals send Alt as an Escape before the key.
const (
	altBackspace = "\x1b\x7f"
	altLeft      = "\x1b" + Left
	altRight     = "\x1b" + Right
)

// How long the rest of a key may take to arrive, if it did not come in the same read as the start.
const (
	escapeGap = 50 * time.Millisecond // after this, Escape is a key by itself
	keyGap    = time.Second           // any other start is all but sure to go on, however slow the link
)

// The codes that turn bracketed paste on and off, and those that a terminal then puts round pasted text.
const (
	markPastes   = "\x1b[?2004h"
	unmarkPastes = "\x1b[?2004l"
	pasteStart   = "\x1b[200~"
	pasteEnd     = "\x1b[201~"
)

// A keystroke is one whole key, or one report from the mouse.
type keystroke struct {
	key    string
	pasted bool
	at     time.Time // when it arrived, which may be long before it is used
}

// readKeys is the only reader of a raw terminal. It hands on whole keys, so that none is left half
// read for the shell, and it acts on Ctrl-C and Ctrl-Z itself, so that they work while the game is busy.
func (t *terminal) readKeys() {
	defer close(t.keys)
	reads := make(chan string)
	go passOnReads(t.in, maxFalseEnds, reads)
	previous := ""
	pasting := false
	for key := range wholeKeys(reads) {
		switch {
		case key == ctrlC:
			t.guard.halt(syscall.SIGINT, true)
		case key == ctrlZ:
			pasting = false
			t.suspend()
		case key == pasteStart || key == pasteEnd:
			pasting = key == pasteStart
		case key == "\n" && previous == "\r": // pasted CRLF is one Enter
		case pasting && key[0] == escape: // pasted text works no key
		case pasting && key == "\t":
			t.keys <- keystroke{" ", pasting, time.Now()}
		default:
			t.keys <- keystroke{fromKeypad(key), pasting, time.Now()}
		}
		previous = key
	}
}

// keypadKey is how a keypad in application mode sends a key: the number is for Shift, Ctrl or Alt.
var keypadKey = regexp.MustCompile(`^\x1bO[0-9;]*([j-yMX])$`)

// fromKeypad gives the digit, sign or Enter that such a key stands for. Any other key stays as it is.
func fromKeypad(key string) string {
	const offset = 'p' - '0'
	match := keypadKey.FindStringSubmatch(key)
	switch {
	case match == nil:
		return key
	case match[1] == "X":
		return "="
	}
	return string(rune(match[1][0] - offset))
}

// passOnReads sends what each read gives, until an error or more than falseEnds ends of input in a row.
func passOnReads(in io.Reader, falseEnds int, reads chan<- string) {
	defer close(reads)
	buffer := make([]byte, 4096)
	for ends := 0; ends <= falseEnds; {
		n, err := in.Read(buffer)
		if n > 0 {
			reads <- string(buffer[:n])
		}
		switch err {
		case nil:
			ends = 0
		case io.EOF:
			ends++
		default:
			return
		}
	}
}

// wholeKeys cuts reads into keys. No clock runs within one read, so a machine that stalls cannot split a key there.
func wholeKeys(reads <-chan string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for unused := range reads {
			for unused != "" {
				var key string
				key, unused = cutKey(unused, reads)
				if !yield(key) {
					return
				}
			}
		}
	}
}

// cutKey takes the first key off some text, and reads more if the text ends part way through it.
func cutKey(text string, reads <-chan string) (first, rest string) {
	for {
		length, whole := keyLength(text)
		more := ""
		if !whole {
			more = awaitRest(text, reads)
		}
		if more == "" {
			return text[:length], text[length:]
		}
		text += more
	}
}

// awaitRest gives the next read, or "" if none comes in time to be the rest of a key. It counts short
// waits, because a machine that stalls would use up the whole of one long wait at a stroke.
func awaitRest(start string, reads <-chan string) string {
	const pause = 10 * time.Millisecond
	gap := keyGap
	if start == string(escape) {
		gap = escapeGap
	}
	for range gap / pause {
		select {
		case text := <-reads:
			return text
		case <-time.After(pause):
		}
	}
	return ""
}

// keyLength measures the character, Alt-character or escape sequence that text starts with. If the text
// ends too soon, the key is not whole. A byte that cannot be part of the key is left for the next one.
func keyLength(text string) (length int, whole bool) {
	const firstFinalByte, lastFinalByte = '@', '~'
	const rxvtShift = '$' // it ends a shifted key, against the standard
	switch {
	case text[0] != escape:
		_, length = utf8.DecodeRuneInString(text)
		return length, utf8.FullRuneInString(text)
	case strings.HasPrefix(text, altLeft) || strings.HasPrefix(text, altRight):
		return len(altLeft), true
	case len(text) == 1 || text[1] < ' ':
		return 1, len(text) > 1
	case text[1] != '[' && text[1] != 'O':
		length, whole = keyLength(text[1:])
		return 1 + length, whole
	}
	isOldMouse := strings.HasPrefix(text, oldMouseReport)
	for at := len("\x1b["); at < len(text); at++ {
		c := text[at]
		if c < ' ' || c > lastFinalByte && !isOldMouse {
			return at, true
		}
		isFinal := c >= firstFinalByte && c != '[' || c == rxvtShift
		if isOldMouse && at+1 == len(oldMouseReport+"bxy") || !isOldMouse && isFinal {
			return at + 1, true
		}
	}
	return len(text), false
}
