package main

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bombs/internal/app"
	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/internal/screen"
	"bombs/tests/testkit"
)

// No other package can import this one, so the tests, fuzzers and benchmarks that need its functions in the
// same process are here. The test plan is in grid_test.go. They all set the variable ui, so none runs in parallel.

func TestMain(m *testing.M) { testkit.Main(m) }

const sampleBoard = "docs/examples/board.txt"

// call runs the program as if from a pipe.
func call(input string, args ...string) (stdout, stderr string, status int) {
	return callAt(time.Now, strings.NewReader(input), args...)
}

func callAt(now func() time.Time, input io.Reader, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	std := console.Streams{In: input, Out: &out, Err: &errs, Now: now, Guard: new(console.Guard)}
	status = app.Run(assignment(), append([]string{"bombs"}, args...), std)
	return out.String(), errs.String(), status
}

// The other packages are tested on the model, so what they show holds of the real grid only while this passes.
func TestTheGridPlaysAsItsModelDoes(t *testing.T) {
	state := func(g board.Grid) string {
		revealed, marks := g.Counts()
		return fmt.Sprintf("%s, %d revealed, %d marked, %s", g.Cells(), revealed, marks, g.Status())
	}
	endings := map[board.Status]bool{}
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, rapid.SampledFrom([]int{2, 3, 10}).Draw(t, "side"))
		grid := newSharedGrid(layout.Size, layout.Count()).(*sharedGrid)
		model := testkit.NewGrid(layout.Size, layout.Count())
		grid.Lay(layout.Bombs)
		model.Lay(layout.Bombs)
		start, copied := state(grid), grid.Clone()
		for moves := 0; moves < 30 && model.Status() == board.Playing; moves++ {
			action := rapid.SampledFrom([]board.Action{board.Reveal, board.Mark, board.Mark, board.Unmark}).Draw(t, "action")
			s := testkit.Square(t, layout.Size)
			got := grid.Play(action, s)
			want := model.Play(action, s)
			if (got == nil) != (want == nil) || state(grid) != state(model) {
				t.Fatalf("after %s %s the grid has %s, but tests/testkit/model.go has %s", action, s, state(grid), state(model))
			}
		}
		endings[grid.Status()] = true
		grid.Restore(copied)
		restored := state(grid)
		grid.Play(board.Mark, board.Square{})
		if restored != start || state(copied) != start {
			t.Fatalf("a copy of %s became %s, and gave back %s", start, state(copied), restored)
		}
	})
	if !endings[board.Won] || !endings[board.Lost] {
		t.Errorf("the games ended only as %v", endings)
	}
}

func TestUndoAndResumeGiveBackTheGame(t *testing.T) {
	const advice = "%s does not give back the game as it was, after these moves: %q"
	folder := t.TempDir()
	size := assignment().Size
	start := []string{"--json", "--seed", "1"}
	random := deal.Random(1)
	moves := func(count int) (typed string) {
		for range count {
			typed += fmt.Sprintf("%c %s\n", "rrmmu"[random.IntN(5)], size.Square(random.IntN(size.Squares())))
		}
		return typed
	}
	answers := func(typed string, args ...string) []string {
		stdout, _, _ := call(typed, args...)
		return strings.Split(strings.TrimSpace(stdout), "\n")
	}
	for n := range 200 {
		first, detour, then := moves(n%8), moves(1), moves(8)
		path := filepath.Join(folder, fmt.Sprint(n))
		before := answers(first, append(start, "--record", path)...)
		if !strings.Contains(before[len(before)-1], `"status":"playing"`) {
			continue
		}
		straight := answers(first+then, start...)
		if len(straight) < len(before) || !slices.Equal(answers(then, "resume", path, "--json")[1:], straight[len(before):]) {
			t.Fatalf(advice, "Resume", first+then)
		}
		undone := answers(first+detour+"undo\n"+then, start...)
		isUndone := len(undone) > len(before)+1 && !strings.Contains(undone[len(before)], `"error"`)
		if isUndone && !slices.Equal(undone[len(before)+2:], straight[len(before):]) {
			t.Fatalf(advice, "Undo", first+detour+"undo\n"+then)
		}
	}
}

func TestTheListingByItselfGivesTheSameTranscript(t *testing.T) {
	good := rapid.StringMatching(`[a-jA-J][ ,\t]{0,2}(0?[1-9]|10),?|[1-9] ?[a-j]`)
	bad := rapid.StringMatching(`[k-z][1-9]|[a-z]{2,30}[1-9]|[a-j](0|11|[0-9]{20,30})|[a-j]|[0-9]{1,2}|[a-j] ?[1-9][x.é\x1b"\\]|[a-z] [a-z]|-1`)
	win := testkit.ReadFile(t, "docs/examples/win.txt")
	marks, reveals, _ := strings.Cut(win, "\n#")
	starts := []string{"", strings.ReplaceAll(win, "\nr ", "\nm "), "#" + reveals, marks + "\n"}
	endings := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n", " \n\n# a note\n"}).Draw(t, "line end")
		typed := rapid.SampledFrom(starts).Draw(t, "start")
		for range rapid.IntRange(0, 20).Draw(t, "turns") {
			option := rapid.SampledFrom([]string{"R", "r", "M", "m", "M", "U", "u", "X"}).Draw(t, "option")
			if option == "X" {
				typed += option + lineEnd + rapid.SampledFrom([]string{"N", "n", "N", "Y"}).Draw(t, "answer") + lineEnd
				continue
			}
			gap := rapid.SampledFrom([]string{lineEnd, " "}).Draw(t, "gap")
			typed += option + gap + rapid.OneOf(good, bad).Draw(t, "square") + lineEnd
		}
		typed += rapid.SampledFrom([]string{"", "R", "X", win}).Draw(t, "end")
		whole, _, _ := call(typed, "--board", sampleBoard)
		if alone := transcriptOf([]string{"--board", sampleBoard}, typed); alone != whole {
			t.Fatalf("for %q the listing gives:\n%s\nbut the whole program gives:\n%s", typed, alone, whole)
		}
		if strings.Contains(whole, "GAME OVER") {
			endings[strings.Contains(whole, wonMessage)]++
		}
	})
	if len(endings) != 2 {
		t.Errorf("the games that were won and lost were %v", endings)
	}
}

func TestTheBombsFallAsTheModelsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := testkit.Size(t, 12)
		bombs, seed := rapid.IntRange(0, size.Squares()).Draw(t, "bombs"), rapid.Uint64().Draw(t, "seed")
		got, want := assignment().PlaceBombs(size, bombs, deal.Random(seed)), testkit.PlaceBombs(size, bombs, deal.Random(seed))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestTheConstantsSetTheSizeAndTheBombs(t *testing.T) {
	smaller := assignment()
	smaller.Size = board.Size{Cols: 8, Rows: 8}
	smaller.Bombs = 12
	var out strings.Builder
	std := console.Streams{In: strings.NewReader("r a1:h8\n"), Out: &out, Err: &out, Now: time.Now, Guard: new(console.Guard)}
	app.Run(smaller, []string{"bombs", "--json", "--seed", "1"}, std)
	if got := out.String(); !strings.Contains(got, `"cols":8,"rows":8,"bombs":12,`) || strings.Count(got, "*") != 12 {
		t.Errorf("got %s", got)
	}
}

// A slowTypist takes ten seconds over each line, by a clock of its own.
type slowTypist struct {
	lines []string
	time  time.Time
}

func (s *slowTypist) now() time.Time { return s.time }

func (s *slowTypist) Read(p []byte) (int, error) {
	if len(s.lines) == 0 {
		return 0, io.EOF
	}
	s.time = s.time.Add(10 * time.Second)
	n := copy(p, s.lines[0]+"\n")
	s.lines = s.lines[1:]
	return n, nil
}

var moveTime = regexp.MustCompile(`(?m)^\d+\.\d+`)

// timesAfter types the lines slowly, and returns the time of each move in the game's file.
func timesAfter(t *testing.T, lines []string, path string, args ...string) string {
	typist := &slowTypist{lines: lines, time: time.Now()}
	if _, stderr, status := callAt(typist.now, typist, append(args, path)...); status != 0 {
		t.Fatal(stderr)
	}
	return strings.Join(moveTime.FindAllString(testkit.ReadFile(t, path), -1), " ")
}

func TestTheClockRunsFromTheFirstRevealAndOnlyWhileTheGameIsOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	got := timesAfter(t, []string{"?", "m a1", "r e5", "u a1", "?", "m a1"}, path, "--seed", "1", "--first", "safe", "--record")
	if want := "0.000 0.000 10.000 30.000"; got != want {
		t.Errorf("the moves were made at %s, want %s", got, want)
	}
	got = timesAfter(t, []string{"u a1"}, path, "resume")
	if want := "0.000 0.000 10.000 30.000 40.000"; got != want {
		t.Errorf("after resuming, the moves were made at %s, want %s", got, want)
	}
}

func TestTheClockOfAGivenBoardStartsAtTheFirstRevealToo(t *testing.T) {
	for _, id := range []string{sampleBoard, "3x3:2,2,u800"} {
		got := timesAfter(t, []string{"?", "m a1", "r b1", "u a1"}, filepath.Join(t.TempDir(), "game"), "--board", id, "--record")
		if want := "0.000 0.000 10.000"; got != want {
			t.Errorf("%s: the moves were made at %s, want %s", id, got, want)
		}
	}
}

func checkCall(t *testing.T, input string, mayFail bool, args ...string) {
	stdout, stderr, status := call(input, args...)
	testkit.CheckCall(t, stdout, stderr, status, mayFail)
}

func FuzzTyped(f *testing.F) {
	for _, script := range []string{
		"r\ne5\nm a1 b2\nu a1:c3\nx\nn\n", "r a1\nhint\nodds\nauto\nundo\nnew\ny\nc 5e\n", "look 2\nlook col b\nlook b,2\n?\n\x1b[2J\n",
	} {
		f.Add(script, uint8(len(script)))
	}
	modes := []string{"--rules=classic", "--rules=modern", "--json", "--screen-reader"}
	f.Fuzz(func(t *testing.T, script string, mode uint8) {
		// The fuzzer must not write files, in any encoding, so the v of save is taken away.
		script = strings.NewReplacer("v", "f", "V", "f").Replace(script)
		checkCall(t, script, false, "--size=6x5", "--bombs=5", "--seed=1", modes[int(mode)%len(modes)])
	})
}

func FuzzPosition(f *testing.F) {
	screen, _, _ := call("r e5 a1\nodds\n", "--board", sampleBoard)
	for _, text := range []string{screen, "3x2x1\n01H\n01F\n", testkit.ReadFile(f, "docs/examples/position.txt"), "Title \x1b[2J\n1.2\n1.1\n",
		`[["B","1","E"],["B","1","E"]]`, "# # 1\n- - 1\n", "4x2:0,0,u10\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkCall(t, text, true, "solve")
		checkCall(t, text, true, "solve", "--bombs=5")
		checkCall(t, text, true, "solve", "--legend=hidden=# zero=space")
	})
}

func FuzzGameFile(f *testing.F) {
	f.Add(testkit.ReadFile(f, "tests/testdata/game-v1.bombs"))
	f.Add(testkit.ReadFile(f, "tests/testdata/given-v1.bombs"))
	f.Fuzz(func(t *testing.T, text string) {
		checkCall(t, text, true, "replay", "-", "--screen-reader")
		checkCall(t, text, true, "resume", "-", "--json")
	})
}

// These benchmarks time the assignment's own grid and drawing. docs/performance.md has their results.

var huge = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 1000, Rows: 1000}, Bombs: 100_000, First: board.FirstOpen}

func commitStep(g *game.Game, step board.Step) {
	t := g.Begin(func(first board.Square) (*board.Layout, error) {
		return deal.Dealer{PlaceBombs: assignment().PlaceBombs}.Deal(g.Kind, g.Seed, first)
	})
	t.Step(step)
	g.Commit(t)
}

func hugeGame(bombs int) *game.Game {
	kind := huge
	kind.Bombs = bombs
	g := game.New(game.NewRecord(kind, game.Seeded, 1, nil), newSharedGrid(kind.Size, kind.Bombs), time.Now)
	commitStep(g, board.Step{Action: board.Reveal, Area: board.Single(kind.Size.Centre())})
	return g
}

func BenchmarkDealAndCascade(b *testing.B) {
	for _, bombs := range []int{1000, 999_991} {
		b.Run(fmt.Sprint(bombs, "-bombs"), func(b *testing.B) {
			for b.Loop() {
				hugeGame(bombs)
			}
		})
	}
}

// toggle marks or unmarks a hidden square, and records the move.
func toggle(g *game.Game, recorder *store.Recorder, s board.Square) {
	step := board.Step{Action: board.Mark, Area: board.Single(s)}
	if g.Field.At(s) == board.Marked {
		step.Action = board.Unmark
	}
	commitStep(g, step)
	recorder.Moved(g.Record, board.Move{Steps: []board.Step{step}}, false)
}

// recorded is a huge game, mostly open, with the given number of moves in its file.
func recorded(b *testing.B, moves int) (g *game.Game, recorder *store.Recorder, hidden board.Square, path string) {
	g = hugeGame(20_000)
	recorder = &store.Recorder{}
	path = filepath.Join(b.TempDir(), "game")
	for !g.Layout.Has(hidden) {
		hidden = g.Kind.Size.Square(g.Kind.Size.Index(hidden) + 1)
	}
	if err := recorder.Record(g.Record, path); err != nil {
		b.Fatal(err)
	}
	for range moves {
		toggle(g, recorder, hidden)
	}
	return g, recorder, hidden, path
}

func BenchmarkMoveAndRedraw(b *testing.B) {
	g, recorder, hidden, _ := recorded(b, 0)
	for b.Loop() {
		toggle(g, recorder, hidden)
		view := screen.NewView(g.Kind.Size)
		view.Palette.Colour = true
		view.Dotted = true
		view.Picked = &g.Field.Last
		view.Part = screen.Window{Width: 200, Height: 55}.Fit(g.Kind.Size, hidden, view.Step())
		view.DrawGrid(g.Field.Position().Cells)
	}
}

func BenchmarkLongGame(b *testing.B) {
	for _, moves := range []int{10, 100_000, 1_000_000} {
		g, recorder, hidden, path := recorded(b, moves)
		b.Run(fmt.Sprint("resume-", moves), func(b *testing.B) {
			for b.Loop() {
				if _, err := assignment().Loader(time.Now).Open(path, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("undo-", moves), func(b *testing.B) {
			for b.Loop() {
				g.Before()
			}
		})
		b.Run(fmt.Sprint("record-", moves), func(b *testing.B) {
			for b.Loop() {
				toggle(g, recorder, hidden)
			}
		})
	}
}

func BenchmarkPipedMoves(b *testing.B) {
	const moves = 10_000
	script := strings.Repeat("M\nA1\nU\nA1\n", moves/2)
	b.ReportAllocs()
	for b.Loop() {
		std := console.Streams{In: strings.NewReader(script), Out: io.Discard, Err: io.Discard, Now: time.Now, Guard: new(console.Guard)}
		app.Run(assignment(), []string{"bombs", "--seed", "1"}, std)
	}
}

func BenchmarkUndoRectangles(b *testing.B) {
	for _, moves := range []int{10, 40, 160} {
		script := strings.Repeat("m a1:all1000\nu a1:all1000\n", moves/2) + strings.Repeat("undo\n", moves)
		b.Run(fmt.Sprint(moves), func(b *testing.B) {
			for b.Loop() {
				call(script, "--size", "1000x1000", "--screen-reader")
			}
		})
	}
}
