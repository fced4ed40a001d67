package lanes

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
)

// survey is what a kernel and the functions that it calls hold, whether that runs or not.
type survey struct {
	sites    []*trace.Site
	callees  []*ir.Op
	matrices []chip.Matrix
	memory   Memory

	readsPlace  bool     // it has a barrier, or asks where its thread is
	readsThread bool     // it can tell the threads of a block apart
	bounds      [3]int64 // the upper_bound of the thread id along each axis, or 0
}

func (k *Kernel) survey() *survey {
	if k.contents != nil {
		return k.contents
	}
	k.program = trace.NewProgram(k.snapshot.Invalid)
	s := &survey{readsThread: k.Op.Def.Launch != nil}
	var memory memorySurvey
	memory.addAttributions(k.Op)
	k.program.Walk(k.Op, func(op *ir.Op) {
		if op.Def == nil || k.snapshot.Invalid(op) {
			return
		}
		s.add(op)
		s.sites = append(s.sites, k.program.SitesOf(op)...)
		memory.add(op)
		if op.Has(ir.FunctionLike) && op != k.Op {
			s.callees = append(s.callees, op)
		}
	})
	s.memory = memory.Memory
	k.contents = s
	return s
}

func (s *survey) add(op *ir.Op) {
	if op.Def.Matrix != nil {
		if m := chip.MatrixOf(op); !slices.Contains(s.matrices, m) {
			s.matrices = append(s.matrices, m)
		}
	}
	s.readsPlace = s.readsPlace || op.Def.Barrier != nil
	if len(op.Results) == 0 {
		return
	}
	computes, axis, isPlacement := trace.Placement(op.Result())
	if !isPlacement {
		return
	}
	s.readsPlace = true
	s.readsThread = s.readsThread || slices.Contains(threadIDs, computes)
	if bound, _ := op.Int("upper_bound"); computes == ir.ThreadID && bound > 0 {
		s.bounds[axis] = max(s.bounds[axis], bound)
	}
}

var threadIDs = []ir.Computation{ir.ThreadID, ir.GlobalID, ir.LaneID, ir.SubgroupID}

func (k *Kernel) sitesWhere(wants func(*trace.Site) bool) []*trace.Site {
	return slices.DeleteFunc(slices.Clone(k.survey().sites), func(s *trace.Site) bool { return !wants(s) })
}
