package console

import (
	"bytes"
	"io"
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
	// keyGap is how long the rest of a key may take to arrive. After it, Escape is a key by itself.
	keyGap = 50 * time.Millisecond
)

// readKeys is the only reader of a raw terminal. It hands on whole keys, so that none is left half
// read for the shell, and it acts on Ctrl-C and Ctrl-Z itself, so that they work while the game is busy.
func (t *terminal) readKeys() {
	defer close(t.keys)
	arrived := make(chan byte, cap(t.keys))
	go readBytes(t.in, maxFalseEnds, arrived)
	previous := ""
	for first := range arrived {
		key := restOfKey(first, arrived)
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

// readBytes passes on what is read, until an error or more than falseEnds ends of input in a row.
func readBytes(in io.Reader, falseEnds int, arrived chan<- byte) {
	defer close(arrived)
	buffer := make([]byte, 4096)
	for ends := 0; ends <= falseEnds; {
		n, err := in.Read(buffer)
		for _, b := range buffer[:n] {
			arrived <- b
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

func restOfKey(first byte, arrived <-chan byte) string {
	key := []byte{first}
	for !isWhole(key) {
		select {
		case b, ok := <-arrived:
			if !ok {
				return string(key)
			}
			if b < ' ' { // Enter or Ctrl-C is never part of another key
				key = key[:0]
			}
			key = append(key, b)
		case <-time.After(keyGap):
			return string(key)
		}
	}
	return string(key)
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
