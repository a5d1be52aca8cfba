package boardfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bombs/internal/files/rows"
	"bombs/internal/words"
)

// A Role is what a symbol stands for.
type Role string

const (
	hidden Role = "hidden"
	mark   Role = "mark"
	zero   Role = "zero"
	bomb   Role = "bomb"
	empty  Role = "empty"
)

// The roles in a position, and in a board.
var (
	PositionRoles = []Role{hidden, mark, zero}
	BoardRoles    = []Role{bomb, empty}
)

// A Legend gives the roles of some symbols.
type Legend map[rune]Role

const (
	spaceName  = "space"
	maxSymbols = 40
)

// ParseLegend reads a text such as "hidden=x zero=.", which may use the given roles.
func ParseLegend(text string, roles []Role) (Legend, error) {
	var forms []string
	for _, role := range roles {
		forms = append(forms, string(role)+"=")
	}
	wrongForm := fmt.Errorf("write %s, each with its symbols or the word space", words.Join(forms, "or"))
	legend := Legend{}
	for _, part := range strings.Fields(text) {
		name, symbols, _ := strings.Cut(part, "=")
		role := Role(strings.ToLower(name))
		if !slices.Contains(roles, role) || symbols == "" {
			return nil, wrongForm
		}
		if err := legend.add(role, symbols); err != nil {
			return nil, err
		}
	}
	if len(legend) == 0 {
		return nil, wrongForm
	}
	return legend, nil
}

func (l Legend) add(role Role, symbols string) error {
	if strings.EqualFold(symbols, spaceName) {
		symbols = " "
	}
	for _, c := range symbols {
		switch {
		case strings.ContainsRune(rows.Separators, c):
			return fmt.Errorf("%s stands between cells, so it cannot be one; run the symbols together", words.Quote(string(c)))
		case l[c] != "" && l[c] != role:
			return fmt.Errorf("%s has two roles; give it one", words.Quote(string(c)))
		case len(l) == maxSymbols:
			return fmt.Errorf("name at most %d symbols", maxSymbols)
		case !rows.IsDecoration(c):
			l[c] = role
		}
	}
	return nil
}

func (l Legend) symbols() string { return string(slices.Sorted(maps.Keys(l))) }

func (l Legend) has(role Role) bool { return slices.Contains(slices.Collect(maps.Values(l)), role) }

// with is a copy in which the given symbols have a role, unless they had one.
func (l Legend) with(role Role, symbols ...rune) Legend {
	twin := Legend{}
	for _, c := range symbols {
		twin[c] = role
	}
	maps.Copy(twin, l)
	return twin
}

// flag is how the legend is given to the program.
func (l Legend) flag() string {
	var parts []string
	for _, role := range slices.Concat(PositionRoles, BoardRoles) {
		symbols := strings.Map(func(c rune) rune {
			if l[c] != role || c == ' ' {
				return -1
			}
			return c
		}, l.symbols())
		if symbols != "" {
			parts = append(parts, string(role)+"="+symbols)
		}
		if l[' '] == role {
			parts = append(parts, string(role)+"="+spaceName)
		}
	}
	return "--legend '" + strings.Join(parts, " ") + "'"
}

// symbolsOf lists the characters of the cells that are not counts.
func symbolsOf(r *rows.Reader, cells []byte) (symbols []rune) {
	for _, cell := range cells {
		if !isCount(cell) {
			symbols = append(symbols, r.Symbol(cell))
		}
	}
	return symbols
}

func allIn(symbols []rune, set string) bool { return strings.Trim(string(symbols), set) == "" }
