// Boardstats reads game IDs of Simon Tatham's Mines, one to a line, and prints how many there are,
// their mean 3BV, and the share of their bombs that lie on the border.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"

	"bombs/internal/files/boardfile"
)

func main() {
	var boards, threeBV, bombs, onBorder float64
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		layout, err := boardfile.ParseTatham(lines.Text())
		if err != nil {
			log.Fatal(err)
		}
		boards = boards + 1
		threeBV = threeBV + float64(layout.ThreeBV())
		bombs = bombs + float64(layout.Count())
		for s := range layout.Size.Whole().Squares() {
			if layout.Has(s) && (s.Row == 0 || s.Col == 0 || s.Row == layout.Size.Rows-1 || s.Col == layout.Size.Cols-1) {
				onBorder++
			}
		}
	}
	if err := lines.Err(); err != nil {
		log.Fatal(err)
	}
	if boards > 0 {
		fmt.Printf("%6.0f %6.1f %5.1f%%\n", boards, threeBV/boards, 100*onBorder/bombs)
	}
}
