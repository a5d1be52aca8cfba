package deal

import (
	"math/bits"

	"bombs/internal/solver/logic"
)

// A spotSet has one bit for each spot.
type spotSet []uint64

const wordBits = 64

func newSpotSet(spots int) spotSet { return make(spotSet, spots/wordBits+1) }

func (set spotSet) add(s logic.Spot) { set[s/wordBits] |= 1 << (s % wordBits) }

// takeNext removes the first member at or after from, going round from the end to the start. It also
// says how many words it looked at. The set must not be empty.
func (set spotSet) takeNext(from logic.Spot) (s logic.Spot, words int) {
	at := int(from / wordBits)
	word := set[at] >> (from % wordBits) << (from % wordBits)
	for words = 1; word == 0; words++ {
		at++
		if at == len(set) {
			at = 0
		}
		word = set[at]
	}
	bit := bits.TrailingZeros64(word)
	set[at] &^= 1 << bit
	return logic.Spot(at*wordBits + bit), words
}
