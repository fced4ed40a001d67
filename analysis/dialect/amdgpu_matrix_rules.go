package dialect

import (
	"fmt"

	"memref-lsp/analysis/ir"
)

// What MLIR checks of a matrix instruction, whatever the chip.

// mfmaLanes is the size of a wave on each chip that has mfma.
const mfmaLanes = 64

func isSmallFloat(t ir.Type) bool { return ir.Is[ir.Float](t) && ir.BitWidth(t) <= 8 }

// checkLaneShare checks that the lanes together hold just the elements of a matrix.
// It has m rows, and an attribute gives its columns.
func checkLaneShare(c *ir.Checker, op *ir.Op, name string, held int64, columns string) {
	height, _ := op.Int("m")
	width, _ := op.Int(columns)
	product, elements := fmt.Sprintf("%d * %d", height, width), height*width
	if blocks, given := op.Int("blocks"); given && blocks != 1 {
		product = fmt.Sprintf("%d * %s", blocks, product)
		elements *= blocks
	}
	if want := elements / mfmaLanes; held != want {
		c.Errorf(op.TypeSpan(name), ir.CodeType, "each lane holds %s / %d = %d elements of %s, but %s has %d",
			product, mfmaLanes, want, name, op.TypeOf(name), held)
	}
}

func verifyMFMA(c *ir.Checker, op *ir.Op) {
	a, b, sum := op.TypeOf("sourceA"), op.TypeOf("sourceB"), op.TypeOf("destC")
	switch {
	case !isSmallFloat(ir.ElementOf(a)) && a != b:
		c.Errorf(op.TypeSpan("sourceB"), ir.CodeType, "both factors have one type, but these are %s and %s", a, b)
	case isSmallFloat(ir.ElementOf(a)) && !isSmallFloat(ir.ElementOf(b)):
		c.Errorf(op.TypeSpan("sourceB"), ir.CodeType, "%s is multiplied by floats of at most 8 bits, not by %s", a, b)
	}
	checkEqualLengths(c, op)
	held := laneCount(a)
	if a == ir.I32 || a == ir.I64 {
		held = int64(ir.BitWidth(a) / 8) // it is bytes, packed
	}
	checkLaneShare(c, op, "sourceA", held, "k")
	checkLaneShare(c, op, "destC", laneCount(sum), "n")
	checkMFMAModifiers(c, op)
}

func checkMFMAModifiers(c *ir.Checker, op *ir.Op) {
	isDouble := ir.ElementOf(op.TypeOf("destC")) == ir.F64
	cbsz, _ := op.Int("cbsz")
	abid, _ := op.Int("abid")
	if blgp := op.Keyword("blgp"); isDouble && blgp != "" && blgp != "none" {
		c.Errorf(op.AttrSpan("blgp"), ir.CodeAttribute,
			"an mfma of f64 cannot take B from other lanes, so blgp is none")
	}
	if isDouble && cbsz != 0 {
		c.Errorf(op.AttrSpan("cbsz"), ir.CodeAttribute, "an mfma of f64 cannot take A from other lanes, so cbsz is 0")
	}
	if group := uint32(1) << (cbsz & 31); uint32(abid) >= group {
		c.Errorf(op.AttrSpan("abid"), ir.CodeAttribute, "abid picks one of 2^cbsz = %d blocks, so it cannot be %d",
			group, abid)
	}
	for _, name := range []string{"negateA", "negateB", "negateC"} {
		if op.Flag(name) && !isDouble {
			c.Errorf(op.AttrSpan(name), ir.CodeAttribute, "only an mfma of f64 has %s", name)
		}
	}
}

func checkEqualLengths(c *ir.Checker, op *ir.Op) {
	if a, b := laneCount(op.TypeOf("sourceA")), laneCount(op.TypeOf("sourceB")); a != b {
		c.Errorf(op.TypeSpan("sourceB"), ir.CodeType, "a lane holds %d elements of A, so it holds as many of B, not %d",
			a, b)
	}
}

func verifySparseMFMA(c *ir.Checker, op *ir.Op) {
	a, b := op.TypeOf("sourceA").(*ir.Vector), op.TypeOf("sourceB").(*ir.Vector)
	if b.Len() != 2*a.Len() {
		c.Errorf(op.TypeSpan("sourceB"), ir.CodeType,
			"A stores half of its elements, so a lane holds 2 * %d of B, not %d", a.Len(), b.Len())
	}
	if !isSmallFloat(a.Element) || !isSmallFloat(b.Element) {
		checkElementsMatch(c, op, "sourceB", "sourceA")
	}
	// An index has 2 bits. A later MLIR asks for the type in which one set of them is one element.
	indices := op.TypeOf("sparseIdx")
	setBits := ir.BitWidth(ir.ElementOf(indices))
	if want := 128 / ir.BitWidth(a.Element); setBits != want && int64(setBits) != 2*a.Len() {
		c.Errorf(op.TypeSpan("sparseIdx"), ir.CodeType, "the indices for %s are a vector<%dxi%d>, not %s",
			a.Element, 32/want, want, indices)
	}
	checkLaneShare(c, op, "sourceB", b.Len(), "k")
	checkLaneShare(c, op, "destC", laneCount(op.TypeOf("destC")), "n")
}

func verifyWMMA(c *ir.Checker, op *ir.Op) {
	checkEqualLengths(c, op)
	factor, sum := ir.ElementOf(op.TypeOf("sourceA")), ir.ElementOf(op.TypeOf("destC"))
	isFloat := ir.Is[ir.Float](factor)
	if isFloat != ir.Is[ir.Float](sum) {
		c.Errorf(op.TypeSpan("destC"), ir.CodeType, "products of %s cannot be added to %s", factor, sum)
	}
	if !isSmallFloat(factor) {
		checkElementsMatch(c, op, "sourceB", "sourceA")
	}
	for _, name := range []string{"clamp", "unsignedA", "unsignedB"} {
		if isFloat && op.Flag(name) {
			c.Errorf(op.AttrSpan(name), ir.CodeAttribute, "%s is for integers, not for %s", name, factor)
		}
	}
}

func verifyScaledWMMA(c *ir.Checker, op *ir.Op) {
	m, _ := op.Int("m")
	for _, share := range []struct {
		name string
		want int64
	}{{"destC", m / 2}, {"sourceA", 4 * m}, {"sourceB", 64}} {
		if held := laneCount(op.TypeOf(share.name)); held != share.want {
			c.Errorf(op.TypeSpan(share.name), ir.CodeType, "for %dx16x128, each lane holds %d elements of %s, not %d",
				m, share.want, share.name, held)
		}
	}
	if lane, _ := op.Int("a_first_scale_lane"); m == 32 && lane != 0 {
		c.Errorf(op.AttrSpan("a_first_scale_lane"), ir.CodeAttribute,
			"the scales for 32 rows fill all lanes, so the first is 0, not %d", lane)
	}
	checkWMMAScales(c, op)
}

// checkWMMAScales checks the use of scales that are no powers of two.
func checkWMMAScales(c *ir.Checker, op *ir.Op) {
	element := func(name string) ir.Type { return ir.ElementOf(op.TypeOf(name)) }
	for _, side := range []string{"A", "B"} {
		if factor := element("source" + side); element("scale"+side) != e8m0 && factor != fp4 {
			c.Errorf(op.TypeSpan("scale"+side), ir.CodeType, "the scales of %s are %s", factor, e8m0)
		}
	}
	if element("sourceA") == fp4 && element("sourceB") == fp4 {
		checkElementsMatch(c, op, "scaleB", "scaleA")
	}
}
