package boardfile

import (
	"crypto/sha1"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"regexp"
	"strconv"
	"strings"

	"bombs/internal/board"
)

var (
	tathamID   = regexp.MustCompile(`^(\d+x\d+)(?:n(\d+))?a?([:#])(\S*)$`)
	tathamBody = regexp.MustCompile(`^(?:(\d+),(\d+),)?([mu]?)([0-9a-fA-F]*)$`)
)

const highBit = 0x80

// parseTatham reads an ID that matches tathamID.
func parseTatham(id string) (*board.Layout, error) {
	parts := tathamID.FindStringSubmatch(id)
	sizeText := parts[1]
	count := parts[2]
	separator := parts[3]
	body := parts[4]
	if separator == "#" || strings.HasPrefix(body, "r") {
		return nil, errors.New("this ID depends on the generator in Tatham's Mines; open a square there, then copy the full game ID")
	}
	size, err := board.ParseSize(sizeText, board.MaxSide)
	if err != nil {
		return nil, err
	}
	parts = tathamBody.FindStringSubmatch(body)
	if parts == nil || len(parts[4]) != hexDigits(size) {
		return nil, fmt.Errorf("a %s game ID is %s:x,y,m and then %d hex digits", size, size, hexDigits(size))
	}
	x := parts[1]
	y := parts[2]
	masked := parts[3] == "m"
	digits := parts[4]
	bitmap, _ := hex.DecodeString(digits + strings.Repeat("0", len(digits)%2)) // the pattern has checked them
	if masked {
		front, back := halves(bitmap)
		mix(back, front)
		clearPadding(bitmap, size)
		mix(front, back)
	}
	layout := board.NewLayout(size)
	for s := range size.Whole().Squares() {
		i := size.Index(s)
		layout.Bombs[s.Row][s.Col] = bitmap[i/8]&(highBit>>(i%8)) != 0
	}
	if promised, given := board.Natural(count); given && promised != layout.Count() {
		return nil, fmt.Errorf("the ID promises %d bombs, but holds %d", promised, layout.Count())
	}
	if col, given := board.Natural(x); given {
		row, _ := board.Natural(y)
		return layout, SetStart(layout, board.Square{Row: row, Col: col})
	}
	return layout, nil
}

// Tatham gives a layout as a masked game ID, on a line.
func Tatham(layout *board.Layout) []byte {
	size := layout.Size
	bitmap := make([]byte, (size.Squares()+7)/8)
	for s := range size.Whole().Squares() {
		i := size.Index(s)
		if layout.Has(s) {
			bitmap[i/8] |= highBit >> (i % 8)
		}
	}
	front, back := halves(bitmap)
	mix(front, back)
	mix(back, front)
	clearPadding(bitmap, size)
	start := ""
	if layout.Start != nil {
		start = fmt.Sprintf("%d,%d,", layout.Start.Col, layout.Start.Row)
	}
	return fmt.Appendf(nil, "%s:%sm%s\n", size, start, hex.EncodeToString(bitmap)[:hexDigits(size)])
}

func hexDigits(size board.Size) int { return (size.Squares() + 3) / 4 }

func halves(bitmap []byte) (front, back []byte) {
	return bitmap[:len(bitmap)/2], bitmap[len(bitmap)/2:]
}

// mix XORs target with the stream SHA-1(key + "0"), SHA-1(key + "1"), and so on.
func mix(target, key []byte) {
	keyed := sha1.New()
	keyed.Write(key)
	for block := 0; len(target) > 0; block++ {
		// Hashing the key afresh for each block would take seconds on a large board.
		digest, _ := keyed.(hash.Cloner).Clone() // SHA-1 can always be cloned
		digest.Write([]byte(strconv.Itoa(block)))
		target = target[subtle.XORBytes(target, target, digest.Sum(nil)):]
	}
}

func clearPadding(bitmap []byte, size board.Size) {
	bitmap[len(bitmap)-1] &= 0xff << (8*len(bitmap) - size.Squares())
}
