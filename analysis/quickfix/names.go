package quickfix

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// namer makes names of values that a file does not have yet.
type namer struct {
	text  string
	given map[string]bool
}

func newNamer(text *source.Text) *namer { return &namer{text.String(), map[string]bool{}} }

func (n *namer) fresh(name string) string {
	for n.given[name] || strings.Contains(n.text, name) {
		name += "_"
	}
	n.given[name] = true
	return name
}

// after returns a name such as %tile_copy. One that starts with a digit can hold no letters.
func (n *namer) after(v *ir.Value, suffix string) string {
	if strings.Trim(v.Name(), "%0123456789") == "" {
		return n.fresh("%" + suffix)
	}
	return n.fresh(v.Name() + "_" + suffix)
}
