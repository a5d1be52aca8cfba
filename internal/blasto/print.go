package blasto

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"bombs/internal/screen"
)

const frameTime = 400 * time.Millisecond

// Print prints every iteration of every missile, in the exam's format.
func (r Raid) Print(w io.Writer) error {
	f := r.field
	// Each write is half of what a pipe holds, so that its reader can empty one half while the other
	// is filled. The picture goes in by pieces, because bufio would send a large one in one write.
	const writeSize = 32 << 10
	out := bufio.NewWriterSize(w, writeSize)
	for _, missile := range r.missiles {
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

// PrintSummary prints one line for each missile, then the mines that are left.
func (r Raid) PrintSummary(w io.Writer) error {
	f := r.field
	out := bufio.NewWriter(w)
	for _, missile := range r.missiles {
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

// Animate plays the iterations in place. Of a field too large for the window it shows the part
// round the missile.
func (r Raid) Animate(w io.Writer, palette screen.Palette, window screen.Window) error {
	f := r.field
	const headings = 4 // lines that are not the field, the cursor's included
	painter := strings.NewReplacer(
		string(exploding), palette.Paint(screen.Fatal, string(exploding)),
		string(live), palette.Paint(screen.Mark, string(live)))
	rows := min(f.size.Rows, max(window.Height-headings, 1))
	cols := min(f.size.Cols, window.Width)
	for _, missile := range r.missiles {
		row, col := f.rowAndColumn(missile)
		top := min(max(row-rows/2, 0), f.size.Rows-rows)
		left := min(max(col-cols/2, 0), f.size.Cols-cols)
		for iteration, exploded := range f.strike(missile) {
			var frame bytes.Buffer
			frame.WriteString(screen.Clear)
			frame.WriteString(f.heading(missile) + "\n" + iterationHeading(iteration, exploded))
			for row := top; row < top+rows; row++ {
				frame.WriteString(painter.Replace(string(f.picture[f.spot(row, left):][:cols])) + "\n")
			}
			if _, err := frame.WriteTo(w); err != nil {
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
