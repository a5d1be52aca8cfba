package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
)

// A Keeper keeps the current game on disk, move by move, and adds its result to the scores. A
// fault never stops the game: it gets one warning.
type Keeper struct {
	useHome    bool
	readSquare board.SquareReader
	warn       func(string)
	warned     bool // of a failure to write

	file     *os.File // the recording, locked; nil if there is none yet
	untidy   bool     // the file must be written afresh before it is added to
	gaveUp   bool     // on recording this game
	inTheWay bool     // a scores file that cannot be read has been reported
}

// NewKeeper makes a keeper. Unless useHome is set, it touches only the files that it is given.
func NewKeeper(useHome bool, readSquare board.SquareReader, warn func(string)) *Keeper {
	return &Keeper{useHome: useHome, readSquare: readSquare, warn: warn}
}

// Record starts to keep a new game in the given file.
func (k *Keeper) Record(record *Record, path string) error {
	err := k.begin(record, path)
	if errors.Is(err, errNotOurs) {
		err = fmt.Errorf("%w, or carry on with a game in it by using resume", err)
	}
	if err != nil {
		return fmt.Errorf("cannot record in %s: %w", path, textfile.Cause(err))
	}
	return nil
}

func (k *Keeper) begin(record *Record, path string) (err error) {
	if err = k.writeGame(path, record); err == nil {
		k.file, err = openLocked(path, 0)
	}
	return err
}

// Resume reads a game, and goes on keeping it in the same file if that can be written.
func (k *Keeper) Resume(path string, stdin io.Reader) (*Loaded, error) {
	file, err := openLocked(path, 0)
	if errors.Is(err, errInUse) {
		return nil, fmt.Errorf("cannot resume %s: %w", path, err)
	} else if err != nil {
		loaded, readErr := Open(path, stdin, k.readSquare)
		if readErr == nil {
			k.failed(path, err)
		}
		return loaded, readErr
	}
	k.file = file
	loaded, err := load(path, file, k.readSquare)
	k.untidy = err == nil && !loaded.appendable()
	return loaded, err
}

// Moved keeps the move that was just added to the record. If dealt is set, it dealt the layout.
func (k *Keeper) Moved(record *Record, move board.Move, dealt bool) {
	if k.gaveUp || k.file == nil && !k.useHome {
		return
	}
	var text []byte
	if dealt {
		text = appendLayout(text, record.Layout)
	}
	move.At = record.Moves.Elapsed()
	k.add(record, appendMove(text, move))
}

// Noted keeps the event that the record has just taken account of.
func (k *Keeper) Noted(record *Record, event Event) {
	if k.file != nil { // a game is worth no file until it has a move
		k.add(record, []byte(event+"\n"))
	}
}

// add brings the file up to date, given the text that the latest change adds to it.
func (k *Keeper) add(record *Record, text []byte) {
	switch {
	case k.file == nil:
		k.beginAtHome(record)
	case k.untidy:
		path := k.file.Name()
		k.Close()
		k.failed(path, k.begin(record, path))
	default:
		k.failed(k.file.Name(), appendWhole(k.file, text))
	}
}

func (k *Keeper) beginAtHome(record *Record) {
	home, err := FindHome()
	if err == nil {
		err = os.MkdirAll(home.gamesFolder(), folderPermissions)
	}
	if err == nil {
		err = k.begin(record, filepath.Join(home.gamesFolder(), record.ID+gameExtension))
	}
	k.failed(string(home), err)
	if err == nil {
		home.prune(k.readSquare)
	}
}

// failed gives up on recording this game if there is an error.
func (k *Keeper) failed(path string, err error) {
	if err != nil {
		k.Close()
		k.gaveUp = true
		k.cannotWrite(path, err)
	}
}

func (k *Keeper) cannotWrite(path string, err error) {
	if !k.warned {
		k.warn(fmt.Sprintf("Warning: cannot write %s (%s). Play goes on unrecorded; to keep the game, type save FILE.",
			cmp.Or(path, "anything"), textfile.Cause(err)))
	}
	k.warned = true
}

// Close ends the recording of the current game.
func (k *Keeper) Close() {
	if k.file != nil {
		k.file.Close()
	}
	k.file = nil
	k.untidy = false
	k.gaveUp = false
}

// Save writes a copy of the game.
func (k *Keeper) Save(record *Record, path string) error {
	if k.file != nil && isAt(k.file, path) {
		return nil
	}
	if err := k.writeGame(path, record); err != nil {
		return fmt.Errorf("cannot save to %s: %w", path, textfile.Cause(err))
	}
	return nil
}

// Score counts a ranked game that has been dealt as won or lost, unless a copy of it was counted
// before. It returns the place of its time among the best, from 1, or 0.
func (k *Keeper) Score(record *Record, won bool, date time.Time) int {
	if !k.useHome || !record.Ranked() || record.Layout == nil {
		return 0
	}
	result := Result{
		Date: date.Format(time.DateOnly), ID: record.ID, Won: won,
		Time: record.Moves.Elapsed(), ThreeBV: record.Layout.ThreeBV(), Kind: record.Kind,
	}
	home, err := FindHome()
	var results []Result
	if err == nil {
		results, err = home.addResult(result)
	}
	if _, unreadable := errors.AsType[*textfile.Error](err); unreadable && !k.inTheWay {
		k.inTheWay = true
		k.warn(fmt.Sprintf("Warning: this game is not in the scores. %s.", err))
	} else if err != nil && !unreadable {
		k.cannotWrite(home.scoresPath(), err)
	}
	return place(results, result)
}
