package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bombs/internal/board"
	"bombs/internal/testkit"
)

const header = "bombs-game 1\nid a\nkind modern 2x2/1 first safe\nsource random 1\n"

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
		if _, err := load("f", strings.NewReader(text), testkit.ReadSquare); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatACrashLeavesIsDropped(t *testing.T) {
	for _, tail := range []string{"0.000 mark B", "0.000 mark B1 +\n", "0.000 mark B1 +\nB2", "layout ../.*\n", "\x00\x00\x00"} {
		loaded, err := load("f", strings.NewReader(header+"0.000 mark A1\n"+tail), testkit.ReadSquare)
		if err != nil || loaded.Moves.Len() != 1 || loaded.Layout != nil || loaded.appendable() {
			t.Errorf("%q: got %+v, %v", tail, loaded, err)
		}
	}
}

func TestAResumedFileIsAddedToOrElseRewritten(t *testing.T) {
	const played = header + "0.000 mark B1\nundo\n"
	forms := testkit.Untidy(played, false)
	forms["clean"] = played
	for name, text := range forms {
		path := filepath.Join(t.TempDir(), "game")
		os.WriteFile(path, []byte(text), 0o666)
		k := NewKeeper(false, testkit.ReadSquare, func(warning string) { t.Error(warning) })
		loaded, _ := k.Resume(path, nil)
		move := board.Move{Steps: []board.Step{{Action: board.Mark}}}
		loaded.Add(move)
		k.Moved(loaded.Record, move, false)
		k.Close()
		after, _ := os.ReadFile(path)
		again, err := Open(path, nil, testkit.ReadSquare)
		if err != nil || again.Moves.Len() != loaded.Moves.Len() || name == "clean" && string(after) != played+"0.000 mark A1\n" {
			t.Errorf("%s: got %q, %v", name, after, err)
		}
	}
}

func newHome(t *testing.T) Home {
	t.Setenv("BOMBS_HOME", t.TempDir())
	home, _ := FindHome()
	return home
}

// played is a game that a keeper has recorded one move of, at the given time.
func played(k *Keeper, source Source, at time.Duration) *Record {
	kind := board.Kind{Rules: board.Modern, Size: board.Size{Cols: 2, Rows: 1}, First: board.FirstSafe}
	record := NewRecord(kind, source, 1, board.NewLayout(kind.Size))
	move := board.Move{At: at, Steps: []board.Step{{Action: board.Reveal}}}
	record.Add(move)
	k.Moved(record, move, true)
	return record
}

func TestGamesThatEndAtOnceAreEachScoredOnce(t *testing.T) {
	home := newHome(t)
	var games sync.WaitGroup
	for i := range 20 {
		games.Go(func() {
			k := NewKeeper(true, testkit.ReadSquare, func(warning string) { t.Error(warning) })
			defer k.Close()
			record := played(k, Random, time.Duration(20-i)*time.Second)
			k.Score(record, true, time.Now())
			k.Score(record, false, time.Now())
		})
	}
	games.Wait()
	results, err := home.Results()
	if err != nil {
		t.Fatal(err)
	}
	if tally := Standings(results)[0]; tally.Played != 20 || tally.Streak != 20 || len(tally.Best) != 10 || tally.Best[9].Time != 10*time.Second {
		t.Errorf("got %+v", tally)
	}
}

func TestScoresThatCannotBeReadAreLeftAlone(t *testing.T) {
	home := newHome(t)
	for _, text := range []string{"bombs-scores 2\n", "bombs-scores 1\nrubbish\n", "something else"} {
		os.WriteFile(home.scoresPath(), []byte(text), 0o666)
		var warnings []string
		k := NewKeeper(true, testkit.ReadSquare, func(warning string) { warnings = append(warnings, warning) })
		record := played(k, Random, 0)
		k.Score(record, true, time.Now())
		k.Score(record, true, time.Now())
		k.Close()
		after, _ := os.ReadFile(home.scoresPath())
		if string(after) != text || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Warning: this game is not in the scores. ") {
			t.Errorf("%q became %q, with %q", text, after, warnings)
		}
	}
}

func TestAHalfWrittenScoreIsDropped(t *testing.T) {
	home := newHome(t)
	os.WriteFile(home.scoresPath(), []byte("bombs-scores 1\n2026-01-02 a lost 0.000 5 classic 10x10/10 first any\n2026-01-02 b wo"), 0o666)
	k := NewKeeper(true, testkit.ReadSquare, func(warning string) { t.Error(warning) })
	defer k.Close()
	place := k.Score(played(k, Random, time.Second), true, time.Now())
	if results, err := home.Results(); place != 1 || len(results) != 2 {
		t.Errorf("place %d of %v, %v", place, results, err)
	}
}

func TestOnlyOldUnrankedGamesArePruned(t *testing.T) {
	home := newHome(t)
	k := NewKeeper(true, testkit.ReadSquare, func(warning string) { t.Error(warning) })
	pathOf := func(record *Record) string {
		k.Close()
		path := filepath.Join(home.gamesFolder(), record.ID+gameExtension)
		os.Chtimes(path, time.Time{}, time.Unix(1, 0))
		return path
	}
	ranked := pathOf(played(k, Random, 0))
	unranked := pathOf(played(k, Seeded, 0))
	damaged := filepath.Join(home.gamesFolder(), "damaged"+gameExtension)
	os.WriteFile(damaged, []byte("rubbish\n"), 0o666)
	for range keptUnranked {
		played(k, Seeded, 0)
		k.Close()
	}
	paths, _ := home.Games()
	if len(paths) != keptUnranked+2 || !slices.Contains(paths, ranked) || !slices.Contains(paths, damaged) || slices.Contains(paths, unranked) {
		t.Errorf("%d games are left, or the wrong ones", len(paths))
	}
}

func FuzzScores(f *testing.F) {
	f.Add("bombs-scores 1\n2026-01-02 a won 1.500 5 modern 9x9/10 first open no-guess\n")
	f.Fuzz(func(t *testing.T, text string) {
		results, _, err := readResults("f", strings.NewReader(text))
		if err != nil {
			return
		}
		written := []byte("bombs-scores 1\n")
		for _, result := range results {
			written = append(written, result.line()...)
		}
		if again, _, err := readResults("f", bytes.NewReader(written)); err != nil || !slices.Equal(again, results) {
			t.Fatalf("%v came back as %v, %v", results, again, err)
		}
	})
}
