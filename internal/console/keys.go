package console

import (
	"bytes"
	"io"
	"iter"
	"syscall"
	"time"
	"unicode/utf8"
)

const (
	ctrlC     = "\x03"
	ctrlD     = "\x04"
	ctrlL     = "\x0c"
	ctrlT     = "\x14"
	deleteKey = "\x1b[3~"
	ctrlZ     = "\x1a"
	escape    = '\x1b'
)

// How long the rest of a key may take to arrive, if it did not come in the same read as the start.
const (
	escapeGap = 50 * time.Millisecond // after this, Escape is a key by itself
	keyGap    = time.Second           // any other start is all but sure to go on, however slow the link
)

// readKeys is the only reader of a raw terminal. It hands on whole keys, so that none is left half
// read for the shell, and it acts on Ctrl-C and Ctrl-Z itself, so that they work while the game is busy.
func (t *terminal) readKeys() {
	defer close(t.keys)
	reads := make(chan string)
	go passOnReads(t.in, maxFalseEnds, reads)
	previous := ""
	for key := range wholeKeys(reads) {
		switch {
		case key == ctrlC:
			t.guard.halt(syscall.SIGINT, true)
		case key == ctrlZ:
			t.suspend()
		case key == "\n" && previous == "\r": // pasted CRLF is one Enter
		default:
			t.keys <- key
		}
		previous = key
	}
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
	var key []byte
	for text != "" {
		if text[0] < ' ' { // Enter or Ctrl-C is never part of another key
			key = key[:0]
		}
		key = append(key, text[0])
		text = text[1:]
		if isWhole(key) {
			break
		}
		if text == "" {
			text = awaitRest(key, reads)
		}
	}
	return string(key), text
}

// awaitRest gives the next read, or "" if none comes in time to be the rest of a key. It counts short
// waits, because a machine that stalls would use up the whole of one long wait at a stroke.
func awaitRest(start []byte, reads <-chan string) string {
	const pause = 10 * time.Millisecond
	gap := keyGap
	if string(start) == string(escape) {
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

// isWhole reports whether key is a complete character, Alt-character or escape sequence.
func isWhole(key []byte) bool {
	switch {
	case key[0] != escape:
		return utf8.FullRune(key)
	case bytes.HasPrefix(key, []byte(oldMouseReport)):
		return len(key) == len(oldMouseReport+"bxy")
	case len(key) > 1 && (key[1] == '[' || key[1] == 'O'):
		const firstFinalByte = '@'
		return len(key) > 2 && key[len(key)-1] >= firstFinalByte && key[len(key)-1] != '['
	default:
		return utf8.FullRune(key[1:])
	}
}
