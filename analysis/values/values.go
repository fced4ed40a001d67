// Package values is the one account of what an integer can be, and of which
// buffer a memref is in. The lints and the hovers both ask it.
package values

import (
	"maps"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/analysis/values/origin"
)

type form = linear.Form

// Memory says where the elements of a memref are.
type Memory = origin.Origin[linear.Form]

// Analysis knows integers and memrefs as far as they follow from the text. It
// works them out when asked, and is not safe for concurrent use.
type Analysis struct {
	linear.Algebra
	*origin.Tracer[form]

	known  map[*ir.Value]form
	loops  map[*ir.Op][]InductionVariable
	around map[*ir.Region]linear.Loops
	depth  int
}

// maxDepth is how many new values one question follows. Asking in the order of the code needs only one.
const maxDepth = 1000

// New returns an analysis that takes invalid ops for opaque ones.
func New(invalid func(*ir.Op) bool) *Analysis {
	a := &Analysis{
		known:  map[*ir.Value]form{},
		loops:  map[*ir.Op][]InductionVariable{},
		around: map[*ir.Region]linear.Loops{},
	}
	a.Tracer = origin.NewTracer(a, invalid)
	return a
}

// Forget drops what is known of some values, and of all loops, and returns how many values it still knows.
// It is for a point outside any loop. A later question about them is answered anew, with new unknowns.
func (a *Analysis) Forget(isDead func(*ir.Value) bool) (known int) {
	maps.DeleteFunc(a.known, func(v *ir.Value, _ form) bool { return isDead(v) })
	clear(a.loops)
	clear(a.around)
	return len(a.known) + a.Tracer.Forget(isDead)
}

// Of returns the signed value of an integer operand; an i1 is 0 or 1.
func (a *Analysis) Of(use *ir.Use) linear.Form {
	if v := use.Value(); v != nil {
		return a.Integer(v)
	}
	return a.Algebra.Unknown(linear.All)
}

// OfAll returns the value of each operand.
func (a *Analysis) OfAll(uses []ir.Use) []linear.Form {
	forms := make([]form, len(uses))
	for i := range uses {
		forms[i] = a.Of(&uses[i])
	}
	return forms
}

// Unknown returns a part of a memref that only the running program knows.
func (a *Analysis) Unknown(memref *ir.Value, part origin.Part) linear.Form {
	depends := linear.All
	if memref != nil {
		depends = a.LoopsAround(memref.Block.Region)
	}
	if part.Role == "size" {
		return a.Natural(depends)
	}
	return a.Algebra.Unknown(depends)
}

// Learn works values out as they are defined, so that no later question has a long chain to follow.
func (a *Analysis) Learn(defined []ir.Value) {
	for i := range defined {
		if v := &defined[i]; isInteger(v.Type) {
			a.Integer(v)
		} else if ir.IsMemRef(v.Type) {
			a.Tracer.Of(v)
		}
	}
}

// Integer is [Analysis.Of] for a value.
func (a *Analysis) Integer(v *ir.Value) linear.Form {
	if f, ok := a.known[v]; ok {
		return f
	}
	if c, ok := v.ConstantInt(); ok && c != ir.DynamicMarker {
		return a.Const(c)
	}
	unknown := a.Algebra.Unknown(a.LoopsAround(v.Block.Region))
	a.known[v] = unknown // where a cycle ends
	if a.depth >= maxDepth || !isInteger(v.Type) || !a.Understood(v.Owner()) {
		return unknown
	}
	a.depth++
	computed, ok := a.compute(v, unknown)
	a.depth--
	if !ok {
		return unknown
	}
	a.known[v] = computed
	return computed
}

func isInteger(t ir.Type) bool { return t == ir.Index || ir.Is[ir.Int](t) }

func (a *Analysis) compute(v *ir.Value, unknown form) (f form, ok bool) {
	op := v.Owner()
	if v.Op == nil && v.Block.Index() == 0 && v.Index() < op.InductionVariables() {
		return a.InductionVariables(op)[v.Index()].Value, true
	}
	if sources := a.Sources(v); len(sources) > 0 {
		return a.merged(v, sources, unknown)
	}
	if v.Op == nil {
		return f, false
	}
	switch op.Def.Computes {
	case ir.Size:
		return a.size(op)
	case ir.Metadata:
		return a.metadata(v)
	case ir.ThreadID, ir.BlockID, ir.GlobalID, ir.LaneID:
		return a.id(op), true
	case ir.LoopIndex:
		return f, false
	}
	if !op.Has(ir.Pure) || len(op.Regions) > 0 {
		return f, false
	}
	return a.ofOperands(v)
}

// id returns a number that places a thread. It is the same on every trip of every loop.
func (a *Analysis) id(op *ir.Op) form {
	if limit, bounded := op.Int("upper_bound"); bounded && limit > 0 {
		return a.Below(limit)
	}
	return a.Natural(0)
}

// ofOperands returns the result of a pure op, which varies only as its operands do.
func (a *Analysis) ofOperands(v *ir.Value) (f form, ok bool) {
	for i := range v.Op.Uses {
		if !isInteger(v.Op.Uses[i].Type) {
			return f, false
		}
	}
	operands := a.OfAll(v.Op.Uses)
	f, ok = a.arithmetic(v, operands)
	if ok && fits(f, v.Type) {
		return f, true
	}
	var depends linear.Loops
	for _, operand := range operands {
		depends = depends.With(operand.Depends())
	}
	return a.Algebra.Unknown(depends), true
}

// merged returns what holds for a value whichever of its sources it comes from.
func (a *Analysis) merged(v *ir.Value, sources []*ir.Use, unknown form) (f form, ok bool) {
	depends := unknown.Depends()
	if v.Op.Computes(ir.Select) || v.Op.Interfaces().Control == ir.If {
		condition := a.Of(&v.Op.Uses[0])
		if holds, static := condition.Static(); static && len(sources) == 2 {
			return a.Of(Chosen(holds, sources)), true
		}
		depends = condition.Depends()
	}
	for _, use := range sources {
		from := use.Value()
		if from == v {
			continue
		}
		if _, seen := a.known[from]; v.Op == nil && !seen && from.Constant() == nil {
			return f, false // it comes round a loop
		}
		if ok {
			f = a.Either(f, a.Of(use), depends)
		} else {
			f, ok = a.Of(use), true
		}
	}
	return f, ok
}

// Chosen returns the first of two things if an i1 is true, and else the second.
func Chosen[T any](condition int64, thenAndElse []T) T {
	if condition&1 != 0 {
		return thenAndElse[0]
	}
	return thenAndElse[1]
}

func (a *Analysis) size(op *ir.Op) (f form, ok bool) {
	sizes := a.At(&op.Uses[0]).View.Sizes
	dim, static := a.Of(&op.Uses[1]).Static()
	if !static || dim < 0 || dim >= int64(len(sizes)) {
		return f, false
	}
	return sizes[dim], true
}

func (a *Analysis) metadata(v *ir.Value) (f form, ok bool) {
	const firstSize = 2 // after the buffer and the offset
	source := a.At(&v.Op.Uses[0])
	rank := len(source.View.Sizes)
	switch i := v.Index() - firstSize; {
	case !source.Strided:
		return f, false
	case i < 0:
		return source.View.Offset, true
	case i < rank:
		return source.View.Sizes[i], true
	default:
		return source.View.Strides[i-rank], true
	}
}

// fits reports whether f is what a value of type t holds, as it has not wrapped round.
func fits(f form, t ir.Type) bool {
	switch width := ir.BitWidth(t); {
	case t == ir.Index || width == 64:
		return true
	case width == 1:
		return f.AtLeast(0) && f.AtMost(1)
	case width == 0 || width > 64:
		return false
	default:
		return f.AtLeast(-1<<(width-1)) && f.AtMost(1<<(width-1)-1)
	}
}
