package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/game"
	"bombs/tests/testkit"
)

const header = "bombs-game 1\nid a\nkind modern 2x2/1 first safe\nsource random 1\n"

var markA1 = board.Move{Steps: []board.Step{{Action: board.Mark}}}

var loader = Loader{NewGrid: testkit.NewGrid, ReadSquare: testkit.ReadSquare, Now: time.Now}

func loadText(text string) (*Loaded, error) { return loader.Load("f", strings.NewReader(text)) }

// newRecorder makes a recorder that fails the test if it warns.
func newRecorder(t *testing.T, useHome bool) *Recorder {
	warn := func(warnings ...string) {
		for _, warning := range warnings {
			t.Error(warning)
		}
	}
	r := &Recorder{Loader: loader, UseHome: useHome, Warn: warn}
	t.Cleanup(r.Close)
	return r
}

func move(r *Recorder, record *game.Record, m board.Move, dealt bool) {
	record.Add(m)
	r.Moved(record, m, dealt)
}

func TestDamageIsReportedAtItsLine(t *testing.T) {
	const dealt = header + "layout ../.*\n"
	for text, want := range map[string]string{
		"bombs-game 1\nid ../x\n":                            "f:2: the file is damaged (a good id line should be here)",
		"bombs-game 1\nid a\nkind modern 2x2/4 first safe\n": "f:3: the file is damaged (a good kind line",
		header + "layout **/..\n":                            "f:5: the file is damaged (the layout does not fit the game)",
		header + "layout ../.* A1\n":                         "f:5: the file is damaged (the layout",
		header + "undo\n":                                    "f:5: the file is damaged (undo cannot come here)",
		header + "0.000 reveal A1\n":                         "f:5: the file is damaged (this move cannot come here)",
		dealt + "0.000 mark A1\n":                            "f:6: the file is damaged (this move cannot",
		dealt + "0.000 reveal C1\n":                          `f:6: the file is damaged ("C1" is not part of a move)`,
		dealt + "2.000 reveal A1\n1.000 reveal B1\n":         `f:7: the file is damaged ("1.000" is not the time of a move)`,
		dealt + "\x00\x00\n0.000 reveal A1\n":                "f:6: the line is not readable text",
	} {
		if _, err := loadText(text); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatACrashLeavesIsDroppedWithAWarning(t *testing.T) {
	for tail, quoted := range map[string]string{
		"0.000 mark B":       "0.000 mark B",
		"0.000 mark B1 +\n":  "0.000 mark B1 +",
		"0.000 mark B1 +\nB": "B",
		"layout ../.*\n":     "layout ../.*",
		"layout ../.":        "layout ../.",
		"\x00\x00":           `\x00\x00`,
	} {
		loaded, err := loadText(header + "0.000 mark A1\n" + tail)
		if err != nil || loaded.Moves.Len() != 1 || loaded.Layout != nil || loaded.appendable {
			t.Fatalf("%q: got %+v, %v", tail, loaded, err)
		}
		want := `dropped the last line, which may have been cut short: "` + quoted + `"`
		if got := loaded.Warnings; len(got) != 1 || !strings.HasSuffix(got[0], want) {
			t.Errorf("%q: got %q", tail, got)
		}
	}
}

func TestAResumedFileIsAddedToOrElseRewritten(t *testing.T) {
	const played = header + "0.000 mark B2\n0.000 mark B1\nundo\n"
	forms := testkit.Untidy(played, false)
	forms["clean"] = played
	for name, text := range forms {
		path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "game"), text)
		r := newRecorder(t, false)
		loaded, _ := r.Resume(path, nil)
		move(r, loaded.Record, markA1, false)
		r.Close()
		after := testkit.ReadFile(t, path)
		again, err := loadText(after)
		if err != nil || again.Moves.Len() != 2 || name == "clean" && after != played+"0.000 mark A1\n" {
			t.Errorf("%s: got %q, %v", name, after, err)
		}
	}
}

func TestAGameOverTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "game"), header)
	os.Truncate(path, textfile.MaxFile+1)
	_, fromFile := newRecorder(t, false).Resume(path, nil)
	endless := io.MultiReader(strings.NewReader(header), testkit.Endless("#"+strings.Repeat("-", 998)+"\n"))
	_, fromPipe := loader.Open(textfile.Stdin, endless)
	if !errors.Is(fromFile, textfile.ErrTooLarge) || !errors.Is(fromPipe, textfile.ErrTooLarge) {
		t.Errorf("got %v and %v", fromFile, fromPipe)
	}
}

func TestNoFileIsWrittenOverTheLimit(t *testing.T) {
	t.Parallel()
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "game"), header)
	r := newRecorder(t, false)
	loaded, _ := r.Resume(path, nil)
	os.Truncate(path, textfile.MaxFile-1) // as if filled by moves that were undone
	move(r, loaded.Record, markA1, false)
	move(r, loaded.Record, board.Move{Steps: []board.Step{{Action: board.Unmark}}}, false)
	if again, err := loader.Open(path, nil); err != nil || again.Moves.Len() != 2 {
		t.Errorf("got %+v, %v", again, err)
	}
	file, _ := openLocked(path+"2", os.O_CREATE)
	_, err := rewrite(file, make([]byte, textfile.MaxFile+1))
	if want := "the game is too long for a file of 256 MiB"; fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func newHome(t *testing.T) Home {
	t.Setenv("BOMBS_HOME", t.TempDir())
	home, _ := FindHome()
	return home
}

// played is a game that a recorder has recorded one move of, at the given time.
func played(r *Recorder, source game.Source, at time.Duration) *game.Record {
	kind := board.Kind{Rules: board.Classic, Size: board.Size{Cols: 2, Rows: 1}, First: board.FirstSafe}
	record := game.NewRecord(kind, source, 1, board.NewLayout(kind.Size))
	move(r, record, board.Move{At: at, Steps: []board.Step{{Action: board.Reveal}}}, true)
	return record
}

func TestAGameIsRecordedAfterOneThatCouldNotBe(t *testing.T) {
	home := newHome(t)
	warnings := 0
	r := &Recorder{Loader: loader, UseHome: true, Warn: func(...string) { warnings++ }}
	testkit.WriteFile(t, home.gamesFolder(), "a file is in the way")
	played(r, game.Seeded, 0)
	r.Close()
	os.Remove(home.gamesFolder())
	second := played(r, game.Seeded, 0)
	r.Close()
	if latest, err := r.Latest(false); warnings != 1 || !strings.Contains(latest, second.ID) {
		t.Errorf("after %d warnings, the latest game is %q, %v", warnings, latest, err)
	}
}

// Each game is given an earlier date than the one before, as if the clock were being put back.
func TestOnlyTheUnrankedGamesThatWerePlayedFirstArePruned(t *testing.T) {
	home := newHome(t)
	r := newRecorder(t, true)
	date := time.Now().AddDate(1, 0, 0)
	play := func(source game.Source) string {
		path := filepath.Join(home.gamesFolder(), played(r, source, 0).ID+gameExtension)
		r.Close()
		date = date.Add(-time.Hour)
		os.Chtimes(path, date, date)
		return path
	}
	kept := []string{play(game.Random), testkit.WriteFile(t, filepath.Join(home.gamesFolder(), "damaged"+gameExtension), "rubbish\n")}
	play(game.Seeded)
	for range keptUnranked {
		kept = append(kept, play(game.Seeded))
	}
	if latest, err := r.Latest(true); latest != kept[len(kept)-1] {
		t.Errorf("the latest is %s, %v", latest, err)
	}
	left, _ := filepath.Glob(filepath.Join(home.gamesFolder(), "*"))
	slices.Sort(kept)
	if !slices.Equal(left, kept) {
		t.Errorf("%d games are left, or the wrong ones", len(left))
	}
}

func TestGamesFromElsewhereGoOnlyWhenTheyAreSurelyTheOldest(t *testing.T) {
	const copies = keptUnranked + 20
	now := time.Now()
	daysAgo := func(n int) time.Time { return now.AddDate(0, 0, -1-n) }
	for name, c := range map[string]struct {
		date      func(n int) time.Time // of each copy
		loseIndex bool
		left      int // the first so many copies
	}{
		"a backup with its dates":               {daysAgo, false, keptUnranked - 2},
		"the same, over the index":              {daysAgo, true, keptUnranked - 2},
		"a backup that lost its dates":          {func(int) time.Time { return now.Add(-time.Minute) }, true, copies},
		"dates after that of today's game":      {func(n int) time.Time { return now.Add(-time.Duration(n+9) * time.Second) }, false, keptUnranked - 1},
		"dates from before the clock went back": {func(n int) time.Time { return daysAgo(-2 - n) }, true, copies},
	} {
		home := newHome(t)
		r := newRecorder(t, true)
		today := filepath.Join(home.gamesFolder(), played(r, game.Seeded, 0).ID+gameExtension)
		r.Close()
		os.Chtimes(today, now, now.Add(-time.Hour))
		copyOf := func(n int) string { return filepath.Join(home.gamesFolder(), fmt.Sprint("copy", n, gameExtension)) }
		for n := range copies {
			os.Chtimes(testkit.WriteFile(t, copyOf(n), header+"unranked\n"), now, c.date(n))
		}
		if c.loseIndex {
			os.Remove(home.indexPath())
		}
		if latest, _ := r.Latest(true); latest != today && c.date(0).Before(now.Add(-time.Hour)) {
			t.Errorf("%s: resume would open %s", name, latest)
		}
		played(r, game.Seeded, 0)
		r.Close()
		if _, err := os.Stat(today); err != nil {
			t.Errorf("%s: today's game is gone", name)
		}
		for n := range copies {
			if _, err := os.Stat(copyOf(n)); (err == nil) != (n < c.left) {
				t.Fatalf("%s: copy %d of %d gives %v", name, n, copies, err)
			}
		}
	}
}

func TestTheLatestUnfinishedGameIsFoundWithoutReadingTheOthersAgain(t *testing.T) {
	newHome(t)
	r := newRecorder(t, true)
	unfinished := played(r, game.Random, 0)
	r.Close()
	for range 5 {
		record := played(r, game.Random, 0)
		record.Note(game.Left)
		r.Noted(record, game.Left)
		r.Close()
	}
	r.Latest(true)
	reads := 0
	r.NewGrid = func(size board.Size, bombs int) board.Grid {
		reads++
		return testkit.NewGrid(size, bombs)
	}
	if path, err := r.Latest(true); !strings.Contains(path, unfinished.ID) || reads != 1 {
		t.Errorf("got %s, %v after %d reads", path, err, reads)
	}
}

func TestASecondSaveKeepsThePermissionsOfTheFirst(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	loaded, _ := loadText(header)
	r := newRecorder(t, false)
	r.Save(loaded.Record, path)
	os.Chmod(path, 0o644)
	before, _ := os.Stat(path)
	loaded.Add(markA1)
	err := r.Save(loaded.Record, path)
	if after, _ := os.Stat(path); err != nil || after.Size() == before.Size() || after.Mode() != before.Mode() {
		t.Errorf("got %v, and the mode went from %v to %v", err, before.Mode(), after.Mode())
	}
}

// A game that was scored can lose its ranking afterwards, by an undo.
func TestAGameThatIsInTheScoresIsNeverPruned(t *testing.T) {
	home := newHome(t)
	r := newRecorder(t, true)
	scored := played(r, game.Random, 0)
	r.Score(scored, false)
	scored.Note(game.Unranked)
	r.Noted(scored, game.Unranked)
	for range keptUnranked + 1 {
		r.Close()
		played(r, game.Seeded, 0)
	}
	r.Close()
	if _, err := os.Stat(filepath.Join(home.gamesFolder(), scored.ID+gameExtension)); err != nil {
		t.Error(err)
	}
}

func TestAGameThatHasChangedSinceTheIndexIsReadAgain(t *testing.T) {
	home := newHome(t)
	r := newRecorder(t, true)
	record := played(r, game.Random, 0)
	r.Noted(record, game.Left)
	r.Close()
	if path, err := r.Latest(true); err == nil {
		t.Fatalf("%s was left, but counts as unfinished", path)
	}
	path := filepath.Join(home.gamesFolder(), record.ID+gameExtension)
	testkit.WriteFile(t, path, testkit.ReadFile(t, path)+"1.000 mark B1\n")
	if latest, err := r.Latest(true); latest != path {
		t.Errorf("the latest is %s, %v", latest, err)
	}
}

func FuzzScores(f *testing.F) {
	f.Add("bombs-scores 1\n2026-01-02 a won 1.500 5 modern 9x9/10 first open no-guess\n")
	f.Fuzz(func(t *testing.T, text string) {
		read := func(text []byte) ([]Result, error) {
			return readResults(&lines{File: textfile.NewFile("f", bytes.NewReader(text))})
		}
		results, err := read([]byte(text))
		if err != nil {
			return
		}
		if again, err := read(scoresText(results)); err != nil || !slices.Equal(again, results) {
			t.Fatalf("%v came back as %v, %v", results, again, err)
		}
	})
}
