package drive

// This file reads the prompts of a student's program, to guess what a person would type at them.

import (
	"regexp"
	"slices"
	"strings"
)

var (
	pausePrompt  = regexp.MustCompile(`(?i)any key|(press|hit) +\W?(enter|return|a key|space)|to (continue|start|begin)`)
	menuPrompt   = regexp.MustCompile(`(?i)eveal|nmark|option|choice|choose`)
	squarePrompt = regexp.MustCompile(`(?i)square|\bref|\bcol|\brow|position|co-?ord|cell|location|where`)
	namePrompt   = regexp.MustCompile(`(?i)\bname\b|who are you|who is playing`)
	numberPrompt = regexp.MustCompile(`(?i)how many|number of|\bsize\b`)
	question     = regexp.MustCompile(`(?i)\by(es)?\b.{0,20}\bno?\b|\bsure\b|confirm|really|\bready\b`)
	readyPrompt  = regexp.MustCompile(`(?i)ready|play|start|begin|continue|understand`)
	againPrompt  = regexp.MustCompile(`(?i)(play|go|try) again\W*(\?|[(\[])|to play again|again\?|` +
		`another (game|round|go)|replay|new game|restart`)

	// These match an item of a title menu, such as "1. Play" or "[P]lay". The first group that matches is the key to
	// type.
	playItem = itemFor("play|start|new game|begin|easy|normal|classic|standard")
	exitItem = itemFor("quit|exit|leave")
)

func itemFor(names string) *regexp.Regexp {
	const key, gap = `(?:^|[^\w'/])(\w)`, `(?: *[^\w\s,/]\W*| +to +| +for +)`
	return regexp.MustCompile(`(?i)` + key + gap + `(?:` + names + `)|(?:^|\s)(\d) +(?:` + names + `)`)
}

// item returns the key for a menu item in the last lines of a screen, or "" if the item is not there.
func item(pattern *regexp.Regexp, screen []string) string {
	for _, line := range slices.Backward(lastLines(screen)) {
		if match := pattern.FindStringSubmatch(line); match != nil {
			return match[1] + match[2]
		}
	}
	return ""
}

// UsualYes are the usual ways to say yes.
var UsualYes = []string{"Y", "y", "YES", "yes", "1", "Yes"}

var (
	offersN    = regexp.MustCompile(`(?i)\bn\b`)
	offersPair = regexp.MustCompile(`(\w+) ?/ ?(\w+)`)
	anyWord    = regexp.MustCompile(`\w+`)
	digit      = regexp.MustCompile(`\b[02-9]\b`)
)

// WordsOf returns the last words of a question, the shortest first. They are worth trying as answers, since a question
// usually names its answers.
func WordsOf(asked string) []string {
	const most = 16
	all := anyWord.FindAllString(asked, -1)
	all = all[max(len(all)-most, 0):]
	slices.SortStableFunc(all, func(a, b string) int { return len(a) - len(b) })
	return all
}

// YesWords lists the ways to say yes that a question may want, the likeliest first.
func YesWords(asked string) []string { return WithoutRepeats(UsualYes, WordsOf(asked)) }

// NoWords lists the ways to say no that a question may want, the likeliest first.
func NoWords(asked string) []string {
	if offersN.MatchString(asked) {
		return []string{"N", "n"}
	}
	likely := digit.FindAllString(asked, -1)
	if pair := offersPair.FindStringSubmatch(asked); pair != nil {
		likely = append(likely, pair[2])
	}
	return WithoutRepeats(likely, []string{"NO", "no", "N", "n", "No", "0"})
}

// WithoutRepeats joins some lists, and keeps only the first copy of each word.
func WithoutRepeats(lists ...[]string) (all []string) {
	for _, word := range slices.Concat(lists...) {
		if !slices.Contains(all, word) {
			all = append(all, word)
		}
	}
	return all
}

// Attempts is how many different ways there are to answer the prompts that come before a game.
const Attempts = 7

var (
	loneDigit    = regexp.MustCompile(`\b\d\b`)
	numberedItem = regexp.MustCompile(`(?m)^\W*(\d)\b`)
)

// numbersOn lists the numbers at the end of a screen that may be items of a menu. Those that start a line come first.
func numbersOn(screen []string) (numbers []string) {
	text := strings.Join(lastLines(screen), "\n")
	for _, match := range numberedItem.FindAllStringSubmatch(text, -1) {
		numbers = append(numbers, match[1])
	}
	return WithoutRepeats(numbers, loneDigit.FindAllString(text, -1))
}

func lastLines(screen []string) []string {
	const most = 12
	return screen[max(len(screen)-most, 0):]
}

// startAnswers returns the answers to try at a prompt that comes before the game, the likeliest first. Each attempt
// starts with a different way to say yes, or a different menu number.
func startAnswers(prompt string, screen []string, attempt int) []string {
	var likely []string
	yes := UsualYes[attempt%len(UsualYes)]
	numbers := numbersOn(screen)
	start := item(playItem, screen)
	switch {
	case IsQuestion(prompt) && readyPrompt.MatchString(prompt) && !IsPause(prompt):
		likely = []string{yes}
	case IsQuestion(prompt) && !IsPause(prompt):
		likely = NoWords(prompt)
	case namePrompt.MatchString(prompt):
		likely = []string{"Sam"}
	case attempt > 0 && numbers != nil:
		likely = []string{numbers[(attempt-1)%len(numbers)]}
	case start != "":
		likely = []string{start}
	case numberPrompt.MatchString(prompt):
		likely = []string{"10"}
	}
	return slices.Concat(likely, []string{""}, numbers, []string{yes, "1", "S", "P"}, WordsOf(prompt))
}

// comesBeforeTheMenu reports whether a prompt under the grid is still part of the welcome.
func comesBeforeTheMenu(prompt string) bool {
	return !menuPrompt.MatchString(prompt) && (IsPause(prompt) || IsQuestion(prompt) || namePrompt.MatchString(prompt))
}

// declineAnswers returns the answers that may turn down an offer of another game, or nil if the prompt is no such
// offer. If the same prompt also came before the game, began is the menu number that started it.
func declineAnswers(prompt string, screen []string, began string) []string {
	if againPrompt.MatchString(prompt) {
		return NoWords(prompt)
	}
	if exit := item(exitItem, screen); exit != "" && item(playItem, screen) != "" && !IsPause(prompt) {
		return []string{exit} // the program is back at its title menu
	}
	if others := slices.DeleteFunc(numbersOn(screen), func(n string) bool { return n == began }); began != "" && len(others) > 0 {
		slices.Reverse(others)
		return others
	}
	return nil
}

// IsQuestion reports whether a text asks for yes or no.
func IsQuestion(text string) bool { return question.MatchString(text) }

// IsPause reports whether a text asks for a key.
func IsPause(text string) bool { return pausePrompt.MatchString(text) }

// OffersAChoice reports whether a screen has a question or a numbered menu.
func OffersAChoice(screen string) bool { return IsQuestion(screen) || loneDigit.MatchString(screen) }

var letterR, letterM = regexp.MustCompile(`(?i)\bR\b`), regexp.MustCompile(`(?i)\bM\b`)

func offersLetters(screen []string) bool {
	return slices.ContainsFunc(screen, letterR.MatchString) && slices.ContainsFunc(screen, letterM.MatchString)
}
