package coach

// This file is a proof as data. The files that find proofs make steps, and only wording.go puts them into English.

import (
	"slices"

	"bombs/internal/board"
)

// A rule is a kind of step.
type rule int

const (
	// These give a bound on some of a number's unknown squares.
	needs   rule = iota // on all of them, exactly
	atLeast             // the others cannot hold more than one bomb each
	atMost
	leaves // exactly, because the step before has settled the others

	// These weigh what a number needs against the bounds that the step uses.
	allSafe
	allBombs
	tooMany
	tooFew

	// These do the same for the bombs that are left on the whole board.
	bombsLeft
	startCount
	noneLeft
	oneEach
	overCount
	underCount

	// These open and close suppositions.
	suppose
	firstCase
	secondCase
	bothCases
	conclude

	// These prove nothing.
	leaveOutMarks
	cutShort
	noArgument
)

// A step is one inference. It holds every square and figure that its words will name.
type step struct {
	rule     rule
	supposed bool           // it holds only under a supposition
	number   view           // that it reads. In a count of the bombs, this is the whole board.
	uses     []bound        // from earlier steps; they have no square in common
	claim    bound          // what it shows, or supposes
	rest     []board.Square // the unknown squares that are in none of those bounds
	tally    tally
	pattern  []view         // the two numbers that it starts on, if players have a name for them
	inView   []board.Square // what the reader must be able to see
}

// settles reports whether the step proves what its squares are.
func (s step) settles() bool {
	return !s.supposed && slices.Contains([]rule{allSafe, allBombs, noneLeft, oneEach, conclude, noArgument}, s.rule)
}

// A bound is the fewest and the most bombs that some squares can hold.
type bound struct {
	squares     []board.Square
	least, most int
	from        board.Square // the number that says so
}

// certainly says that some squares are all bombs, or all safe.
func certainly(bombs bool, squares ...board.Square) bound {
	if bombs {
		return bound{squares: squares, least: len(squares), most: len(squares)}
	}
	return bound{squares: squares}
}

// A tally is the figures of a step that counts bombs.
type tally struct {
	marked, proven, left int // these add up to the bombs on the board
	held                 int // by the bounds that the step uses
	least, most          int // with the bombs that are supposed, and then with the rest too
	spare                int // of those left, after the ones that are held
}

// A view sorts the hidden neighbours of a number by what is known of them.
type view struct {
	square               board.Square
	shows                int
	bombs, safe, unknown []board.Square
}

// need is how many of its unknown neighbours are bombs.
func (v view) need() int { return v.shows - len(v.bombs) }

// squares lists the number and its hidden neighbours.
func (v view) squares() []board.Square {
	return slices.Concat([]board.Square{v.square}, v.bombs, v.safe, v.unknown)
}

// needs makes the step that says how many bombs the number has still to find, and where.
func (v view) needs() step {
	return step{rule: needs, number: v, claim: bound{v.unknown, v.need(), v.need(), v.square}, inView: v.squares()}
}

// about makes a step that supposes, or concludes, what one square is.
func about(r rule, square board.Square, bomb bool) step {
	return step{rule: r, claim: certainly(bomb, square), inView: []board.Square{square}}
}

func without(squares, others []board.Square) []board.Square {
	return slices.DeleteFunc(slices.Clone(squares), func(s board.Square) bool { return slices.Contains(others, s) })
}

// inOrder puts squares in reading order, with each only once.
func inOrder(squares []board.Square) []board.Square {
	slices.SortFunc(squares, board.Square.Compare)
	return slices.Compact(squares)
}
