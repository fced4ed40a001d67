package lit

import "slices"

// Occurrences returns the definitions and uses of the capture at an offset, in the order of the text.
// A use belongs to the last definition before it, in each run of FileCheck that reads it.
func (c *Checks) Occurrences(offset int) []Capture {
	wanted, ok := c.CaptureAt(offset)
	if !ok {
		return nil
	}
	var all []Capture
	var groups disjointSets
	latest := make([]int, len(c.Checkers)) // each run's last definition, counted from 1
	for _, d := range c.Directives {
		for _, capture := range d.Captures {
			if capture.Name != wanted.Name {
				continue
			}
			all = append(all, capture)
			n := groups.add()
			for i, checker := range c.Checkers {
				switch {
				case !slices.Contains(checker.Prefixes, d.Prefix):
				case capture.Defines || latest[i] == 0:
					latest[i] = n + 1
				default:
					groups.join(n, latest[i]-1)
				}
			}
		}
	}
	group := groups.find(slices.Index(all, wanted))
	var found []Capture
	for n, capture := range all {
		if groups.find(n) == group {
			found = append(found, capture)
		}
	}
	return found
}

// Clash returns a capture that would be confused with some occurrences if they took its name.
func (c *Checks) Clash(occurrences []Capture, name string) (Capture, bool) {
	first, last := occurrences[0], occurrences[len(occurrences)-1]
	for _, d := range c.Directives {
		for _, capture := range d.Captures {
			if capture.Name == name && name != first.Name && capture.Span.Start > first.Span.Start {
				// The first after them settles it: a new definition there hides ours again.
				return capture, capture.Span.Start < last.Span.Start || !capture.Defines
			}
		}
	}
	return Capture{}, false
}

// CaptureAt returns the capture whose name touches an offset.
func (c *Checks) CaptureAt(offset int) (Capture, bool) {
	if d := c.DirectiveAt(offset); d != nil {
		for _, capture := range d.Captures {
			if capture.Span.Touches(offset) {
				return capture, true
			}
		}
	}
	return Capture{}, false
}

// Visible returns the definitions that a use at an offset could mean, the nearest first.
func (c *Checks) Visible(offset int) (visible []Capture) {
	at := c.DirectiveAt(offset)
	if at == nil {
		return nil
	}
	seen := map[string]bool{}
	for _, d := range slices.Backward(c.Directives) {
		for _, capture := range slices.Backward(d.Captures) {
			if capture.Defines && capture.Span.End < offset && !seen[capture.Name] && c.together(d.Prefix, at.Prefix) {
				seen[capture.Name] = true
				visible = append(visible, capture)
			}
		}
	}
	return visible
}

// disjointSets holds the parent of each member. A root is its own.
type disjointSets []int

func (s *disjointSets) add() int {
	*s = append(*s, len(*s))
	return len(*s) - 1
}

func (s disjointSets) find(n int) int {
	for s[n] != n {
		s[n] = s[s[n]]
		n = s[n]
	}
	return n
}

func (s disjointSets) join(a, b int) { s[s.find(a)] = s.find(b) }
