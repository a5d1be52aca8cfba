package boardfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"bombs/internal/board"
)

// MaxMBFSide is the most columns or rows that the mbf form can hold.
const MaxMBFSide = math.MaxUint8

const (
	mbfHeader  = 4
	mbfLongest = mbfHeader + 2*math.MaxUint16
)

func readMBF(in io.Reader) (*board.Layout, error) {
	data, err := io.ReadAll(io.LimitReader(in, mbfLongest+1))
	if err != nil {
		return nil, err
	}
	if len(data) < mbfHeader || data[0] == 0 || data[1] == 0 {
		return nil, errors.New("an mbf file starts with a width, a height and a bomb count, and this one does not")
	}
	layout := board.NewLayout(board.Size{Cols: int(data[0]), Rows: int(data[1])})
	count := int(binary.BigEndian.Uint16(data[2:]))
	if len(data) != mbfHeader+2*count {
		return nil, fmt.Errorf("an mbf file with a bomb count of %d has %d bytes, and this one does not", count, mbfHeader+2*count)
	}
	for at := mbfHeader; at < len(data); at += 2 {
		s := board.Square{Col: int(data[at]), Row: int(data[at+1])}
		if !layout.Size.Contains(s) {
			return nil, fmt.Errorf("the bomb at byte %d is off the %s board", at, layout.Size)
		}
		if layout.Has(s) {
			return nil, fmt.Errorf("the bomb at byte %d repeats %s", at, s)
		}
		layout.Bombs[s.Row][s.Col] = true
	}
	return layout, nil
}

// MBF gives a layout, with sides of up to MaxMBFSide, in the mbf form.
func MBF(layout *board.Layout) []byte {
	out := binary.BigEndian.AppendUint16([]byte{byte(layout.Size.Cols), byte(layout.Size.Rows)}, uint16(layout.Count()))
	for s := range layout.Size.Whole().Squares() {
		if layout.Has(s) {
			out = append(out, byte(s.Col), byte(s.Row))
		}
	}
	return out
}
