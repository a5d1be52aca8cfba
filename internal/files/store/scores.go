package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
)

const scoresFormat = "bombs-scores"

// A Result is one ranked game that has ended. The scores file is a list of them, and every
// statistic is worked out from it.
type Result struct {
	Date    string
	ID      string
	Won     bool
	Time    time.Duration
	ThreeBV int
	Kind    board.Kind
}

func (r Result) line() []byte {
	status := board.Lost
	if r.Won {
		status = board.Won
	}
	return fmt.Appendf(nil, "%s %s %s %s %d %s\n", r.Date, r.ID, status, appendSeconds(nil, r.Time), r.ThreeBV, r.Kind)
}

func parseResult(line string) (Result, bool) {
	const fieldCount = 6
	fields := strings.SplitN(line, " ", fieldCount)
	if len(fields) < fieldCount {
		return Result{}, false
	}
	_, dateErr := time.Parse(time.DateOnly, fields[0])
	status := board.Status(fields[2])
	elapsed, timeOK := parseSeconds(fields[3])
	threeBV, threeBVOK := board.Natural(fields[4])
	kind, kindOK := parseKind(fields[5])
	return Result{fields[0], fields[1], status == board.Won, elapsed, threeBV, kind},
		dateErr == nil && idPattern.MatchString(fields[1]) && (status == board.Won || status == board.Lost) && timeOK && threeBVOK && kindOK
}

// Results reads the scores, oldest first. It also returns warnings.
func (h Home) Results() ([]Result, []string, error) {
	file, err := textfile.Open(h.scoresPath(), nil)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	in := &lines{File: textfile.NewFile(h.scoresPath(), file)}
	results, err := readResults(in)
	return results, in.Warnings, err
}

func readResults(in *lines) (results []Result, err error) {
	if err := in.checkFormat(scoresFormat); err != nil && in.Number() > 0 {
		return nil, err
	}
	for {
		line, err := in.next()
		if err == io.EOF {
			return results, nil
		} else if err != nil {
			return nil, err
		}
		result, ok := parseResult(line)
		switch {
		case ok:
			results = append(results, result)
		case in.open:
			in.drop()
		default:
			return nil, in.damaged("this is not the result of a game")
		}
	}
}

func scoresText(results []Result) []byte {
	text := fmt.Appendf(nil, "%s %d\n", scoresFormat, version)
	for _, result := range results {
		text = append(text, result.line()...)
	}
	return text
}

// addResult adds the result unless its game is already there, and returns all the results.
func (h Home) addResult(result Result, warn func(...string)) ([]Result, error) {
	// The turn is held by a file of its own, because Windows must close the scores to replace them.
	turn, err := h.waitFor(h.scoresPath() + ".lock")
	if err != nil {
		return nil, err
	}
	defer turn.Close()
	file, err := h.waitFor(h.scoresPath())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in := &lines{File: textfile.NewFile(h.scoresPath(), file)}
	results, err := readResults(in)
	if err != nil || slices.ContainsFunc(results, func(r Result) bool { return r.ID == result.ID }) {
		return results, err
	}
	warn(in.Warnings...)
	results = append(results, result)
	if in.appendable() {
		err = appendWhole(file, result.line())
	} else if file, err = rewrite(file, scoresText(results)); err == nil {
		file.Close()
	}
	if err != nil {
		return nil, err
	}
	return results, nil
}

// waitFor locks a file of the state folder, and waits a little for another game that is ending at
// the same moment.
func (h Home) waitFor(path string) (*os.File, error) {
	const tries, pause = 500, 10 * time.Millisecond
	if err := os.MkdirAll(string(h), folderPermissions); err != nil {
		return nil, err
	}
	for try := 1; ; try++ {
		file, err := openLocked(path, os.O_CREATE)
		if !errors.Is(err, errInUse) || try == tries {
			return file, err
		}
		time.Sleep(pause)
	}
}
