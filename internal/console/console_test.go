package console

import (
	"io"
	"testing"
)

// A windowsKeyboard reports an end of input for each Ctrl-Z, and for ever once its keys run out.
type windowsKeyboard struct{ keys string }

func (w *windowsKeyboard) Read(p []byte) (int, error) {
	if w.keys == "" {
		return 0, io.EOF
	}
	key := w.keys[:1]
	w.keys = w.keys[1:]
	if key == ctrlZ {
		return 0, io.EOF
	}
	return copy(p, key), nil
}

func TestReadingGoesOnAfterAFalseEnd(t *testing.T) {
	arrived := make(chan byte)
	go readBytes(&windowsKeyboard{"a\x1a\x1ab\x1a\x1ac"}, 2, arrived)
	got := ""
	for b := range arrived {
		got += string(b)
	}
	if got != "abc" {
		t.Errorf("got %q", got)
	}
}

func TestALineThatEndsAtTheEdgeWraps(t *testing.T) {
	e := &editor{width: 5, indent: 2}
	for text, want := range map[string]string{"": "", "ab": "ab", "abc": "abc \b", "abcd": "abcd", "abcdefgh": "abcdefgh \b"} {
		if got := string(e.Paint([]rune(text), 0)); got != want {
			t.Errorf("%q is drawn as %q, want %q", text, got, want)
		}
	}
}
