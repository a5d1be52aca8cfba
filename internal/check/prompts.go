package check

// This file reads a stranger's prompts, to tell what a person would type at them.

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
)

var (
	pausePrompt  = regexp.MustCompile(`(?i)any key|(press|hit) +\W?(enter|return|a key|space)|to (continue|start|begin)`)
	menuPrompt   = regexp.MustCompile(`(?i)eveal|nmark|option|choice|choose`)
	squarePrompt = regexp.MustCompile(`(?i)square|\bref|\bcol|\brow|position|co-?ord|cell|location`)
	namePrompt   = regexp.MustCompile(`(?i)\bname\b|who are you|who is playing`)
	numberPrompt = regexp.MustCompile(`(?i)how many|number of|\bsize\b`)
	question     = regexp.MustCompile(`(?i)\by(es)?\b.{0,20}\bno?\b|\bsure\b|confirm|really|\bready\b`)
	readyPrompt  = regexp.MustCompile(`(?i)ready|play|start|begin|continue|understand`)
	againPrompt  = regexp.MustCompile(`(?i)(play|go|try) again\W*(\?|[(\[])|to play again|again\?|another (game|round|go)|replay|new game|restart`)

	// An item of a menu, such as "1. Play" or "[P]lay". The first group that matches is what to type.
	playItem = itemFor("play|start|new game|begin|easy|normal|classic|standard")
	exitItem = itemFor("quit|exit|leave")
)

func itemFor(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[\s\[(<])(\w)(?:[\]).:>]+ *| *[-=] *| +to +| +for +)(?:` + names + `)|(?:^|\s)(\d) +(?:` + names + `)`)
}

// item finds what to type for an item among the last lines of a screen, or gives "".
func item(pattern *regexp.Regexp, screen []string) string {
	const lastLines = 12
	for _, line := range slices.Backward(screen[max(len(screen)-lastLines, 0):]) {
		if match := pattern.FindStringSubmatch(line); match != nil {
			return match[1] + match[2]
		}
	}
	return ""
}

// yesWords are the usual ways to say yes.
var yesWords = []string{"Y", "y", "YES", "yes", "1", "Yes"}

var (
	offersN     = regexp.MustCompile(`(?i)\bn\b`)
	offeredWord = regexp.MustCompile(`\b(\d|[A-Z]+)\b|['"](\w+)['"]`)
)

// offered lists the digits in a question, and its words that are in capitals or in quotation marks.
func offered(asked string) (answers []string) {
	for _, match := range offeredWord.FindAllStringSubmatch(asked, -1) {
		answers = append(answers, match[1]+match[2])
	}
	return answers
}

// noWords lists the ways to say no that a question may want, the likeliest first.
func noWords(asked string) []string {
	if offersN.MatchString(asked) {
		return []string{"N", "n"}
	}
	digits := slices.DeleteFunc(offered(asked), func(word string) bool { return word == "1" || strings.Trim(word, "0123456789") != "" })
	return append(digits, "NO", "no", "N", "n", "No", "0")
}

// starters lists what may get past a prompt that comes before the game, the likeliest first.
func starters(prompt string, screen []string, yes string) []string {
	var likely []string
	start := item(playItem, screen)
	switch {
	case question.MatchString(prompt) && readyPrompt.MatchString(prompt) && !pausePrompt.MatchString(prompt):
		likely = []string{yes}
	case question.MatchString(prompt) && !pausePrompt.MatchString(prompt):
		likely = noWords(prompt)
	case namePrompt.MatchString(prompt):
		likely = []string{"Sam"}
	case start != "":
		likely = []string{start}
	case numberPrompt.MatchString(prompt):
		likely = []string{"10"}
	}
	return append(likely, "", yes, "1", "S", "P")
}

// comesBeforeTheMenu reports whether a prompt under the grid is still part of the welcome.
func comesBeforeTheMenu(prompt string) bool {
	return !menuPrompt.MatchString(prompt) && (pausePrompt.MatchString(prompt) || question.MatchString(prompt) || namePrompt.MatchString(prompt))
}

var lacksLibrary = regexp.MustCompile(`No module named '?([\w.]+)|Cannot find (?:module|package) '([^']+)|shared libraries: ([^:]+)|no (display) name|(Headless)Exception`)

// missingLibrary says what a program needs, if it has printed that something is not installed. Otherwise it gives nil.
func missingLibrary(printed string) error {
	match := lacksLibrary.FindStringSubmatch(printed)
	if match == nil {
		return nil
	}
	return errors.New("it needs " + cmp.Or(match[1:]...) + ", which is not here; install that, or mark the program where it is")
}
