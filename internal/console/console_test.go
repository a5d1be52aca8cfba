package console

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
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
	reads := make(chan string)
	go passOnReads(&windowsKeyboard{"a\x1a\x1ab\x1a\x1ac"}, 2, reads)
	got := slices.Collect(wholeKeys(reads))
	if !slices.Equal(got, []string{"a", "b", "c"}) {
		t.Errorf("got %q", got)
	}
}

// The clock here is synctest's, so the pauses take no time and are exact.
func TestAKeyIsWholeHoweverItArrives(t *testing.T) {
	const brief, slow, long = 40 * time.Millisecond, 900 * time.Millisecond, 2 * time.Second
	for _, c := range []struct {
		pause       time.Duration
		reads, keys []string
	}{
		{long, []string{"a\x1b[D\x1b[3~é\r"}, []string{"a", Left, deleteKey, "é", "\r"}},
		{brief, []string{"a\x1b", "[", "Db"}, []string{"a", Left, "b"}},
		{slow, []string{"\x1b[", "D\x1b[3", "~"}, []string{Left, deleteKey}},
		{slow, []string{"\x1b[<0;1", "2;5M\xc3", "\xa9"}, []string{"\x1b[<0;12;5M", "é"}},
		{slow, []string{"\x1b", "O", "5"}, []string{"\x1b", "O", "5"}},
		{long, []string{"\x1b[", "D"}, []string{"\x1b[", "D"}},
		{brief, []string{"\x1b[", "\x03\x1b[\r\x1b["}, []string{"\x1b[", ctrlC, "\x1b[", "\r", "\x1b["}},
		{brief, []string{"\xe9\x7f\xe9\b\xe9\xa9a\xe9\xc3\xa9"}, []string{"\xe9", "\x7f", "\xe9", "\b", "\xe9", "\xa9", "a", "\xe9", "é"}},
		{slow, []string{"\xe9", "\x1b[D\xf0\x9f", "1"}, []string{"\xe9", Left, "\xf0", "\x9f", "1"}},
		{brief, []string{"\x1b\xe9a\x1b[\xe9\x1b[1\x7f"}, []string{"\x1b\xe9", "a", "\x1b[", "\xe9", "\x1b[1", "\x7f"}},
		{brief, []string{"\x1b[3$r\x1b[23$m\x1b[3^u"}, []string{"\x1b[3$", "r", "\x1b[23$", "m", "\x1b[3^", "u"}},
		{brief, []string{"\x1b[M \xe9\x7fa"}, []string{"\x1b[M \xe9\x7f", "a"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			reads := make(chan string)
			go func() {
				defer close(reads)
				for _, text := range c.reads {
					reads <- text
					time.Sleep(c.pause)
				}
			}()
			got := slices.Collect(wholeKeys(reads))
			if !slices.Equal(got, c.keys) {
				t.Errorf("%q, %v apart, gave %q, want %q", c.reads, c.pause, got, c.keys)
			}
		})
	}
}

func TestTheKeypadInApplicationMode(t *testing.T) {
	got := ""
	for _, final := range strings.Fields("p q r s t u v w x y j k l m n o X M 2p A") {
		got += fromKeypad("\x1bO" + final)
	}
	if want := "0123456789*+,-./=\r0\x1bOA"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALineThatEndsAtTheEdgeWraps(t *testing.T) {
	e := new(editor)
	e.width.Store(5)
	e.indent.Store(2)
	for text, want := range map[string]string{"": "", "ab": "ab", "abc": "abc \b", "abcd": "abcd", "abcdefgh": "abcdefgh \b"} {
		if got := string(e.Paint([]rune(text), 0)); got != want {
			t.Errorf("%q is drawn as %q, want %q", text, got, want)
		}
	}
}
