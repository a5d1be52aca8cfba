// Blasto reads a minefield and some missiles from blasto1.txt, and prints each chain reaction.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
)

const (
	size = 10 // the field has this many rows, and this many columns

	// What a square holds. These are also the characters that are printed.
	empty     = '.'
	mine      = 'o'
	exploding = 'x'
)

// A Field is indexed by row and then by column, from 0 at the top left.
type Field [size][size]byte

// A Missile is the square that it lands on.
type Missile struct{ row, col int }

func main() {
	log.SetFlags(0) // leave the time of day out of error messages
	field, missiles := readFile()
	for _, missile := range missiles {
		field = land(missile, field)
	}
}

// readFile reads ten rows of the field, and then a missile from each line that is left.
func readFile() (field Field, missiles []Missile) {
	data, err := os.ReadFile("blasto1.txt")
	if err != nil {
		log.Fatal(err) // this prints a message, and exits with status 1
	}
	text := strings.TrimPrefix(string(data), "\ufeff") // Notepad may put this unseen mark first
	if strings.Contains(text, "\x00") {                // UTF-16 has a zero byte beside each digit
		log.Fatal("blasto1.txt is in UTF-16, or is not text; save it as UTF-8")
	}
	rows := 0
	for i, line := range strings.Split(text, "\n") {
		values := strings.Fields(line)
		if len(values) > 0 && rows < size {
			field[rows] = readRow(values, i+1)
			rows++
		} else if len(values) > 0 {
			missiles = append(missiles, readMissile(values, i+1))
		}
	}
	if rows < size {
		log.Fatalf("blasto1.txt has %d rows, but the field needs %d", rows, size)
	}
	return field, missiles
}

// readRow reads ten values, where 1 is a mine and 0 is an empty square.
func readRow(values []string, line int) (row [size]byte) {
	if len(values) != size {
		log.Fatalf("line %d: a row needs %d values, with spaces between them", line, size)
	}
	for col := 0; col < size; col++ {
		switch values[col] {
		case "0":
			row[col] = empty
		case "1":
			row[col] = mine
		default:
			log.Fatalf("line %d: %.20q must be 0 or 1", line, values[col])
		}
	}
	return row
}

// readMissile reads a row and then a column.
func readMissile(values []string, line int) Missile {
	row, rowErr := strconv.Atoi(values[0])
	col, colErr := strconv.Atoi(values[len(values)-1])
	if len(values) != 2 || rowErr != nil || colErr != nil {
		log.Fatalf("line %d: a missile needs two whole numbers, such as 7 6", line)
	}
	if !onField(row, col) {
		log.Fatalf("line %d: (%d,%d) is off the field; use 0 to %d", line, row, col, size-1)
	}
	return Missile{row, col}
}

func onField(row, col int) bool {
	return row >= 0 && row < size && col >= 0 && col < size
}

// land prints one missile's iterations, up to the first in which nothing explodes. It returns the
// field that is left.
func land(missile Missile, field Field) Field {
	fmt.Printf("Missile at (%d,%d):\n", missile.row, missile.col)
	exploded := ignite(&field, missile.row, missile.col)
	printIteration(1, exploded, field)
	for iteration := 2; exploded > 0; iteration++ {
		field, exploded = spread(field)
		printIteration(iteration, exploded, field)
	}
	return field
}

// spread returns the next iteration's field, and how many mines explode in it. It changes a copy,
// so that a mine that explodes now sets off its neighbours only in the iteration after.
func spread(field Field) (next Field, exploded int) {
	next = field
	for row := 0; row < size; row++ {
		for col := 0; col < size; col++ {
			if field[row][col] == exploding {
				next[row][col] = empty
				for r := row - 1; r <= row+1; r++ {
					for c := col - 1; c <= col+1; c++ {
						exploded += ignite(&next, r, c)
					}
				}
			}
		}
	}
	return next, exploded
}

// ignite explodes the mine on a square, if there is one. It returns how many exploded: 1 or 0.
func ignite(field *Field, row, col int) int {
	if !onField(row, col) || field[row][col] != mine {
		return 0
	}
	field[row][col] = exploding
	return 1
}

func printIteration(iteration, exploded int, field Field) {
	fmt.Printf("Iteration %d:\nNumber exploded: %d\n", iteration, exploded)
	for row := 0; row < size; row++ {
		fmt.Printf("%s\n", field[row])
	}
	fmt.Println()
}
