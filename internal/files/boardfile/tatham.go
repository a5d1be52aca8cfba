package boardfile

import (
	"crypto/sha1"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
)

var (
	tathamID   = regexp.MustCompile(`^(\d+x\d+)(?:n(\d+))?a?(?:X\d+)?(?:Y\d+)?([:#])(\S*)$`)
	tathamBody = regexp.MustCompile(`^(?:(\d+),(\d+),)?([mu]?)([0-9a-fA-F]*)$`)
)

const (
	highBit   = 0x80
	saveStart = "SAVEFILE:"
)

// findID gives the game ID that a line is, or is a link to, or "".
func findID(line string) string {
	id := strings.Trim(line, `"',;<>`)
	if before, fragment, found := strings.Cut(id, "#"); found && strings.Contains(before, "/") {
		id, _ = url.PathUnescape(fragment)
	}
	if id == "" || id[0] < '0' || id[0] > '9' || !strings.Contains(id[:min(len(id), len("1000x"))], "x") || !tathamID.MatchString(id) {
		return ""
	}
	return id
}

// readTatham reads a file that holds a game ID, a link or a saved game.
func (r *boardReader) readTatham() (layout *board.Layout, err error) {
	for {
		line, err := r.Line()
		if err == io.EOF && layout != nil {
			return layout, nil
		} else if err != nil {
			return nil, err
		}
		taken, err := r.takeStart(line)
		id := findID(line)
		switch {
		case taken:
		case layout != nil:
			err = r.Fail(rows.SecondGrid)
		case strings.HasPrefix(line, saveStart):
			return r.readSave()
		case id != "":
			layout, err = r.parseAt(r.Number(), id)
		case !r.SkipTitle(line):
			err = r.Fail("this stands before a game ID; keep one board in a file")
		}
		if err != nil {
			return nil, err
		}
	}
}

func (r *boardReader) parseAt(line int, id string) (*board.Layout, error) {
	layout, err := ParseTatham(id)
	if err != nil {
		return nil, r.FailAt(line, err.Error())
	}
	return layout, nil
}

// readSave reads the lines KEY:LENGTH:VALUE of a saved game. Of its moves, only the first can matter.
func (r *boardReader) readSave() (*board.Layout, error) {
	values := map[string]string{}
	descLine := 0
	for {
		line, err := r.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		key, rest, _ := strings.Cut(line, ":")
		_, value, _ := strings.Cut(rest, ":")
		key = strings.TrimSpace(key)
		if key == "SAVEFILE" {
			return nil, r.Fail(rows.SecondGrid)
		}
		if slices.Contains([]string{"GAME", "CPARAMS", "DESC", "MOVE"}, key) && values[key] == "" {
			values[key] = strings.TrimSpace(value)
		}
		if key == "DESC" {
			descLine = r.Number()
		}
	}
	if values["GAME"] != "Mines" || descLine == 0 {
		return nil, r.FailAt(1, "this is not a whole saved game of Mines; save it again, or copy its game ID")
	}
	desc := values["DESC"]
	if first, opens := strings.CutPrefix(values["MOVE"], "O"); opens && !strings.Contains(desc, ",") {
		first, _, _ = strings.Cut(first, ";")
		desc = first + "," + desc
	}
	// The count in the parameters is of the next game to be dealt, and need not be this one's.
	size, _, _ := strings.Cut(values["CPARAMS"], "n")
	return r.parseAt(descLine, size+":"+desc)
}

// ParseTatham reads a game ID.
func ParseTatham(id string) (*board.Layout, error) {
	parts := tathamID.FindStringSubmatch(id)
	if parts == nil {
		return nil, errors.New("a game ID starts with a size and a colon")
	}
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
		return layout, layout.SetStart(board.Square{Row: row, Col: col})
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
