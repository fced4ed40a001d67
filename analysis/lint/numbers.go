package lint

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lint/linear"
	"memref-lsp/analysis/origin"
)

type (
	form   = linear.Form
	memory = origin.Origin[form]
)

// numbers knows the integers and memrefs of one function, as far as they follow from its text.
type numbers struct {
	linear.Algebra
	*origin.Tracer[form]

	known  map[*ir.Value]form
	loops  map[*ir.Op][]counter
	around map[*ir.Region]linear.Counters
	depth  int
}

// maxDepth is how many new values one question follows. The walk asks in the order of the code, so it needs only one.
const maxDepth = 1000

func newNumbers(invalid func(*ir.Op) bool) *numbers {
	n := &numbers{known: map[*ir.Value]form{}, loops: map[*ir.Op][]counter{}, around: map[*ir.Region]linear.Counters{}}
	n.Tracer = origin.NewTracer(n, invalid)
	return n
}

// Of returns the signed value of an integer operand; an i1 is 0 or 1.
func (n *numbers) Of(use *ir.Use) form {
	if v := use.Value(); v != nil {
		return n.value(v)
	}
	return n.Algebra.Unknown(linear.All)
}

func (n *numbers) all(uses []ir.Use) []form {
	forms := make([]form, len(uses))
	for i := range uses {
		forms[i] = n.Of(&uses[i])
	}
	return forms
}

// Unknown returns a part of a memref that only the running program knows.
func (n *numbers) Unknown(memref *ir.Value, part origin.Part) form {
	depends := linear.All
	if memref != nil {
		depends = n.countersAround(memref.Block.Region)
	}
	if part.Role == "size" {
		return n.Natural(depends)
	}
	return n.Algebra.Unknown(depends)
}

func (n *numbers) value(v *ir.Value) form {
	if f, ok := n.known[v]; ok {
		return f
	}
	if c, ok := v.ConstantInt(); ok && c != ir.DynamicMarker {
		return n.Const(c)
	}
	f := n.Algebra.Unknown(n.countersAround(v.Block.Region))
	n.known[v] = f // where a cycle ends
	if n.depth < maxDepth && isInteger(v.Type) && n.Understood(v.Owner()) {
		n.depth++
		if computed, ok := n.compute(v, f); ok {
			f, n.known[v] = computed, computed
		}
		n.depth--
	}
	return f
}

func isInteger(t ir.Type) bool { return t == ir.Index || ir.Is[ir.Int](t) }

func (n *numbers) compute(v *ir.Value, unknown form) (f form, ok bool) {
	op := v.Owner()
	if v.Op == nil && v.Block.Index() == 0 && v.Index() < counterCount(op) {
		return n.counters(op)[v.Index()].value, true
	}
	if sources := n.Sources(v); len(sources) > 0 {
		return n.merged(v, sources, unknown)
	}
	switch {
	case v.Op == nil:
		return f, false
	case op.Is("memref.dim"), op.Is("memref.extract_strided_metadata"):
		return n.metadata(v)
	case !op.Has(ir.Pure) || len(op.Regions) > 0 || op.Is("linalg.index"):
		return f, false
	}
	var depends linear.Counters
	for i := range op.Uses {
		if !isInteger(op.Uses[i].Type) {
			return f, false
		}
	}
	operands := n.all(op.Uses)
	for _, operand := range operands {
		depends |= operand.Depends()
	}
	if strings.HasPrefix(op.Name(), "affine.") {
		f, ok = n.affine(v, operands)
	} else {
		f, ok = n.arithmetic(op, operands)
	}
	if !ok || !fits(f, v.Type) {
		f = n.Algebra.Unknown(depends)
	}
	return f, true
}

// merged returns what holds for a value whichever of its sources it comes from.
func (n *numbers) merged(v *ir.Value, sources []*ir.Use, unknown form) (f form, ok bool) {
	depends := unknown.Depends()
	if v.Op.Is("arith.select") || v.Op.Is("scf.if") {
		condition := n.Of(&v.Op.Uses[0])
		if holds, static := condition.Static(); static && len(sources) == 2 {
			return n.Of(sources[1-holds&1]), true
		}
		depends = condition.Depends()
	}
	for _, use := range sources {
		from := use.Value()
		if from == v {
			continue
		}
		if _, seen := n.known[from]; v.Op == nil && !seen && from.Constant() == nil {
			return f, false // it comes round a loop
		}
		if next := n.Of(use); ok {
			f = n.Either(f, next, depends)
		} else {
			f, ok = next, true
		}
	}
	return f, ok
}

func (n *numbers) metadata(v *ir.Value) (f form, ok bool) {
	source := n.At(&v.Op.Uses[0])
	view, rank := source.View, len(source.View.Sizes)
	if v.Op.Is("memref.dim") {
		if dim, static := n.Of(&v.Op.Uses[1]).Static(); static && dim >= 0 && dim < int64(rank) {
			return view.Sizes[dim], true
		}
		return f, false
	}
	switch i := v.Index() - 2; {
	case !source.Strided:
		return f, false
	case i < 0:
		return view.Offset, true
	case i < rank:
		return view.Sizes[i], true
	default:
		return view.Strides[i-rank], true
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
