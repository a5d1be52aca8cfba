package marks

import "testing"

func TestAnOlderPageNoLongerSaysWhatTheWorkEarns(t *testing.T) {
	for old, want := range map[string]string{
		"Until then, 1 other check cannot be made, and earns nothing.": "Until then, 1 other check cannot be tested.",
		"Until then, 2 other checks cannot be made, and earn nothing.": "Until then, 2 other checks cannot be tested.",
	} {
		if got := UpdateWording(old); got != want {
			t.Errorf("got %q", got)
		}
	}
}
