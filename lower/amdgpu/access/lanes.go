package access

import (
	"memref-lsp/analysis/chip"
	"memref-lsp/lower/flat"
)

// differsAmongLanes reports whether the lanes of a wave may hold different values. When unsure, it says that they may.
func (p *printer) differsAmongLanes(v *flat.Value) bool {
	if p.perLane == nil {
		p.perLane = perLaneValues(p.function)
	}
	return p.perLane[v] || v.Kind == flat.External
}

func perLaneValues(f *flat.Function) map[*flat.Value]bool {
	var work []*flat.Value
	feeds := map[*flat.Value][]*flat.Value{}
	feed := func(from, to []*flat.Value) {
		for _, v := range from {
			feeds[v] = append(feeds[v], to...)
			if v.Kind == flat.External {
				work = append(work, v)
			}
		}
	}
	if !isKernel(f) {
		work = append(work, f.Params...)
	}
	for instr := range f.Body.Instrs {
		for _, edge := range instr.Edges {
			work = append(work, edge.To.Params...)
		}
		switch {
		case instr.Op == flat.Loop:
			head, body := instr.Regions[0].Blocks[0], instr.Regions[1].Blocks[0]
			for i := range head.Params {
				feed([]*flat.Value{instr.Args[i], lastOf(body).Args[i]}, head.Params[i:i+1])
			}
			feed(lastOf(head).Args, instr.Results)
		case instr.Op == flat.If:
			feed(instr.Args, instr.Results)
			for _, arm := range instr.Regions {
				feed(lastOf(arm.Blocks[0]).Args, instr.Results)
			}
		case startsDiffering(instr):
			work = append(work, instr.Results...)
		case instr.Uniformity != flat.Uniform:
			feed(instr.Args, instr.Results)
		}
	}
	differs := map[*flat.Value]bool{}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if !differs[v] {
			differs[v] = true
			work = append(work, feeds[v]...)
		}
	}
	return differs
}

func isKernel(f *flat.Function) bool { return f.Convention == "amdgpu_kernel" }

func lastOf(block *flat.Block) *flat.Instr { return block.Instrs[len(block.Instrs)-1] }

// startsDiffering reports whether lanes may get different results from equal arguments.
func startsDiffering(instr *flat.Instr) bool {
	switch instr.Op {
	case flat.Load:
		pointer, _ := instr.Args[0].Type.(flat.Pointer)
		return pointer.Space == chip.Flat || pointer.Space == chip.Private
	case flat.Atomic, flat.CompareExchange, flat.Scope:
		return true
	case flat.Call:
		if instr.Source.Interfaces().Call != nil { // of a function, which may read anything
			return true
		}
	}
	return instr.Uniformity == flat.PerLane
}
