package build

// This file makes the corrections within one file of C or C++.

import (
	"cmp"
	"slices"
	"strings"
)

// An edit replaces length bytes, starting at an offset, with a text.
type edit struct {
	at, length int
	text       string
}

// corrected returns the text of a file with the renames applied, and with its function declarations fixed.
func corrected(text string, renames map[string]string) string {
	tokens := tokensOf(text)
	var edits []edit
	for i, t := range tokens {
		if renamed := renames[t.text]; renamed != "" && textAt(tokens, i-2) != "std" {
			edits = append(edits, edit{t.at, len(t.text), renamed})
			tokens[i].text = renamed
		}
	}
	edits = append(edits, fixDeclarations(slices.DeleteFunc(tokens, func(t token) bool { return t.directive }))...)
	return edited(text, edits)
}

func edited(text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.at-b.at, a.length-b.length) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.at >= done { // edits overlap only in code that cannot compile anyway
			out.WriteString(text[done:e.at] + e.text)
			done = e.at + e.length
		}
	}
	return out.String() + text[done:]
}

// fixDeclarations returns the edits that make main return int, as C++ requires. They also declare each void function
// that is called before its definition, which gcc allows and clang does not.
func fixDeclarations(tokens []token) (edits []edit) {
	declared := map[string]bool{}
	firstCaller := map[string]int{} // for each function, the offset of the first function that calls it
	start := 0                      // the index of the first token of the current declaration
	for i, t := range tokens {
		isCall := textAt(tokens, i+1) == "("
		isVoid := textAt(tokens, i-1) == "void"
		caller, called := firstCaller[t.text]
		switch {
		case t.depth > 0 && isCall && isVoid:
			declared[t.text] = true
		case t.depth > 0 && isCall && !called:
			firstCaller[t.text] = tokens[start].at
		case t.depth > 0:
		case t.text == ";" || t.text == "}":
			start = i + 1
		case t.text == "main" && isCall && isVoid:
			edits = append(edits, edit{tokens[i-1].at, len("void"), "int "})
		case t.text == "main" && isCall && i == start:
			edits = append(edits, edit{t.at, len(t.text), "int main"})
		case isCall && isVoid && called && !declared[t.text] && !t.optional && textAt(tokens, closing(tokens, i+1)+1) == "{":
			edits = append(edits, edit{caller, 0, joinTokens(tokens[start:closing(tokens, i+1)+1]) + "; "})
		default:
			declared[t.text] = true
		}
	}
	return edits
}

// widenLoops declares the variable of each for loop at the start of the block that the loop is in.
func widenLoops(tokens []token) (edits []edit) {
	var blocks []int // the offset at which each enclosing block starts
	for i, t := range tokens {
		switch {
		case t.text == "{":
			blocks = append(blocks, t.at+len("{"))
		case len(blocks) == 0:
		case t.text == "}":
			blocks = blocks[:len(blocks)-1]
		case t.text == "int" && textAt(tokens, i-2) == "for" && textAt(tokens, i+2) == "=":
			declaration := edit{blocks[len(blocks)-1], 0, "int " + textAt(tokens, i+1) + ";"}
			if !slices.Contains(edits, declaration) {
				edits = append(edits, declaration)
			}
			edits = append(edits, edit{t.at, len(t.text), ""})
		}
	}
	return edits
}
