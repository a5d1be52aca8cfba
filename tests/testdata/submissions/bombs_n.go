// Bombs, for Fundamentals of Programming.
// At the end, P starts another round and anything else exits.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

const size = 10

type point struct{ row, col int }

type game struct {
	bombs map[point]bool
	shown map[point]string
	moves int
}

var input = bufio.NewScanner(os.Stdin)

func prompt(text string) string {
	fmt.Print(text)
	if !input.Scan() {
		os.Exit(0)
	}
	return strings.ToUpper(strings.TrimSpace(input.Text()))
}

func newGame() *game {
	g := &game{bombs: map[point]bool{}, shown: map[point]string{}}
	for _, n := range rand.Perm(size * size)[:10] {
		g.bombs[point{n / size, n % size}] = true
	}
	return g
}

func parse(s string) (point, error) {
	if len(s) < 2 || s[0] < 'A' || s[0] > 'J' {
		return point{}, fmt.Errorf("need a column A-J and then a row")
	}
	n, err := strconv.ParseUint(s[1:], 10, 8)
	if err != nil || n < 1 || n > size {
		return point{}, fmt.Errorf("row must be 1-10")
	}
	return point{int(n) - 1, int(s[0] - 'A')}, nil
}

func (g *game) print() {
	header := "     A  B  C  D  E  F  G  H  I  J"
	fmt.Println("\n" + header)
	for r := 0; r < size; r++ {
		fmt.Printf("%02d |", r+1)
		for c := 0; c < size; c++ {
			fmt.Printf(" %1s ", g.shown[point{r, c}])
		}
		fmt.Printf("| %02d\n", r+1)
	}
	fmt.Println(header)
	fmt.Println("moves so far:", g.moves)
}

func (g *game) around(p point) int {
	n := 0
	for dr := -1; dr <= 1; dr++ {
		for dc := -1; dc <= 1; dc++ {
			if g.bombs[point{p.row + dr, p.col + dc}] {
				n++
			}
		}
	}
	return n
}

func (g *game) won() bool {
	for p, s := range g.shown {
		if s == "X" && !g.bombs[p] {
			return false
		}
	}
	return len(g.shown) == size*size
}

// play runs one round and reports whether the player won it.
func (g *game) play() bool {
	for !g.won() {
		g.print()
		op := prompt("action [r/m/u/x]: ")
		switch op {
		case "X":
			if a := prompt("exit the game - are you certain? [yes/no]: "); a == "Y" || a == "YES" {
				fmt.Println("bye")
				os.Exit(0)
			}
		case "R", "M", "U":
			p, err := parse(prompt("position: "))
			if err != nil {
				fmt.Println("error:", err)
				continue
			}
			switch {
			case op == "R" && g.bombs[p]:
				return false
			case op == "R":
				g.shown[p] = strconv.Itoa(g.around(p))
			case op == "M" && g.shown[p] == "":
				g.shown[p] = "X"
			case op == "U" && g.shown[p] == "X":
				delete(g.shown, p)
			default:
				fmt.Println("no change")
				continue
			}
			g.moves++
		default:
			fmt.Println("error: use r (reveal), m (mark), u (unmark) or x (exit)")
		}
	}
	g.print()
	return true
}

func main() {
	wins := 0
	for round := 1; ; round++ {
		fmt.Printf("bombs - round %d\n", round)
		if newGame().play() {
			wins++
			fmt.Println("GAME OVER. WELL DONE!")
		} else {
			fmt.Println("boom. GAME OVER.")
		}
		fmt.Printf("won %d of %d\n", wins, round)
		if prompt("press enter to exit, or p then enter to play again: ") != "P" {
			return
		}
	}
}
