package process

import (
	"testing"
	"time"
)

// The loop outlasts this patience, as a short job would on a machine that is very busy.
func TestAJobThatHasHadLittleOfAProcessorIsNotHung(t *testing.T) {
	host := newHost(t)
	for script, want := range map[string]error{
		"i=0; while [ $i -lt 300000 ]; do i=$((i+1)); done": nil,
		"exec sleep 100": Hung,
	} {
		_, err := host.Run(Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}}, Job{Patience: 400 * time.Millisecond})
		if err != want {
			t.Errorf("%s: got %v, want %v", script, err, want)
		}
	}
}
