package drive

import (
	"slices"
	"strings"
	"testing"
)

func TestTheNumbersOfAMenuAreFoundHoweverTheyArePunctuated(t *testing.T) {
	for _, form := range []string{"#. *", "| (#) - * |", "[#] *", "#=>*", "~ # ~ *", "* ..... #", "Type <#> for *", "║#║*║", "# *"} {
		var screen []string
		for i, name := range []string{"Regeln", "Spielen", "Ende"} {
			screen = append(screen, strings.NewReplacer("#", string(rune('1'+i)), "*", name).Replace(form))
		}
		if got := numbersOn(screen); !slices.Equal(got, []string{"1", "2", "3"}) || !OffersAChoice(screen[0]) {
			t.Errorf("%s: got %v", form, got)
		}
	}
}

func TestTheItemThatStartsAGameIsTriedFirst(t *testing.T) {
	screen := []string{"There are 9 rules.", "| (1) - Rules |", "| (2) - Start a game |"}
	if got := startAnswers("Pick:", screen, 0); !slices.Equal(got[:5], []string{"2", "", "1", "2", "9"}) {
		t.Errorf("got %q", got)
	}
}
