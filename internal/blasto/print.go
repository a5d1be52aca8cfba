package blasto

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"bombs/internal/screen"
)

const frameTime = 400 * time.Millisecond

// printAll prints every iteration of every missile, in the exam's format.
func printAll(w io.Writer, f *field, missiles []spot) error {
	// Each write is half of what a pipe holds, so that its reader can empty one half while the other
	// is filled. The picture goes in by pieces, because bufio would send a large one in one write.
	const writeSize = 32 << 10
	out := bufio.NewWriterSize(w, writeSize)
	for _, missile := range missiles {
		fmt.Fprintf(out, "%s\n", f.heading(missile))
		for iteration, exploded := range f.strike(missile) {
			out.WriteString(iterationHeading(iteration, exploded))
			for piece := range slices.Chunk(f.picture, writeSize/2) {
				out.Write(piece)
			}
			if err := out.WriteByte('\n'); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// printSummary prints one line for each missile, then the mines that are left.
func printSummary(w io.Writer, f *field, missiles []spot) error {
	out := bufio.NewWriter(w)
	for _, missile := range missiles {
		total, iterations := 0, 0
		for iteration, exploded := range f.strike(missile) {
			total, iterations = total+exploded, iteration-1
		}
		if _, err := fmt.Fprintf(out, "%s %d exploded in %d iterations\n", f.heading(missile), total, iterations); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "Mines left: %d\n", f.minesLeft())
	return out.Flush()
}

// animate plays the iterations in place. Of a field too large for the window it shows the part
// round the missile.
func animate(w io.Writer, f *field, missiles []spot, palette screen.Palette, window screen.Window) error {
	const headings = 4 // lines that are not the field, the cursor's included
	painter := strings.NewReplacer(
		string(exploding), palette.Paint(screen.Fatal, string(exploding)),
		string(live), palette.Paint(screen.Mark, string(live)))
	rows, cols := min(f.size.Rows, max(window.Height-headings, 1)), min(f.size.Cols, window.Width)
	for _, missile := range missiles {
		row, col := f.rowAndColumn(missile)
		top, left := min(max(row-rows/2, 0), f.size.Rows-rows), min(max(col-cols/2, 0), f.size.Cols-cols)
		for iteration, exploded := range f.strike(missile) {
			frame := screen.Clear + f.heading(missile) + "\n" + iterationHeading(iteration, exploded)
			for r := top; r < top+rows; r++ {
				frame += painter.Replace(string(f.picture[f.spot(r, left):][:cols])) + "\n"
			}
			if _, err := io.WriteString(w, frame); err != nil {
				return err
			}
			time.Sleep(frameTime)
		}
	}
	return nil
}

func (f *field) heading(missile spot) string {
	row, col := f.rowAndColumn(missile)
	return fmt.Sprintf("Missile at (%d,%d):", row, col)
}

func iterationHeading(iteration, exploded int) string {
	return fmt.Sprintf("Iteration %d:\nNumber exploded: %d\n", iteration, exploded)
}
