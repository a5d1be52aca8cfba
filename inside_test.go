package main

// No other package can import this one, so the tests that need its functions are run from here.
// They are written in tests/inside.

import (
	"testing"

	"bombs/tests/inside"
)

var suite = inside.New(assignment)

func TestInside(t *testing.T)      { suite.RunTests(t) }
func BenchmarkInside(b *testing.B) { suite.RunBenchmarks(b) }
func FuzzTyped(f *testing.F)       { suite.FuzzTyped(f) }
func FuzzPosition(f *testing.F)    { suite.FuzzPosition(f) }
func FuzzGameFile(f *testing.F)    { suite.FuzzGameFile(f) }
