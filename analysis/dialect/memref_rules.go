package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// Rules that several memref ops share.

// Codes of the faults in views.
const (
	CodeViewType   source.Code = "view-type"   // the result's type is not what follows from the operands
	CodeLayout     source.Code = "layout"      // the op cannot take a memref of this layout
	CodeSliceRange source.Code = "slice-range" // a subview leaves its source
	CodeGroups     source.Code = "reassociation"
	CodeCast       source.Code = "cast"
)

var (
	stridedMemRef = kindOf("a memref with a strided layout", hasStrides{})
	isFlatMemRef  = ir.All{rankedMemRef.Predicate, ir.Rank(1)}
	hasDimensions = ir.Not{Of: ir.Rank(0)}
	alignmentAttr = suchAs(powerOfTwoAttr(i64Attr), "16", "32", "64", "128")
)

// hasStrides holds for a ranked memref with a strided layout.
type hasStrides struct{}

func (hasStrides) Holds(term ir.Term) ir.Truth {
	memref, ok := term.(*ir.MemRef)
	if ok && hasForeignLayout(memref) {
		return ir.Unknown
	}
	return ir.TruthOf(ok && isStrided(memref))
}

func (hasStrides) String() string { return "strided" }

func powerOfTwoAttr(kind ir.AttrKind) ir.AttrKind {
	kind.Noun += " that is a power of two"
	kind.Predicate = ir.All{kind.Predicate, ir.IsPowerOfTwo}
	return kind
}

func isStrided(t *ir.MemRef) bool {
	_, strided := layout.Of(t)
	return strided
}

// hasForeignLayout reports whether only another dialect knows what the layout of t means.
func hasForeignLayout(t ir.Type) bool {
	memref, ok := t.(*ir.MemRef)
	if !ok || memref.Layout != nil {
		return ok && ir.Is[ir.DialectAttr](memref.Layout)
	}
	// A lone attribute of a dialect is read as a memory space, but may be a layout.
	lone, ok := memref.Space.(ir.DialectAttr)
	return ok && !isMemorySpace(lone)
}

// isMemorySpace goes by the definition of an attribute, or for want of one by how dialects name theirs.
func isMemorySpace(attr ir.DialectAttr) bool {
	if def := builtinTerm(attr.Name); def != nil {
		return def.Role == ir.MemorySpaceRole
	}
	name := strings.ToLower(attr.Name)
	inName := func(word string) bool { return strings.Contains(name, word) }
	return slices.ContainsFunc([]string{"space", "storage", "descriptor_type"}, inName)
}

// anyForeignLayout is [hasForeignLayout] for a view and its source. An attribute
// that follows a layout in one of them is a memory space in the other too.
func anyForeignLayout(op *ir.Op) bool {
	from, to := op.Uses[0].Type, op.Result().Type
	if ir.SpaceOf(from) != nil && ir.EqualAttr(ir.SpaceOf(from), ir.SpaceOf(to)) {
		return hasForeignLayout(from) && hasForeignLayout(to)
	}
	return hasForeignLayout(from) || hasForeignLayout(to)
}

func sameSpace(a, b ir.Type) bool {
	return ir.MayEqual(ir.NewUnrankedMemRef(ir.I8, ir.SpaceOf(a)), ir.NewUnrankedMemRef(ir.I8, ir.SpaceOf(b))) ||
		hasForeignLayout(a) || hasForeignLayout(b)
}

func checkSameSpace(c *ir.Checker, op *ir.Op, from, to string) {
	if a, b := op.TypeOf(from), op.TypeOf(to); ir.SpaceOf(a) != ir.SpaceOf(b) && !sameSpace(a, b) {
		c.Errorf(op.TypeSpan(to), ir.CodeType, "%s keeps the memory space, but %s and %s are in different ones",
			op.Name(), a, b)
	}
}

func checkSameElements(c *ir.Checker, op *ir.Op, to string) {
	if a, b := ir.ElementOf(op.TypeOf("source")), ir.ElementOf(op.TypeOf(to)); !ir.MayEqual(a, b) {
		c.Errorf(op.TypeSpan(to), ir.CodeType, "%s cannot turn elements of %s into %s", op.Name(), a, b)
	}
}

func checkShapesMayMatch(c *ir.Checker, op *ir.Op, from, to string) {
	a, aRanked := ir.ShapeOf(op.TypeOf(from))
	b, bRanked := ir.ShapeOf(op.TypeOf(to))
	if aRanked && bRanked && !slices.EqualFunc(a, b, ir.Extent.MayEqual) {
		c.Errorf(op.TypeSpan(to), ir.CodeType, "%s needs equal shapes, but [%s] is not [%s]", op.Name(), ir.Join(a),
			ir.Join(b))
	}
}

func checkNoLayout(c *ir.Checker, op *ir.Op, names ...string) {
	for _, name := range names {
		if t, ok := op.TypeOf(name).(*ir.MemRef); ok && !t.IsIdentity() && !hasForeignLayout(t) {
			c.Errorf(op.TypeSpan(name), CodeLayout, "the %s of %s can have no layout, but has %s", name, op.Name(),
				t.Layout)
		}
	}
}

// checkDynamicSizes checks that a group of operands has one size for each '?' in the shape of the result.
func checkDynamicSizes(c *ir.Checker, op *ir.Op, sizes string) {
	t := op.Result().Type
	if want, given := ir.CountDynamic(ir.PointShape(t)), len(op.Operands(sizes)); want != given {
		c.Errorf(op.SpanOf(sizes), ir.CodeOperandCount, "%s needs %s, one for each '?' in its shape, but gets %d", t,
			source.Count(want, "size"), given)
	}
}

// checkMixedList checks the length of a list such as [%i, 4], and that its holes match its operands.
func checkMixedList(c *ir.Checker, op *ir.Op, name string, want int, why string) {
	static := "static_" + name
	list := ir.Extents(op.Ints(static))
	if len(list) != want {
		c.Errorf(op.SpanOf(static), ir.CodeOperandCount, "the %s need %s, %s, not %d", name,
			source.Count(want, "entry"), why, len(list))
	} else if holes, given := ir.CountDynamic(list), len(op.Operands(name)); holes != given {
		c.Errorf(op.SpanOf(name), ir.CodeOperandCount, "%s leaves %s to operands, but there are %d", static,
			source.Count(holes, "entry"), given)
	}
}

// wrongResult reports that op's result must have another type, for the reason given.
func wrongResult(c *ir.Checker, op *ir.Op, want ir.Type, reason string) {
	at, _ := op.Result().TypeSpan()
	offerType(c.Errorf(at, CodeViewType, "%s, so the result is %s, not %s", reason, want, op.Result().Type), op, want)
}

// offerType adds the fix that writes the type of op's result.
func offerType(d *source.Diagnostic, op *ir.Op, t ir.Type) *source.Diagnostic {
	if at, written := op.Result().TypeSpan(); written && at.Len() > 0 {
		d.Fix("Write "+t.String(), at, t.String())
	}
	return d
}
