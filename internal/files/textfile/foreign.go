package textfile

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
)

// headSize is enough of a file to tell whether it is text.
const headSize = 512

// replays are the extensions of Minesweeper Arbiter, Viennasweeper, Metasweeper and Minesweeper Clone.
var replays = []string{".avf", ".rmv", ".evf", ".mvf"}

// CheckText refuses a file whose start shows that it is not text at all.
func CheckText(name string, head []byte) error {
	if !isBinary(head[:min(len(head), headSize)]) {
		return nil
	}
	if slices.Contains(replays, strings.ToLower(filepath.Ext(name))) {
		return &Error{Name: Label(name), Line: 1, Cause: "this is another program's replay, which cannot be read here; have that program save its board as an mbf file"}
	}
	return &Error{Name: Label(name), Line: 1, Cause: "this is a binary file, not text; save it as plain text or CSV"}
}

func isBinary(head []byte) bool {
	// A crash can leave zeros at the end of a stored file, and UTF-16 is full of them.
	text := bytes.TrimRight(head, "\x00")
	if bytes.HasPrefix(text, []byte("bombs-")) || bytes.HasPrefix(text, []byte(littleEndian)) || bytes.HasPrefix(text, []byte(bigEndian)) {
		return false
	}
	zeros := bytes.Count(text, []byte{0})
	const firstSpace = '\t'
	controls := slices.ContainsFunc(text, func(b byte) bool { return b > 0 && b < firstSpace && b != '\a' && b != '\b' })
	unmarkedUTF16 := zeros > 0 && !controls && !bytes.Contains(text, []byte{0, 0}) && 2*zeros+1 >= len(text)
	return len(head) > 0 && len(text) == 0 || zeros > 0 && !unmarkedUTF16
}
