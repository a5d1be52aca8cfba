package check

// This file reads a stranger's prompts, to tell what a person would type at them.

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"bombs/internal/lazy"
)

var (
	pausePrompt  = lazy.MustCompile(`(?i)any key|(press|hit) +\W?(enter|return|a key|space)|to (continue|start|begin)`)
	menuPrompt   = lazy.MustCompile(`(?i)eveal|nmark|option|choice|choose`)
	squarePrompt = lazy.MustCompile(`(?i)square|\bref|\bcol|\brow|position|co-?ord|cell|location`)
	namePrompt   = lazy.MustCompile(`(?i)\bname\b|who are you|who is playing`)
	numberPrompt = lazy.MustCompile(`(?i)how many|number of|\bsize\b`)
	question     = lazy.MustCompile(`(?i)\by(es)?\b.{0,20}\bno?\b|\bsure\b|confirm|really|\bready\b`)
	readyPrompt  = lazy.MustCompile(`(?i)ready|play|start|begin|continue|understand`)
	againPrompt  = lazy.MustCompile(`(?i)(play|go|try) again\W*(\?|[(\[])|to play again|again\?|another (game|round|go)|replay|new game|restart`)

	// An item of a menu, such as "1. Play" or "[P]lay". The first group that matches is what to type.
	playItem = itemFor("play|start|new game|begin|easy|normal|classic|standard")
	exitItem = itemFor("quit|exit|leave")
)

func itemFor(names string) lazy.Regexp {
	return lazy.MustCompile(`(?i)(?:^|[\s\[(<])(\w)(?:[\]).:>]+ *| *[-=] *| +to +| +for +)(?:` + names + `)|(?:^|\s)(\d) +(?:` + names + `)`)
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

// usualYes are the usual ways to say yes.
var usualYes = []string{"Y", "y", "YES", "yes", "1", "Yes"}

var (
	offersN    = lazy.MustCompile(`(?i)\bn\b`)
	offersPair = lazy.MustCompile(`(\w+) ?/ ?(\w+)`)
	anyWord    = lazy.MustCompile(`\w+`)
	digit      = lazy.MustCompile(`\b[02-9]\b`)
)

// wordsOf lists the last words of a question, since it usually names the answers that it takes. The shortest come first.
func wordsOf(asked string) []string {
	const most = 16
	all := anyWord().FindAllString(asked, -1)
	all = all[max(len(all)-most, 0):]
	slices.SortStableFunc(all, func(a, b string) int { return len(a) - len(b) })
	return all
}

// yesWords lists the ways to say yes that a question may want, the likeliest first.
func yesWords(asked string) []string { return withoutRepeats(usualYes, wordsOf(asked)) }

// noWords does the same for no.
func noWords(asked string) []string {
	if offersN().MatchString(asked) {
		return []string{"N", "n"}
	}
	likely := digit().FindAllString(asked, -1)
	if pair := offersPair().FindStringSubmatch(asked); pair != nil {
		likely = append(likely, pair[2])
	}
	return withoutRepeats(likely, []string{"NO", "no", "N", "n", "No", "0"})
}

func withoutRepeats(lists ...[]string) (all []string) {
	for _, word := range slices.Concat(lists...) {
		if !slices.Contains(all, word) {
			all = append(all, word)
		}
	}
	return all
}

// starters lists what may get past a prompt that comes before the game, the likeliest first.
func starters(prompt string, screen []string, yes string) []string {
	var likely []string
	start := item(playItem(), screen)
	switch {
	case question().MatchString(prompt) && readyPrompt().MatchString(prompt) && !pausePrompt().MatchString(prompt):
		likely = []string{yes}
	case question().MatchString(prompt) && !pausePrompt().MatchString(prompt):
		likely = noWords(prompt)
	case namePrompt().MatchString(prompt):
		likely = []string{"Sam"}
	case start != "":
		likely = []string{start}
	case numberPrompt().MatchString(prompt):
		likely = []string{"10"}
	}
	return slices.Concat(likely, []string{"", yes, "1", "S", "P"}, wordsOf(prompt))
}

// comesBeforeTheMenu reports whether a prompt under the grid is still part of the welcome.
func comesBeforeTheMenu(prompt string) bool {
	return !menuPrompt().MatchString(prompt) && (pausePrompt().MatchString(prompt) || question().MatchString(prompt) || namePrompt().MatchString(prompt))
}

var lacksLibrary = lazy.MustCompile(`No module named '?([\w.]+)|Cannot find (?:module|package) '([^']+)|shared libraries: ([^:]+)|no (display) name|(Headless)Exception`)

// missingLibrary says what a program needs, if it has printed that something is not installed. Otherwise it gives nil.
func missingLibrary(printed string) error {
	match := lacksLibrary().FindStringSubmatch(printed)
	if match == nil {
		return nil
	}
	return errors.New("it needs " + cmp.Or(match[1:]...) + ", which is not here; install that, or mark the program where it is")
}
