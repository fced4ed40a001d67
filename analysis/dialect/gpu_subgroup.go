package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The ops by which threads exchange values.

var (
	isNumber      = ir.Any{ir.IsA[ir.Int]{}, ir.IsA[ir.Float]{}}
	anyNumber     = kindOf("an integer or a float", isNumber)
	numberOrLanes = kindOf("an integer, a float or a 1-D vector of them", ir.Any{
		isNumber, ir.All{ir.IsA[*ir.Vector]{}, ir.Rank(1), ir.Not{Of: ir.IsScalable}, ir.Element{Is: isNumber}},
	})
)

func exchanging(kind ir.CollectiveKind, value, lane string) ir.Interfaces {
	return ir.Interfaces{Collective: &ir.Collective{Kind: kind, Value: value, Lane: lane}}
}

func gpuSubgroupOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "gpu.shuffle",
		Summary: "Gives the value that another lane of the subgroup holds, and whether that lane takes part.",
		Format:  "$mode $value `,` $offset `,` $width attr-dict `:` type($value)",
		Operands: valueDefs{
			one("value", numberOrLanes), one("offset", exactly(ir.I32)), one("width", exactly(ir.I32)),
		},
		Results:    valueDefs{one("shuffleResult", sameAs("value")), one("valid", boolType)},
		Attrs:      attrs{required("mode", dialectEnumAttr("#gpu.shuffle_mode", "xor", "up", "down", "idx"))},
		Traits:     ir.Pure,
		Interfaces: exchanging(ir.Shuffle, "value", "offset"),
	}, &ir.Def{
		Name:       "gpu.rotate",
		Summary:    "Gives the value of the lane a fixed distance further on, wrapping round at a width.",
		Format:     "$value `,` $offset `,` $width attr-dict `:` type($value)",
		Operands:   valueDefs{one("value", numberOrLanes)},
		Results:    valueDefs{one("rotateResult", sameAs("value")), one("valid", boolType)},
		Attrs:      attrs{required("offset", i32Attr), required("width", i32Attr)},
		Traits:     ir.Pure,
		Interfaces: exchanging(ir.Rotate, "value", ""),
		Verify:     verifyRotate,
	}, &ir.Def{
		Name:     "gpu.subgroup_broadcast",
		Summary:  "Gives all lanes of the subgroup the value that one of them holds.",
		Format:   "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)",
		Operands: valueDefs{one("src", sameAs("result")), optional("lane", exactly(ir.I32))},
		Results:  valueDefs{one("result", anyType)},
		Attrs: attrs{
			required("broadcast_type", dialectEnumAttr("#gpu.broadcast", "first_active_lane", "specific_lane")),
		},
		Traits:     ir.Pure,
		Interfaces: exchanging(ir.Broadcast, "src", "lane"),
		Verify:     verifySubgroupBroadcast,
	}, &ir.Def{
		Name:    "gpu.subgroup_reduce",
		Summary: "Combines a value over the lanes of the subgroup, or of each cluster of lanes.",
		Format: "$op $value (`uniform` $uniform^)?" +
			" (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?" +
			" attr-dict `:` functional-type(operands, results)",
		Operands: valueDefs{one("value", numberOrLanes)},
		Results:  valueDefs{one("result", sameAs("value"))},
		Attrs: attrs{
			required("op", threadReductionAttr()), maybe("uniform", unitAttr),
			maybe("cluster_size", i32Attr), maybe("cluster_stride", i32Attr),
		},
		Interfaces: exchanging(ir.SubgroupReduce, "value", ""),
		Respell:    respellThreadReduction,
		Verify:     verifySubgroupReduce,
	}, &ir.Def{
		Name:       "gpu.all_reduce",
		Summary:    "Combines a value over all threads of the workgroup, by a named operation or by its body.",
		Format:     "($op^)? $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)",
		Operands:   valueDefs{one("value", anyNumber)},
		Results:    valueDefs{one("result", sameAs("value"))},
		Attrs:      attrs{maybe("op", threadReductionAttr()), maybe("uniform", unitAttr)},
		Regions:    []ir.RegionDef{{Name: "body", Arity: parser.Optional, Args: twoOfValueType}},
		Traits:     ir.Isolated,
		Interfaces: exchanging(ir.WorkgroupReduce, "value", ""),
		Respell:    respellThreadReduction,
		Verify:     verifyAllReduce,
	}, &ir.Def{
		Name:     "gpu.warp_execute_on_lane_0",
		Summary:  "Runs its body in the first lane alone, on whole vectors that are spread over the lanes outside it.",
		Usage:    "``(%lane)[32] (args(%arg : type))? { ... }",
		Read:     readWarpExecute,
		Operands: valueDefs{one("laneid", indexType), variadic("args", anyType)},
		Results:  valueDefs{variadic("results", anyType)},
		Attrs:    attrs{required("warp_size", i64Attr)},
		Regions:  []ir.RegionDef{{Name: "warpRegion", OneBlock: true, Terminator: "gpu.yield", Implicit: true}},
		Verify:   verifyWarpExecute,
	}, &ir.Def{
		Name:     "gpu.yield",
		Summary:  "Hands values to the gpu op around it.",
		Format:   "attr-dict ($values^ `:` type($values))?",
		Operands: valueDefs{variadic("values", anyType)},
		Traits:   ir.Pure | ir.Terminator,
	})
	return ops
}

func twoOfValueType(op *ir.Op) []ir.Type { return []ir.Type{op.TypeOf("value"), op.TypeOf("value")} }

func hasOneBit(n int64) bool { return n > 0 && n&(n-1) == 0 }

func verifyRotate(c *ir.Checker, op *ir.Op) {
	offset, _ := op.Int("offset")
	width, _ := op.Int("width")
	if !hasOneBit(width) {
		c.Errorf(op.AttrSpan("width"), ir.CodeAttribute, "the width is a power of two, which %d is not", width)
	}
	if offset < 0 || offset >= width {
		c.Errorf(op.AttrSpan("offset"), ir.CodeAttribute, "with a width of %d, the offset runs from 0 to %d, not %d",
			width, width-1, offset)
	}
}

func verifySubgroupBroadcast(c *ir.Checker, op *ir.Op) {
	specific := op.Keyword("broadcast_type") == "specific_lane"
	switch lane := op.Operand("lane"); {
	case specific && lane == nil:
		c.Errorf(op.AttrSpan("broadcast_type"), ir.CodeOperandCount, "specific_lane needs the lane after it")
	case !specific && lane != nil:
		c.Errorf(lane.Span(), ir.CodeOperandCount, "first_active_lane takes no lane; specific_lane does")
	}
}

var (
	floatThreadReductions   = []string{"minnumf", "maxnumf", "minimumf", "maximumf"}
	integerThreadReductions = []string{"minui", "minsi", "maxui", "maxsi", "and", "or", "xor"}

	// formerThreadReductions are those of MLIR 17, with what they meant for floats and for integers.
	formerThreadReductions = map[string][2]string{"min": {"minnumf", "minsi"}, "max": {"maxnumf", "maxsi"}}
)

func threadReductionAttr() ir.AttrKind {
	kinds := slices.Concat([]string{"add", "mul"}, floatThreadReductions, integerThreadReductions)
	kind := dialectEnumAttr("#gpu.all_reduce_op", kinds...)
	present := kind.Spelling
	atFormer := func(r *parser.Reader) bool { return r.At("min") || r.At("max") }
	kind.Spelling.Starts = func(r *parser.Reader) bool { return atFormer(r) || present.Starts(r) }
	kind.Spelling.Read = func(r *parser.Reader, name string) {
		if atFormer(r) {
			r.Take(parser.Keyword, name)
			return
		}
		present.Read(r, name)
	}
	return kind
}

func respellThreadReduction(b *ir.Builder) {
	written, _ := b.Op.Attr("op").(ir.DialectAttr)
	names, isFormer := formerThreadReductions[written.Body]
	if !isFormer {
		return
	}
	at := b.Op.AttrSpan("op")
	d := b.Outdatedf(at, "MLIR 22 writes %s for floats, and %s for signed integers", names[0], names[1])
	if b.Op.Node.Form == parser.Custom {
		d.Fix("Write "+names[0], at, names[0]).Fix("Write "+names[1], at, names[1])
	}
	b.GiveUp()
}

func checkThreadReduction(c *ir.Checker, op *ir.Op) {
	kind, element := op.Keyword("op"), ir.ElementOf(op.TypeOf("value"))
	isFloat := ir.Is[ir.Float](element)
	if isFloat && slices.Contains(integerThreadReductions, kind) {
		c.Errorf(op.AttrSpan("op"), ir.CodeType, "%s combines integers, not %s", kind, element)
	}
	if !isFloat && slices.Contains(floatThreadReductions, kind) {
		c.Errorf(op.AttrSpan("op"), ir.CodeType, "%s combines floats, not %s", kind, element)
	}
}

func verifySubgroupReduce(c *ir.Checker, op *ir.Op) {
	checkThreadReduction(c, op)
	for _, name := range []string{"cluster_size", "cluster_stride"} {
		if n, given := op.Int(name); given && !hasOneBit(int64(uint32(n))) {
			c.Errorf(op.AttrSpan(name), ir.CodeAttribute, "%s is a power of two, which %d is not", name, n)
		}
	}
	if stride, given := op.Int("cluster_stride"); given && stride != 1 && op.Attr("cluster_size") == nil {
		c.Errorf(op.AttrSpan("cluster_stride"), ir.CodeAttribute, "a cluster_stride needs a cluster_size")
	}
}

func verifyAllReduce(c *ir.Checker, op *ir.Op) {
	body := op.Region("body")
	if hasBody := body.Entry() != nil; hasBody == (op.Attr("op") != nil) {
		c.Errorf(op.NameSpan(), ir.CodeRegion,
			"this takes an operation such as add or else a body, and only one of them")
		return
	}
	checkThreadReduction(c, op)
	mayYield := body.Entry() == nil || body.Node.Unclosed
	for _, block := range body.Blocks {
		last := block.Last()
		if last.Is("gpu.yield") {
			checkYielded(c, last, last.Uses, ir.ValueTypes(op.Results))
		}
		// A block without a terminator has an error of its own.
		mayYield = mayYield || last.Is("gpu.yield") || !last.Has(ir.Terminator)
	}
	if !mayYield {
		c.Errorf(op.NameSpan(), ir.CodeTerminator, "no block of this body ends with gpu.yield")
	}
}

func readWarpExecute(r *parser.Reader) {
	r.Expect("(")
	r.Operand("laneid")
	r.Expect(")")
	r.Expect("[")
	r.Integer("warp_size")
	r.Expect("]")
	if r.Accept("args") {
		r.Expect("(")
		r.Operands("args")
		r.Expect(":")
		r.Types("args")
		r.Expect(")")
	}
	readArrow(r)
	r.Region("warpRegion")
	r.AttrDict()
}

func verifyWarpExecute(c *ir.Checker, op *ir.Op) {
	body, args := op.Region("warpRegion").Entry(), op.Operands("args")
	if len(args) != len(body.Args) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "this passes %s, but its body takes %d",
			source.Count(len(args), "value"), len(body.Args))
		return
	}
	for i := range args {
		at, _ := args[i].TypeSpan()
		checkDistributed(c, op, at, body.Args[i].Type, args[i].Type)
	}
	var yielded []ir.Use
	switch last := body.Last(); {
	case last.Is("gpu.yield"):
		yielded = last.Uses
	case last.MayHave(ir.Terminator) || body.Region.Node.Unclosed:
		return
	}
	if len(yielded) != len(op.Results) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "this has %s, but its body yields %d",
			source.Count(len(op.Results), "result"), len(yielded))
		return
	}
	for i := range yielded {
		if !isMistyped(&yielded[i]) {
			at, _ := op.Results[i].TypeSpan()
			checkDistributed(c, op, at, yielded[i].Type, op.Results[i].Type)
		}
	}
}

// checkDistributed checks that a type outside the body is the one inside, or one lane's equal share of it.
func checkDistributed(c *ir.Checker, op *ir.Op, at source.Span, inside, outside ir.Type) {
	if ir.MayEqual(inside, outside) {
		return
	}
	whole, _ := inside.(*ir.Vector)
	share, _ := outside.(*ir.Vector)
	if whole == nil || share == nil || whole.Rank() != share.Rank() || whole.Element != share.Element {
		c.Errorf(at, ir.CodeType, "%s is neither %s nor a lane's share of it", outside, inside)
		return
	}
	for i, size := range whole.Shape {
		if size%share.Shape[i] != 0 {
			c.Errorf(at, ir.CodeType, "dimension %d of %s does not split into parts of %d", i, inside, share.Shape[i])
			return
		}
	}
	lanes, _ := op.Int("warp_size")
	if shares := whole.Len() / max(share.Len(), 1); shares != lanes {
		c.Errorf(at, ir.CodeType, "%s splits into %d of %s, but the warp has %d lanes", inside, shares, outside, lanes)
	}
}
