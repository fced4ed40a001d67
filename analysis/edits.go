package analysis

import (
	"slices"

	"memref-lsp/parser/source"
)

// mostOneByOne is how many edits are cheaper to follow than to read the text anew, at the worst.
const mostOneByOne = 64

// Apply returns the version after disjoint edits, which all refer to s.
func (s *Snapshot) Apply(edits []source.Edit) *Snapshot {
	if len(edits) > mostOneByOne {
		return Read(source.NewText(s.Text.Apply(edits)), s.Registry)
	}
	for _, e := range slices.Backward(source.InOrder(edits)) {
		s = s.Edit(e)
	}
	return s
}

// Follow returns the version at the end of a draft, which started from the text of s.
func (s *Snapshot) Follow(draft *source.Draft) *Snapshot {
	if len(draft.Edits) > mostOneByOne {
		return Read(draft.Text(), s.Registry)
	}
	for _, e := range draft.Edits {
		s = s.Edit(e)
	}
	return s
}
