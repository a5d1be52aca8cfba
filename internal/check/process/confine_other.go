//go:build !linux

package process

import (
	"errors"
)

// WhyUnconfinable gives nil if programs can be confined here.
func WhyUnconfinable() error { return errors.New("only Linux has a way to do that") }

func (grant) confined(func() error) (bool, error) { return false, WhyUnconfinable() }
