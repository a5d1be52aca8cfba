//go:build unix

package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"bombs/tests/testkit"
)

// BenchmarkManyStoredGames times the program from its start to its answer. The state folder holds
// 10,000 ranked games that are over, and an unfinished one that is older than them all.
func BenchmarkManyStoredGames(b *testing.B) {
	d := &desk{t: b, home: b.TempDir(), cols: 80, rows: 24}
	os.Mkdir(filepath.Join(d.home, "games"), 0o777)
	for n := range 10_001 {
		text := fmt.Sprintf("bombs-game 1\nid g%d\nkind classic 2x2/1 first any\nsource random 1\nlayout *./..\n0.000 reveal B2\n", n)
		if n > 0 {
			text += "1.000 reveal A1\n"
		}
		testkit.WriteFile(b, filepath.Join(d.home, "games", fmt.Sprintf("g%d.bombs", n)), text)
	}
	measure := func(name string, prepare func(), keys string, args ...string) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				prepare()
				b.StartTimer()
				y := d.start(args...)
				y.send("", ready)
				y.send(keys, " 2|  ")
				b.StopTimer()
				y.send("\x04")
				y.exits(0)
				b.StartTimer()
			}
		})
	}
	dropIndex := func() { os.Remove(filepath.Join(d.home, "index")) }
	measure("resume-without-index", dropIndex, "", "resume")
	measure("resume", func() {}, "", "resume")
	measure("first-move-without-index", dropIndex, "m b2\r")
	measure("first-move", func() {}, "m b2\r")
}

// BenchmarkSlowDeals times first reveals for which no no-guess board is found, and then the slowest
// that is known on a large board.
func BenchmarkSlowDeals(b *testing.B) {
	for _, c := range [][2]string{{"2x1000", "400"}, {"300x2", "200"}, {"1000x2", "1"}, {"1000x3", "1500"}, {"1000x1000", "550000"}} {
		b.Run(c[0]+"-"+c[1], func(b *testing.B) {
			for b.Loop() {
				call("r a1\n", "--size", c[0], "--bombs", c[1], "--no-guess", "--seed", "1", "--json")
			}
		})
	}
}
