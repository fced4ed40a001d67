package flat_test

import (
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// sample is the flat code of loopWithUnusedSum, taken apart.
type sample struct {
	entry, head, body    *flat.Block
	loop, address, store *flat.Instr
}

func sampleOf(module *flat.Module) sample {
	entry := module.Functions[0].Body.Blocks[0]
	loop := entry.Instrs[0]
	head, body := loop.Regions[0].Blocks[0], loop.Regions[1].Blocks[0]
	return sample{entry: entry, head: head, body: body, loop: loop, address: body.Instrs[0], store: body.Instrs[1]}
}

func TestTheCheckerFindsEachBrokenInvariant(t *testing.T) {
	for want, spoil := range map[string]func(s sample){
		"is not defined here": func(s sample) { s.body.Instrs[0], s.body.Instrs[1] = s.store, s.address },
		"%m.addr is not defined here": func(s sample) { // outside its region
			s.entry.Instrs = slices.Insert(s.entry.Instrs, 1, s.store)
		},
		"is defined twice":              func(s sample) { s.body.Instrs = slices.Insert(s.body.Instrs, 0, s.address) },
		"one terminator, at its end":    func(s sample) { s.body.Instrs = s.body.Instrs[:2] },
		"is empty":                      func(s sample) { s.body.Instrs = nil },
		"this region ends in yield":     func(s sample) { s.body.Instrs[len(s.body.Instrs)-1].Op = flat.Return },
		"starts with [i32] in place of": func(s sample) { s.loop.Args[0] = flat.Int(ir.I32, 0) },
		"it has 1 regions, not 2":       func(s sample) { s.loop.Regions = s.loop.Regions[:1] },
		"it has 1 arguments":            func(s sample) { s.store.Args = s.store.Args[:1] },
		"it cannot take [ptr<0> f32]":   func(s sample) { slices.Reverse(s.store.Args) },
		"an argument is missing":        func(s sample) { s.store.Args[0] = nil },
		"does not know its instruction": func(s sample) { s.address.Result().Def = s.store },
		"is no block of this region": func(s sample) {
			s.entry.Instrs[1] = &flat.Instr{Op: flat.Branch, Edges: []flat.Edge{{To: s.head}}}
		},
	} {
		module := lowered(t, jobFor(t, loopWithUnusedSum))
		spoil(sampleOf(module))
		if err := flat.Check(module); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
