// Package lazy puts off work until it is needed, so that a game does not start more slowly for the sake of the marker.
package lazy

import (
	"regexp"
	"sync"
)

// A Regexp returns a regular expression, which it compiles the first time that it is called.
type Regexp func() *regexp.Regexp

// MustCompile is regexp.MustCompile for a package's variables.
func MustCompile(pattern string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
