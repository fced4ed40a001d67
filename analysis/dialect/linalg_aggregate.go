package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The linalg ops that stand for more than one loop nest.

func linalgAggregateOps() (ops defs) {
	shaped := kindOf("a memref, a tensor or a vector",
		ir.Any{anyMemRef.Predicate, anyTensor.Predicate, anyVector.Predicate})
	ops.add(&ir.Def{
		Name:    "linalg.softmax",
		Summary: "Scales the exponentials of the input so that they sum to 1 along one dimension.",
		Format: "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` " +
			"`outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
		Operands:   valueDefs{one("input", shaped), one("output", rankedSource)},
		Results:    valueDefs{variadic("result", rankedTensorType)},
		Attrs:      attrs{required("dimension", i64Attr)},
		Interfaces: affecting(reads("input"), writes("output")),
		Verify:     verifySoftmax,
	},
		winogradOp("filter", "filter", 4, 4, transformedFilter,
			"Transforms a filter of shape [F, H, W, C] for a Winograd convolution."),
		winogradOp("input", "input", 4, 6, transformedInput,
			"Cuts an image of shape [N, H, W, C] into tiles, and transforms each for a Winograd convolution."),
		winogradOp("output", "value", 6, 4, transformedOutput,
			"Transforms the tiles of a Winograd convolution back into an image of shape [N, H, W, F]."))
	return ops
}

func verifySoftmax(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "output", "input")
	checkShapesMayMatch(c, op, "input", "output")
	checkTensorResults(c, op, op.Operands("output"))
	shape, ranked := ir.ShapeOf(op.TypeOf("input"))
	if dim, _ := op.Int("dimension"); ranked && (dim < 0 || dim >= int64(len(shape))) {
		c.Errorf(op.AttrSpan("dimension"), ir.CodeAttribute, "the input has %s, so there is no dimension %d",
			source.Count(len(shape), "dimension"), dim)
	}
}

// winograd is F(m, r), which gives m outputs at a time of a filter of size r.
type winograd struct{ m, r int64 }

var winograds = []winograd{{2, 3}, {4, 3}, {2, 5}}

func (f winograd) String() string { return fmt.Sprintf("F_%d_%d", f.m, f.r) }

func (f winograd) tile() ir.Extent { return ir.Static(f.m + f.r - 1) }

// winogradShape returns the shape of a transform's output, or says what is wrong with its input.
type winogradShape func(f winograd, in, out []ir.Extent) (want []ir.Extent, fault string)

func winogradOp(stage, input string, inputRank, outputRank int, shape winogradShape, summary string) *ir.Def {
	ofRank := func(rank int) ir.Constraint {
		return kindOf("a tensor with "+source.Count(rank, "dimension"), anyTensor.Predicate, ir.Rank(rank))
	}
	fmr := enumAttr(ir.I32, "F_2_3", "F_4_3", "F_2_5")
	return &ir.Def{
		Name:    "linalg.winograd_" + stage + "_transform",
		Summary: summary,
		Usage:   "fmr(F_4_3) ins(%a : type) outs(%out : type) -> type",
		Read: func(r *parser.Reader) {
			r.AttrDict()
			if r.At("m") {
				readParenthesized(r, "m", func() { r.Integer("result") })
				readParenthesized(r, "r", func() { r.Integer("result") })
			} else {
				readParenthesized(r, "fmr", func() { fmr.Spelling.Read(r, "fmr") })
			}
			r.Expect("ins")
			readTypedOperands(r, input)
			r.Expect("outs")
			readTypedOperands(r, "output")
			r.Expect("->")
			r.Type("result")
		},
		Operands: valueDefs{one(input, ofRank(inputRank)), one("output", ofRank(outputRank))},
		Results:  valueDefs{one("result", sameAs("output"))},
		Attrs:    attrs{required("fmr", fmr)},
		Respell:  respellWinograd,
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkElementsMatch(c, op, "output", input)
			which, _ := op.Int("fmr")
			in, out := ir.PointShape(op.TypeOf(input)), ir.PointShape(op.TypeOf("output"))
			want, fault := shape(winograds[which], in, out)
			if fault != "" {
				c.Errorf(op.TypeSpan(input), CodeLoopShape, "with %s, %s", winograds[which], fault)
			} else if !slices.EqualFunc(want, out, ir.Extent.MayEqual) {
				c.Errorf(op.TypeSpan("output"), CodeLoopShape, "with %s, [%s] becomes [%s], not [%s]",
					winograds[which], ir.Join(in), ir.Join(want), ir.Join(out))
			}
		},
	}
}

func readParenthesized(r *parser.Reader, keyword string, read func()) {
	r.Expect(keyword)
	r.Expect("(")
	read()
	r.Expect(")")
}

// respellWinograd warns of the "m(4) r(3)" of MLIR 20 and older.
func respellWinograd(b *ir.Builder) {
	op := b.Op
	if countPieces(op, parser.Integer, "result") > 0 || op.Attr("fmr") == nil && op.Attr("m") != nil {
		b.Outdatedf(op.NameSpan(), "MLIR 22 writes m(4) r(3) as fmr(F_4_3)")
		b.GiveUp()
	}
}

func transformedFilter(f winograd, in, _ []ir.Extent) (want []ir.Extent, fault string) {
	want = []ir.Extent{in[1], in[2], in[3], in[0]}
	for i, size := range in[1:3] {
		if size.Is(f.r) {
			want[i] = f.tile()
		} else if !size.Is(1) {
			return nil, fmt.Sprintf("a filter's height and width are %d or 1, not %s", f.r, size)
		}
	}
	if in[1].Is(1) && in[2].Is(1) {
		return nil, fmt.Sprintf("a filter's height or width must be %d", f.r)
	}
	return want, ""
}

func transformedInput(f winograd, in, out []ir.Extent) (want []ir.Extent, fault string) {
	want = []ir.Extent{f.tile(), f.tile(), ir.Dynamic, ir.Dynamic, in[0], in[3]}
	for i, extent := range in[1:3] {
		switch size, static := extent.Static(); {
		case !static:
		case out[i].Is(1): // this dimension is not transformed
			want[i], want[2+i] = out[i], extent
		default:
			want[2+i] = ir.Static((size - (f.r - 1)) / f.m)
		}
	}
	return want, ""
}

func transformedOutput(f winograd, in, _ []ir.Extent) (want []ir.Extent, fault string) {
	want = []ir.Extent{in[4], ir.Dynamic, ir.Dynamic, in[5]}
	for i, tile := range in[:2] {
		switch tiles, static := in[2+i].Static(); {
		case !static || tile.IsDynamic():
		case tile.Is(1):
			want[1+i] = ir.Static(tiles)
		case tile == f.tile():
			want[1+i] = ir.Static(f.m * tiles)
		default:
			return nil, fmt.Sprintf("a tile's height and width are %s or 1, not %s", f.tile(), tile)
		}
	}
	return want, ""
}
