package lint

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var leak = Check{
	Code:     "leak",
	Severity: source.Hint,
	Summary:  "A heap buffer is neither freed nor handed to anything that could free it.",
	onScope:  checkLeaks,
}

func checkLeaks(p *pass, scope *ir.Op) {
	var allocations []*ir.Value
	for op := range p.opsIn(scope) {
		// Other memory spaces are often static, and have no dealloc.
		if allocatesOn(op, ir.Heap) && p.Understood(op) && ir.SpaceOf(op.Result().Type) == nil {
			allocations = append(allocations, op.Result())
		}
	}
	if len(allocations) == 0 {
		return
	}
	kept := map[*ir.Value]bool{}
	for op := range p.opsIn(scope) {
		markKept(p, op, kept)
	}
	for _, v := range allocations {
		if !kept[v] && v.Name() != "" {
			p.report(v.Span(), "%s is never freed", v.Name()).Note(scope.SymbolSpan(), "nothing here frees it or hands it on")
		}
	}
}

// markKept adds the buffers that op frees, or hands to what may.
func markKept(p *pass, op *ir.Op, kept map[*ir.Value]bool) {
	var harmless []*ir.Use
	if p.Understood(op) {
		if !handlesMemRef(op) {
			return
		}
		for i := range op.Def.Effects {
			if effect := &op.Def.Effects[i]; effect.Kind != ir.Free && effect.Kind != ir.Allocate {
				harmless = append(harmless, op.Affected(effect)...)
			}
		}
		if len(op.Results) > 0 {
			if from := op.Result().Viewed(); from != nil && p.At(from).Buffer == p.Tracer.Of(op.Result()).Buffer {
				harmless = append(harmless, from)
			}
		}
	}
	for i := range op.Uses {
		use := &op.Uses[i]
		if slices.Contains(harmless[:min(len(harmless), maxHarmless)], use) {
			continue
		}
		if v := use.Value(); v != nil && ir.IsMemRef(v.Type) {
			kept[p.Tracer.Of(v).Buffer] = true
		}
	}
}

// maxHarmless keeps an op with very many operands from costing their square.
const maxHarmless = 64
