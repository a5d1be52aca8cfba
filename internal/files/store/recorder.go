package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/game"
)

// A Recorder keeps the current game on disk, move by move, and adds its result to the scores. A
// fault never stops the game: it gets one warning.
type Recorder struct {
	Loader
	UseHome bool // without it, the recorder touches only the files that it is given
	Spoken  bool // the player uses a screen reader
	Warn    func(...string)

	warned   bool // of a failure to write
	inTheWay bool // a scores file that cannot be read has been reported
	tidying  sync.WaitGroup

	// These belong to the current game.
	file    *os.File             // the recording, locked; nil if there is none yet
	resumed *Loaded              // until its file is first added to
	gaveUp  bool                 // on recording it
	seen    map[string]*game.Log // its moves as they were resumed, under "", and last saved to each path
}

// Record starts to keep a new game in the given file.
func (r *Recorder) Record(record *game.Record, path string) (err error) {
	r.file, err = r.create(record, path)
	if errors.Is(err, errNotOurs) {
		err = fmt.Errorf("%w, or carry on with a game in it by using resume", err)
	}
	if err != nil {
		return fmt.Errorf("cannot record in %s: %w", path, textfile.Cause(err))
	}
	return nil
}

// create writes the record to path, unless that would lose anything, and returns the locked file.
func (r *Recorder) create(record *game.Record, path string) (*os.File, error) {
	_, missing := os.Stat(path)
	file, err := openLocked(path, os.O_CREATE)
	if err != nil {
		return nil, err
	}
	if err := r.mayReplace(file, record); err != nil {
		file.Close()
		return nil, err
	}
	file, err = rewrite(file, gameText(record))
	if err != nil && errors.Is(missing, fs.ErrNotExist) {
		os.Remove(path)
	}
	if err == nil {
		r.NoteForm(record)
	}
	return file, err
}

// mayReplace allows a file that holds nothing, or this game at a point that this copy has been at.
func (r *Recorder) mayReplace(file *os.File, record *game.Record) error {
	if isEmpty(file) {
		return nil
	}
	old, err := r.parse(file.Name(), file)
	if err != nil || old.ID != record.ID {
		return errNotOurs
	}
	for _, moves := range append(slices.Collect(maps.Values(r.seen)), record.Moves) {
		if moves.PassesThrough(old.Moves) {
			return nil
		}
	}
	return errFurtherOn
}

func (r *Recorder) remember(path string, moves *game.Log) {
	if r.seen == nil {
		r.seen = map[string]*game.Log{}
	}
	r.seen[path] = moves.Clone()
}

// Resume reads a game, and goes on keeping it in the same file if that can be written.
func (r *Recorder) Resume(path string, stdin io.Reader) (loaded *Loaded, err error) {
	file, lockErr := openLocked(path, 0)
	switch {
	case errors.Is(lockErr, errInUse):
		return nil, fmt.Errorf("cannot resume %s: %w", path, lockErr)
	case lockErr != nil:
		loaded, err = r.Open(path, stdin)
	default:
		r.file = file
		if err = textfile.CheckSize(file); err == nil {
			loaded, err = r.Load(path, file)
		}
	}
	if err != nil {
		return nil, err
	}
	r.failed(path, lockErr)
	r.resumed = loaded
	r.remember("", loaded.Moves)
	return loaded, nil
}

// Moved keeps the move that was just added to the record. If dealt is set, it dealt the layout.
func (r *Recorder) Moved(record *game.Record, move board.Move, dealt bool) {
	if r.gaveUp || r.file == nil && !r.UseHome {
		return
	}
	var text []byte
	if dealt {
		text = appendLayout(text, record.Layout)
	}
	move.At = record.Moves.Elapsed()
	r.add(record, appendMove(text, move))
}

// Noted keeps the event that the record has just taken account of.
func (r *Recorder) Noted(record *game.Record, event game.Event) {
	if r.file != nil { // a game is worth no file until it has a move
		r.add(record, []byte(event+"\n"))
	}
}

// add brings the file up to date, given the text that the latest change adds to it.
func (r *Recorder) add(record *game.Record, text []byte) {
	if r.file == nil {
		r.beginAtHome(record)
		return
	}
	path := r.file.Name()
	resumed := r.resumed
	r.resumed = nil
	var err error
	untidy := resumed != nil && !resumed.appendable
	if !untidy {
		err = appendWhole(r.file, text)
	}
	if untidy || err == errTooLong { // written afresh, a game leaves out all that was undone
		r.file, err = rewrite(r.file, gameText(record))
	}
	r.failed(path, err)
	if resumed != nil && r.UseHome {
		r.tidy(record)
	}
}

func (r *Recorder) beginAtHome(record *game.Record) {
	home, err := FindHome()
	if err == nil {
		err = os.MkdirAll(home.gamesFolder(), folderPermissions)
	}
	if err == nil {
		r.file, err = r.create(record, filepath.Join(home.gamesFolder(), record.ID+gameExtension))
	}
	r.failed(string(home), err)
	r.tidy(record)
}

// failed gives up on recording this game if there is an error.
func (r *Recorder) failed(path string, err error) {
	if err != nil {
		r.closeFile()
		r.gaveUp = true
		r.cannotWrite(path, err)
	}
}

func (r *Recorder) cannotWrite(path string, err error) {
	if !r.warned {
		r.Warn(fmt.Sprintf("Warning: cannot write %s (%s). Play goes on unrecorded; to keep the game, type save FILE.",
			cmp.Or(path, "anything"), textfile.Cause(err)))
	}
	r.warned = true
}

// Path is the file that the current game is being kept in, or "" if there is none. It also reports whether that is in the
// state folder, where resume looks if it is given no file.
func (r *Recorder) Path() (path string, inHome bool) {
	if r.file == nil {
		return "", false
	}
	home, err := FindHome()
	return r.file.Name(), err == nil && filepath.Dir(r.file.Name()) == home.gamesFolder()
}

// Close ends the keeping of the current game.
func (r *Recorder) Close() {
	r.tidying.Wait()
	r.closeFile()
	r.resumed = nil
	r.gaveUp = false
	r.seen = nil
}

func (r *Recorder) closeFile() {
	if r.file != nil {
		r.file.Close()
	}
	r.file = nil
}

// Save writes a copy of the game.
func (r *Recorder) Save(record *game.Record, path string) error {
	if r.file != nil && isAt(r.file, path) {
		return nil
	}
	file, err := r.create(record, path)
	if err == nil {
		syncErr := file.Sync()
		closeErr := file.Close()
		err = cmp.Or(syncErr, closeErr)
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", path, textfile.Cause(err))
	}
	r.remember(path, record.Moves)
	return nil
}

// Score counts a ranked game that has been dealt as won or lost, unless a copy of it was counted
// before. It returns the place of its time among the best, from 1, or 0.
func (r *Recorder) Score(record *game.Record, won bool) int {
	if !r.UseHome || !record.Ranked() || record.Layout == nil {
		return 0
	}
	result := Result{
		Date: r.Now().Format(time.DateOnly), ID: record.ID, Won: won,
		Time: record.Moves.Elapsed(), ThreeBV: record.Layout.ThreeBV(), Kind: record.Kind,
	}
	home, err := FindHome()
	var results []Result
	if err == nil {
		results, err = home.addResult(result, r.Warn)
	}
	if _, unreadable := errors.AsType[*textfile.Error](err); unreadable && !r.inTheWay {
		r.inTheWay = true
		r.Warn(fmt.Sprintf("Warning: this game is not in the scores. %s.", err))
	} else if err != nil && !unreadable {
		r.cannotWrite(home.scoresPath(), err)
	}
	for _, standing := range Standings(results) {
		if standing.Kind == result.Kind {
			return slices.Index(standing.Best, result) + 1
		}
	}
	return 0
}
