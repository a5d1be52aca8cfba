// Package lists has what the standard package slices lacks.
package lists

// Filter gives the items that pass a test, in a new list. It gives nil if none does.
func Filter[List ~[]Item, Item any](all List, passes func(Item) bool) (kept List) {
	for _, item := range all {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Without gives the items that do not pass a test, in the same way.
func Without[List ~[]Item, Item any](all List, passes func(Item) bool) List {
	return Filter(all, func(item Item) bool { return !passes(item) })
}
