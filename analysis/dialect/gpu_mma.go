package dialect

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/internal/lazyregexp"
)

// The ops on a matrix that the lanes of a subgroup hold in a way that only the target knows.

var (
	mmaMatrix  = kindOf("a !gpu.mma_matrix", ir.IsA[ir.DialectType]{})
	isMMAValue = ir.OneOf{ir.I8, ir.I32, ir.F16, ir.F32, ir.F64}
	mmaMemRef  = kindOf("a ranked memref of i8, i32, f16, f32 or f64, or of 1-D vectors of them",
		ir.IsA[*ir.MemRef]{},
		ir.Element{Is: ir.Any{isMMAValue, ir.All{ir.IsA[*ir.Vector]{}, ir.Rank(1), ir.Element{Is: isMMAValue}}}})

	si8, ui8 ir.Type = ir.Int{Width: 8, Sign: ir.Signed}, ir.Int{Width: 8, Sign: ir.Unsigned}
)

// laterMMALayout is how MLIR writes two attributes after version 22.
const laterMMALayout = "(`leadDimension` $leadDimension^)? (`transpose` $transpose^)? attr-dict `:` "

func gpuMMAOps() (ops defs) {
	layoutAttrs := attrs{required("leadDimension", indexAttr), maybe("transpose", unitAttr)}
	elementwiseKinds := strings.Fields("addf mulf subf maxf minf divf" +
		" addi muli subi divs divu negatef negates extf truncf")
	ops.add(&ir.Def{
		Name:       "gpu.subgroup_mma_load_matrix",
		Summary:    "Reads a matrix from a buffer into the lanes of the subgroup.",
		Format:     "$srcMemref `[` $indices `]` " + laterMMALayout + "type($srcMemref) `->` type($res)",
		Operands:   valueDefs{one("srcMemref", mmaMemRef), variadic("indices", indexType)},
		Results:    valueDefs{one("res", mmaMatrix)},
		Attrs:      layoutAttrs,
		Interfaces: affecting(reads("srcMemref")),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkMMATypes(c, op)
			checkMMARows(c, op, "srcMemref")
		},
	}, &ir.Def{
		Name:       "gpu.subgroup_mma_store_matrix",
		Summary:    "Writes a matrix from the lanes of the subgroup into a buffer.",
		Format:     "$src `,` $dstMemref `[` $indices `]` " + laterMMALayout + "type($src) `,` type($dstMemref)",
		Operands:   valueDefs{one("src", mmaMatrix), one("dstMemref", mmaMemRef), variadic("indices", indexType)},
		Attrs:      layoutAttrs,
		Interfaces: affecting(writes("dstMemref")),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkMMATypes(c, op)
			checkMMARows(c, op, "dstMemref")
			checkMMARole(c, op, "src", "COp")
		},
	}, &ir.Def{
		Name:    "gpu.subgroup_mma_compute",
		Summary: "Multiplies two matrices that the subgroup holds, and adds a third.",
		Format: "$opA `,` $opB `,` $opC (`a_transpose` $a_transpose^)? (`b_transpose` $b_transpose^)? attr-dict" +
			" `:` type($opA) `,` type($opB) `->` type($res)",
		Operands: valueDefs{one("opA", mmaMatrix), one("opB", mmaMatrix), one("opC", sameAs("res"))},
		Results:  valueDefs{one("res", mmaMatrix)},
		Attrs:    attrs{maybe("a_transpose", unitAttr), maybe("b_transpose", unitAttr)},
		Traits:   ir.Pure,
		Verify:   verifyMMACompute,
	}, &ir.Def{
		Name:    "gpu.subgroup_mma_constant_matrix",
		Summary: "Makes a matrix for the subgroup with one value in every element.",
		Format:  "$value attr-dict `:` type($res)",
		Operands: valueDefs{one("value", derived(
			kindOf("si8, ui8, i32, f16 or f32", ir.OneOf{si8, ui8, ir.I32, ir.F16, ir.F32}), mmaElementOf("res")))},
		Results: valueDefs{one("res", mmaMatrix)},
		Traits:  ir.Pure,
		Verify:  checkMMATypes,
	}, &ir.Def{
		Name:     "gpu.subgroup_mma_elementwise",
		Summary:  "Applies one operation to each element of matrices that the subgroup holds.",
		Format:   "$opType $args attr-dict `:` functional-type($args, $res)",
		Operands: valueDefs{variadic("args", mmaMatrix)},
		Results:  valueDefs{one("res", mmaMatrix)},
		Attrs:    attrs{required("opType", dialectEnumAttr("#gpu.mma_element_wise", elementwiseKinds...))},
		Traits:   ir.Pure,
		Verify:   checkMMATypes,
	}, &ir.Def{
		Name:     "gpu.subgroup_mma_extract_thread_local",
		Summary:  "Gives one of the elements that this lane holds of the subgroup's matrix.",
		Format:   "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)",
		Operands: valueDefs{one("matrix", mmaMatrix), variadic("indices", indexType)},
		Results:  valueDefs{one("res", derived(anyNumber, mmaElementOf("matrix")))},
		Traits:   ir.Pure,
		Verify:   checkMMATypes,
	}, &ir.Def{
		Name:    "gpu.subgroup_mma_insert_thread_local",
		Summary: "Replaces one of the elements that this lane holds of the subgroup's matrix.",
		Format:  "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($res)",
		Operands: valueDefs{
			one("value", derived(anyNumber, mmaElementOf("matrix"))), one("matrix", mmaMatrix),
			variadic("indices", indexType),
		},
		Results: valueDefs{one("res", mmaMatrix)},
		Traits:  ir.Pure,
		Verify:  checkMMATypes,
	})
	return ops
}

// mmaType is !gpu.mma_matrix<16x8xf16, "AOp">.
type mmaType struct {
	shape   []int64
	element ir.Type // nil if no matrix can have it
	role    string
}

var (
	mmaBody     = lazyregexp.New(`^((?:\d+x)*)([a-z]\w*), ?"(\w*)"$`)
	mmaElements = []ir.Type{si8, ui8, ir.I32, ir.F16, ir.F32, ir.F64}
)

// parseMMAType fails on any other type, and on one that hides a part behind an alias.
func parseMMAType(t ir.Type) (matrix mmaType, ok bool) {
	written, _ := t.(ir.DialectType)
	parts := mmaBody.FindStringSubmatch(written.Body)
	if written.Name != "!gpu.mma_matrix" || parts == nil {
		return mmaType{}, false
	}
	for digits := range strings.FieldsFuncSeq(parts[1], func(r rune) bool { return r == 'x' }) {
		size, _ := strconv.ParseInt(digits, 10, 64)
		matrix.shape = append(matrix.shape, size)
	}
	for _, element := range mmaElements {
		if element.String() == parts[2] {
			matrix.element = element
		}
	}
	matrix.role = parts[3]
	return matrix, true
}

// mmaElementOf is the element type of the named matrix.
type mmaElementOf string

func (d mmaElementOf) Derive(op *ir.Op, _ int) ir.Type {
	matrix, _ := parseMMAType(op.TypeOf(string(d)))
	return matrix.element
}

func (d mmaElementOf) String() string { return "element(type($" + string(d) + "))" }

func checkMMATypes(c *ir.Checker, op *ir.Op) {
	for _, def := range slices.Concat(op.Def.Operands, op.Def.Results) {
		t, at := op.TypeOf(def.Name), op.TypeSpan(def.Name)
		matrix, ok := parseMMAType(t)
		switch {
		case !ok:
		case len(matrix.shape) != 2:
			c.Errorf(at, ir.CodeType, "a matrix has 2 dimensions, but %s has %d", t, len(matrix.shape))
		case matrix.element == nil:
			c.Errorf(at, ir.CodeType, "the elements of %s must be one of %s", t, ir.Join(mmaElements))
		case !slices.Contains([]string{"AOp", "BOp", "COp"}, matrix.role):
			c.Errorf(at, ir.CodeType, `a matrix is an "AOp", a "BOp" or a "COp", not %q`, matrix.role)
		}
	}
}

func checkMMARows(c *ir.Checker, op *ir.Op, name string) {
	t := op.MemRef(name)
	if ir.Is[ir.DialectAttr](t.Layout) {
		return
	}
	view, strided := layout.Of(t)
	if !strided || t.Rank() > 0 && !view.Strides[t.Rank()-1].Is(1) {
		c.Errorf(op.TypeSpan(name), CodeUnitStride, "the last dimension of %s must have a stride of 1", t)
	}
}

func checkMMARole(c *ir.Checker, op *ir.Op, name, role string) {
	if matrix, ok := parseMMAType(op.TypeOf(name)); ok && matrix.role != role {
		c.Errorf(op.TypeSpan(name), ir.CodeType, "this place takes a matrix marked %q, not %q", role, matrix.role)
	}
}

func verifyMMACompute(c *ir.Checker, op *ir.Op) {
	checkMMATypes(c, op)
	checkMMARole(c, op, "opA", "AOp")
	checkMMARole(c, op, "opB", "BOp")
	checkMMARole(c, op, "res", "COp")
	left, knowsLeft := parseMMAType(op.TypeOf("opA"))
	right, knowsRight := parseMMAType(op.TypeOf("opB"))
	sum, knowsSum := parseMMAType(op.TypeOf("res"))
	switch {
	case c.Failed() || !knowsLeft || !knowsRight || !knowsSum:
	case left.element == ir.I32 || right.element == ir.I32:
		c.Errorf(op.TypeSpan("opA"), ir.CodeType, "the factors are of 8-bit integers or of floats, not of i32")
	case sum.element == si8 || sum.element == ui8:
		c.Errorf(op.TypeSpan("res"), ir.CodeType, "the sum is of i32 or of floats, not of %s", sum.element)
	case left.shape[1] != right.shape[0]:
		c.Errorf(op.TypeSpan("opB"), ir.CodeType, "A has %d columns, so B needs as many rows, not %d",
			left.shape[1], right.shape[0])
	case left.shape[0] != sum.shape[0] || right.shape[1] != sum.shape[1]:
		c.Errorf(op.TypeSpan("res"), ir.CodeType, "A times B is %dx%d, but C is %dx%d",
			left.shape[0], right.shape[1], sum.shape[0], sum.shape[1])
	}
}
