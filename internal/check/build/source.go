package build

// This file reads source text, and splits it into tokens. That works for any language whose syntax is like C's.

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bombs/internal/files/textfile"
)

// MaxSource is the most bytes that a source file can have.
const MaxSource = 4 << 20

// ReadSource returns the text of a source file, with Unix line ends. UTF-16 is converted to UTF-8.
func ReadSource(path string) (string, error) {
	// Opening a named pipe could wait for ever.
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > MaxSource) {
		return "", fmt.Errorf("the source %s is not an ordinary file of up to %d MiB", info.Name(), MaxSource>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("a source file cannot be read (%w)", textfile.Cause(err))
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	return lineEnds.Replace(strings.TrimRight(string(text), "\x1a")), err // DOS ends a file with Ctrl-Z
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// A token is a word, a literal or a punctuation mark.
type token struct {
	text      string
	at        int
	depth     int  // how many brackets enclose it
	directive bool // it is on a line for the preprocessor
	optional  bool // it is between #if and #endif
}

var tokenPattern = regexp.MustCompile(`//.*|(?s:/\*.*?\*/|""".*?"""|\bR"\w*\(.*?\)\w*")|#[ \t]*include.*|` +
	`"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\\n|\n|#[ \t]*\w*|::|\w+|\S`)

// tokensOf splits a text into tokens, and leaves out comments and #include lines.
func tokensOf(text string) (tokens []token) {
	depth, conditions, directive := 0, 0, false
	for _, span := range tokenPattern.FindAllStringIndex(text, -1) {
		word := text[span[0]:span[1]]
		switch {
		case word == "\n":
			directive = false
		case word[0] == '#':
			directive = true
			name := strings.TrimSpace(word[1:])
			if strings.HasPrefix(name, "if") {
				conditions++
			} else if name == "endif" {
				conditions--
			}
		case word == "\\\n" || strings.HasPrefix(word, "//") || strings.HasPrefix(word, "/*"):
		default:
			if !directive && strings.Contains(")]}", word) {
				depth--
			}
			tokens = append(tokens, token{word, span[0], depth, directive, conditions > 0})
			if !directive && strings.Contains("([{", word) {
				depth++
			}
		}
	}
	return tokens
}

// textAt is the text of a token, or "" if there is none at that place.
func textAt(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].text
}

// closing returns the index of the bracket that closes the one at the given index.
func closing(tokens []token, open int) int {
	end := open + 1
	for end < len(tokens) && tokens[end].depth > tokens[open].depth {
		end++
	}
	return end
}

// Code returns the tokens of a C, Java, JavaScript or Go program on one line, with spaces between them and no comments.
func Code(text string) string { return joinTokens(tokensOf(text)) }

func joinTokens(tokens []token) string {
	var words []string
	for _, t := range tokens {
		words = append(words, t.text)
	}
	return strings.Join(words, " ")
}

// withoutTabs expands tabs to every eighth column, as a compiler does when it quotes a line.
func withoutTabs(line string) string {
	const tabStop = 8
	var spaced []rune
	for _, c := range line {
		if c != '\t' {
			spaced = append(spaced, c)
			continue
		}
		spaced = append(spaced, slices.Repeat([]rune{' '}, tabStop-len(spaced)%tabStop)...)
	}
	return string(spaced)
}
