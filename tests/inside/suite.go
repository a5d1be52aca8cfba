// Package inside holds the tests that need package main's own functions in the same process: the
// properties of the rules, the clock, the solver on real games, the fuzzers and the benchmarks.
// inside_test.go runs them, from the project's root.
package inside

import (
	"bytes"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"bombs/internal/app"
	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/session"
	"bombs/internal/testkit"
	"bombs/internal/variant"
)

const sampleBoard = "docs/examples/board.txt"

// A Suite has a method for each test, named as a test function would be.
type Suite struct{ lent session.Assignment }

// New makes the suite, and seeds its property tests.
func New(lent session.Assignment) Suite {
	testkit.Seed()
	return Suite{lent}
}

// RunTests runs each Test method as a subtest.
func (z Suite) RunTests(t *testing.T) {
	for method, value := range reflect.ValueOf(z).Methods() {
		if name, found := strings.CutPrefix(method.Name, "Test"); found {
			t.Run(name, value.Interface().(func(*testing.T)))
		}
	}
}

// RunBenchmarks runs each Benchmark method as a sub-benchmark.
func (z Suite) RunBenchmarks(b *testing.B) {
	for method, value := range reflect.ValueOf(z).Methods() {
		if name, found := strings.CutPrefix(method.Name, "Benchmark"); found {
			b.Run(name, value.Interface().(func(*testing.B)))
		}
	}
}

// call runs the program as if from a pipe.
func (z Suite) call(input string, args ...string) (stdout, stderr string, status int) {
	return z.callAt(time.Now, strings.NewReader(input), args...)
}

func (z Suite) callAt(now func() time.Time, input io.Reader, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	std := console.Streams{In: input, Out: &out, Err: &errs, Now: now, Guard: new(console.Guard)}
	status = app.Run(z.lent, append([]string{"bombs"}, args...), std)
	return out.String(), errs.String(), status
}

func (z Suite) deal(kind board.Kind, seed uint64, first board.Square) (*board.Layout, error) {
	return deal.Dealer{Place: z.lent.PlaceBombs}.Deal(kind, seed, first)
}

func (z Suite) laid(kind board.Kind, layout *board.Layout) *variant.Field {
	field := variant.New(kind, z.lent.NewGrid)
	field.Lay(layout)
	return field
}

func (z Suite) fieldOf(rules board.Rules, layout *board.Layout) *variant.Field {
	return z.laid(board.Kind{Rules: rules, Size: layout.Size, Bombs: layout.Count(), First: board.FirstAny}, layout)
}

func shownRows(field *variant.Field) string {
	var rows []string
	for _, row := range field.Position().Cells {
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}
