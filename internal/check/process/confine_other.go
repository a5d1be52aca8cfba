//go:build !linux

package process

import "errors"

// WhyUnconfinable returns the reason that programs cannot be confined on this system.
func WhyUnconfinable() error { return errors.New("only Linux has a way to do that") }

func (permissions) confined(func() error) (bool, error) { return false, WhyUnconfinable() }
