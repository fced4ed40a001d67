package spv

import (
	"slices"
	"strings"
)

func (in *Instr) isAtomic() bool { return strings.HasPrefix(string(in.Op), "Atomic") }

func (in *Instr) hasEffect() bool {
	return in.Result == nil || in.Op == "FunctionCall" || in.isAtomic()
}

// prune drops the instructions and block parameters that no effect depends on.
func (f *Function) prune() {
	live := f.liveValues()
	dead := func(in *Instr) bool { return !in.hasEffect() && !live[in.Result] }
	f.Variables = slices.DeleteFunc(f.Variables, dead)
	for _, block := range f.Blocks {
		block.Instrs = slices.DeleteFunc(block.Instrs, dead)
		for i, edge := range block.terminator().Edges {
			var args []*Value
			for n, param := range edge.To.Params {
				if live[param] {
					args = append(args, edge.Args[n])
				}
			}
			block.terminator().Edges[i].Args = args
		}
	}
	for _, block := range f.Blocks {
		block.Params = slices.DeleteFunc(slices.Clone(block.Params), func(v *Value) bool { return !live[v] })
	}
}

func (f *Function) liveValues() map[*Value]bool {
	work, incoming := slices.Clone(f.Kept), map[*Value][]*Value{}
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			if in.hasEffect() {
				work = append(work, in.Args...)
			}
		}
		for _, edge := range block.terminator().Edges {
			for n, param := range edge.To.Params {
				incoming[param] = append(incoming[param], edge.Args[n])
			}
		}
	}
	live := map[*Value]bool{}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if live[v] {
			continue
		}
		live[v] = true
		work = append(work, incoming[v]...)
		if v.def != nil {
			work = append(work, v.def.Args...)
		}
	}
	return live
}

// instrs yields the variables and all other instructions, in order.
func (f *Function) instrs(yield func(*Instr) bool) {
	for _, in := range f.Variables {
		if !yield(in) {
			return
		}
	}
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			if !yield(in) {
				return
			}
		}
	}
}

// operands returns the arguments, and what is passed along the edges.
func (in *Instr) operands() []*Value {
	all := slices.Clip(in.Args)
	for _, edge := range in.Edges {
		all = append(all, edge.Args...)
	}
	return all
}
