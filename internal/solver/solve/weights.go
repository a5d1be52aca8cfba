package solve

import (
	"math"
	"sync"

	"bombs/internal/solver/logic"
)

// A weight is a number of layouts. Zero always means none, and no sum or product of others can
// round to zero, so a certainty never depends on the size of a weight.
type weight = float64

// plainLimit is the most unknown squares whose layouts a float64 is sure to be able to count.
const plainLimit = 1000

// A scale says how weights are written. On the plain scale a weight is the count itself. On the
// logarithmic one it is 1 + ln(count), which is slower but cannot overflow.
type scale bool

const (
	plain       scale = false
	logarithmic scale = true
)

// one is the weight of a single layout, on either scale.
const one weight = 1

// negligible is a difference of logarithms beyond which the smaller term cannot change a sum.
const negligible = 40

var pascal = sync.OnceValue(func() [][]float64 {
	rows := [][]float64{{1}}
	for n := 1; n <= plainLimit; n++ {
		row := append([]float64{0}, rows[n-1]...)
		for k, above := range rows[n-1] {
			row[k] += above
		}
		rows = append(rows, row)
	}
	return rows
})

// choose is the weight of the ways to put k bombs on n squares.
func (s scale) choose(n, k int) weight {
	switch {
	case k < 0 || k > n:
		return 0
	case s == plain:
		return pascal()[n][k]
	}
	all, _ := math.Lgamma(float64(n + 1))
	bombs, _ := math.Lgamma(float64(k + 1))
	others, _ := math.Lgamma(float64(n - k + 1))
	return one + max(all-bombs-others, 0)
}

// of is the weight of a small count.
func (s scale) of(count int) weight {
	if s == plain || count <= 1 {
		return weight(count)
	}
	return one + math.Log(float64(count))
}

// A boxRow holds a weight for each count of bombs that a box can have.
type boxRow [logic.Directions + 1]weight

// A boxTable holds the small weights that the inner loops need, so that they take no logarithms.
type boxTable struct {
	counts boxRow
	ways   [logic.Directions + 1]boxRow // by the size of the box
}

var plainTable, logTable = newBoxTable(plain), newBoxTable(logarithmic)

func newBoxTable(s scale) *boxTable {
	table := new(boxTable)
	for n := range table.ways {
		table.counts[n] = s.of(n)
		for k, ways := 0, 1; k <= n; k, ways = k+1, ways*(n-k)/(k+1) {
			table.ways[n][k] = s.of(ways)
		}
	}
	return table
}

func (s scale) table() *boxTable {
	if s == plain {
		return plainTable
	}
	return logTable
}

// log is the logarithm of the count that a weight stands for.
func (s scale) log(w weight) float64 {
	if s == plain {
		return math.Log(w)
	}
	return w - one
}

// addProduct is sum + a*b.
func (s scale) addProduct(sum, a, b weight) weight {
	if s == plain {
		return sum + a*b
	}
	return logAddProduct(sum, a, b)
}

func logAddProduct(sum, a, b weight) weight {
	if a == 0 || b == 0 {
		return sum
	}
	larger := max(sum, a+b-one)
	smaller := min(sum, a+b-one)
	if smaller == 0 || larger-smaller > negligible {
		return larger
	}
	return larger + math.Log1p(math.Exp(smaller-larger))
}

// dot is the sum of a[i]*b[i]. The second slice may be the longer.
func (s scale) dot(a, b []weight) (sum weight) {
	if s == logarithmic {
		return logDot(a, b)
	}
	for i, w := range a {
		sum += w * b[i]
	}
	return sum
}

// logDot finds the largest term first. Most others are negligible beside it, and need no Exp.
func logDot(a, b []weight) weight {
	b = b[:len(a)]
	var largest, sum float64
	for i, w := range a {
		if term := w + b[i]; term > largest && w != 0 && b[i] != 0 {
			largest = term
		}
	}
	if largest == 0 {
		return 0
	}
	for i, w := range a {
		if term := w + b[i]; term > largest-negligible && w != 0 && b[i] != 0 {
			sum += math.Exp(term - largest)
		}
	}
	return largest - one + math.Log(sum)
}

// risk is bombs/(bombs+safe), for weights that are not both zero. It is 0 or 1 only if one is zero.
func (s scale) risk(bombs, safe weight) float64 {
	switch {
	case bombs == 0:
		return 0
	case safe == 0:
		return 1
	case s == plain:
		return uncertain(bombs / (bombs + safe))
	}
	return uncertain(1 / (1 + math.Exp(safe-bombs)))
}

// uncertain keeps a chance that rounding has taken to 0 or 1 just short of it.
func uncertain(chance float64) float64 {
	const least, most = 1e-300, 1 - 1e-15
	return min(max(chance, least), most)
}

// A spread holds a weight for each number of bombs, from fewest up.
type spread struct {
	fewest  int
	weights []weight
}

func (s spread) most() int { return s.fewest + len(s.weights) - 1 }
