package flat

import "slices"

// prune removes the instructions, parameters and results that nothing with an effect needs.
// The function's own parameters stay, as they are its ABI; [Value.Used] tells them apart.
func prune(f *Function) {
	var flows []flow
	var needed []*Value
	for instr := range f.Body.Instrs {
		flows = appendFlows(flows, instr)
		if instr.HasEffect() {
			needed = append(needed, ownArgs(instr)...)
		}
	}
	markLive(needed, flows)
	for _, flow := range flows {
		flow.dropDead()
	}
	sweep(&f.Body)
}

// markLive marks the values in a work list, and all that they are computed from.
func markLive(work []*Value, flows []flow) {
	incoming := map[*Value][]*Value{}
	for _, flow := range flows {
		for i, to := range flow.to {
			incoming[to] = append(incoming[to], flow.arg(i))
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if v.live || v.IsConstant() {
			continue
		}
		v.live = true
		work = append(work, incoming[v]...)
		if v.Def != nil && !v.Def.HasEffect() {
			work = append(work, v.Def.Args...)
		}
	}
}

// Used reports whether a finished function needs one of its parameters or results.
func (v *Value) Used() bool { return v.live }

// flow is a list of arguments, less its first skip, that becomes parameters or results.
type flow struct {
	from *[]*Value
	skip int
	to   []*Value
}

// arg returns the argument that becomes to[i].
func (f flow) arg(i int) *Value { return (*f.from)[f.skip+i] }

// dropDead removes the arguments whose parameters or results are not live.
func (f flow) dropDead() {
	kept := slices.Clone((*f.from)[:f.skip])
	for i, to := range f.to {
		if to.live {
			kept = append(kept, f.arg(i))
		}
	}
	*f.from = kept
}

func appendFlows(flows []flow, instr *Instr) []flow {
	for i := range instr.Edges {
		flows = append(flows, flow{from: &instr.Edges[i].Args, to: instr.Edges[i].To.Params})
	}
	yieldsTo := instr.Results
	if instr.Op == Loop {
		yieldsTo = instr.Regions[0].Blocks[0].Params
		flows = append(flows, flow{from: &instr.Args, to: yieldsTo})
	}
	for _, region := range instr.Regions {
		for _, block := range region.Blocks {
			switch last := block.Instrs[len(block.Instrs)-1]; last.Op {
			case Yield:
				flows = append(flows, flow{from: &last.Args, to: yieldsTo})
			case Test:
				flows = append(flows, flow{from: &last.Args, skip: 1, to: instr.Results})
			}
		}
	}
	return flows
}

// ownArgs returns the arguments that an instruction needs itself, and does not just pass on.
func ownArgs(instr *Instr) []*Value {
	switch instr.Op {
	case Loop, Yield:
		return nil
	case Test:
		return instr.Args[:1]
	}
	return instr.Args
}

func sweep(region *Region) {
	dead := func(v *Value) bool { return !v.live }
	for _, block := range region.Blocks {
		block.Params = slices.DeleteFunc(block.Params, dead)
		block.Instrs = slices.DeleteFunc(block.Instrs, func(instr *Instr) bool {
			return !instr.HasEffect() && !slices.ContainsFunc(instr.Results, (*Value).Used)
		})
		for _, instr := range block.Instrs {
			for _, inner := range instr.Regions {
				instr.Results = slices.DeleteFunc(instr.Results, dead)
				sweep(inner)
			}
		}
	}
}
