package dialect

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func cfDialect() Dialect {
	return Dialect{
		Name:     "cf",
		Complete: true,
		Ops:      cfOps(),
	}
}

func cfOps() (ops defs) {
	ops.add(&ir.Def{
		Name:       "cf.assert",
		Summary:    "Stops the program with a message unless the condition holds.",
		Format:     "$arg `,` $msg attr-dict",
		Operands:   valueDefs{one("arg", boolType)},
		Attrs:      attrs{required("msg", stringAttr)},
		Interfaces: ir.Interfaces{Control: ir.Assert},
	}, &ir.Def{
		Name:       "cf.br",
		Summary:    "Jumps to a block.",
		Format:     "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
		Operands:   valueDefs{variadic("destOperands", anyType)},
		Successors: []ir.SuccessorDef{{Name: "dest", Operands: "destOperands"}},
		Traits:     ir.Pure | ir.Terminator,
		Verify:     checkBranches,
	}, &ir.Def{
		Name:    "cf.cond_br",
		Summary: "Jumps to the first block if the condition holds, and else to the second.",
		Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` " +
			"$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` " +
			"$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
		Operands: valueDefs{
			one("condition", boolType), variadic("trueDestOperands", anyType), variadic("falseDestOperands", anyType),
		},
		Attrs: attrs{maybe("branch_weights", i32ArrayAttr)},
		Successors: []ir.SuccessorDef{
			{Name: "trueDest", Operands: "trueDestOperands"},
			{Name: "falseDest", Operands: "falseDestOperands"},
		},
		Traits:     ir.Pure | ir.Terminator | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Control: ir.CondBranch},
		Verify:     verifyCondBranch,
	}, &ir.Def{
		Name:    "cf.switch",
		Summary: "Jumps to the block that is listed for an integer's value.",
		Usage:   "%flag : i32, [default: ^other, 1: ^one(%value : type)]",
		Read:    readSwitch,
		Operands: valueDefs{
			one("flag", kindOf("an integer", ir.IsA[ir.Int]{})), variadic("defaultOperands", anyType),
			variadic("caseOperands", anyType),
		},
		Attrs: attrs{maybe("case_values", integerElementsAttr), required("case_operand_segments", i32ArrayAttr)},
		Successors: []ir.SuccessorDef{
			{Name: "defaultDestination", Operands: "defaultOperands"},
			{
				Name: "caseDestinations", Arity: parser.Variadic,
				Operands: "caseOperands", Segments: "case_operand_segments",
			},
		},
		Traits:     ir.Pure | ir.Terminator | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Control: ir.SwitchBranch},
		Build:      buildSwitch,
		Verify:     verifySwitch,
	})
	return ops
}

// SwitchCases returns the value of each case of a cf.switch. Their branches follow the default one.
func SwitchCases(op *ir.Op) []int64 { return elementInts(op.Attr("case_values")) }

func checkBranches(c *ir.Checker, op *ir.Op) {
	for _, branch := range op.Branches() {
		if block := branch.Block; block.Fault == nil {
			checkPassed(c, op, branch.Args, ir.ValueTypes(block.Args), branch.Name+" takes", block.Span())
		}
	}
}

func verifyCondBranch(c *ir.Checker, op *ir.Op) {
	switch weights := op.Ints("branch_weights"); {
	case len(weights) == 0:
	case len(weights) != 2:
		c.Errorf(op.AttrSpan("branch_weights"), ir.CodeAttribute, "two branches need two weights, not %d", len(weights))
	case weights[0] == 0 && weights[1] == 0:
		c.Errorf(op.AttrSpan("branch_weights"), ir.CodeAttribute, "at least one weight must not be 0")
	}
	checkBranches(c, op)
}

func readSwitch(r *parser.Reader) {
	r.Operand("flag")
	r.Expect(":")
	r.Type("flag")
	r.Expect(",")
	r.Expect("[")
	r.Expect("default")
	readCase(r, "defaultDestination", "defaultOperands")
	for r.Accept(",") {
		r.Integer("case_values")
		count := readCase(r, "caseDestinations", "caseOperands")
		r.Imply(parser.Integer, "case_operand_segments", strconv.Itoa(count))
	}
	r.Expect("]")
	r.AttrDict()
}

// readCase reads ": ^block(%a : T)", and returns the number of values.
func readCase(r *parser.Reader, successor, operands string) (values int) {
	r.Expect(":")
	r.Successor(successor)
	open := r.Peek()
	if !r.Accept("(") {
		return 0
	}
	values = r.Operands(operands)
	r.Expect(":")
	types := 0
	if r.AtType() {
		types = r.Types(operands)
	}
	r.Expect(")")
	if values != types {
		r.Failf(r.Since(open), "this case passes %s, but lists %s",
			source.Count(values, "value"), source.Count(types, "type"))
	}
	return values
}

func buildSwitch(b *ir.Builder) {
	flag, ok := b.Op.TypeOf("flag").(ir.Int)
	if !ok {
		return
	}
	var values []int64
	for piece, span := range piecesOf(b.Op, parser.Integer, "case_values") {
		n, ok := resolve.ParseInt(piece.Text)
		if !ok {
			b.Errorf(span, ir.CodeAttribute, "a case must fit in 64 bits")
		}
		values = append(values, wrapped(n, flag))
	}
	if len(values) > 0 {
		b.SetAttr("case_values", intElements(ir.NewVector([]int64{int64(len(values))}, nil, flag), values))
	}
}

// wrapped cuts n to the width of t, and extends it again as an [ir.IntAttr] does.
func wrapped(n int64, t ir.Int) int64 {
	spare := max(64-t.Width, 0)
	if t.Sign == ir.Unsigned || t == ir.I1 {
		return int64(uint64(n) << spare >> spare)
	}
	return n << spare >> spare
}

func verifySwitch(c *ir.Checker, op *ir.Op) {
	cases, values, sizes := len(op.Successors())-1, op.Attr("case_values"), op.Ints("case_operand_segments")
	switch {
	case values != nil && ir.ElementOf(ir.TypeOf(values)) != op.TypeOf("flag"):
		c.Errorf(op.AttrSpan("case_values"), ir.CodeAttribute, "the flag is %s, so the cases cannot be %s",
			op.TypeOf("flag"), ir.TypeOf(values))
	case elementCount(values) != int64(cases):
		c.Errorf(op.AttrSpan("case_values"), ir.CodeAttribute, "there are %s for %s",
			source.Count(elementCount(values), "value"), source.Count(cases, "case"))
	case len(sizes) != cases || !isPartition(sizes, len(op.Operands("caseOperands"))):
		c.Errorf(op.AttrSpan("case_operand_segments"), ir.CodeAttribute, "case_operand_segments must share %s among %s",
			source.Count(len(op.Operands("caseOperands")), "operand"), source.Count(cases, "case"))
	default:
		checkBranches(c, op)
	}
}

// isPartition reports whether groups of the given sizes make up total.
func isPartition(sizes []int64, total int) bool {
	rest := int64(total)
	for _, size := range sizes {
		rest -= size
	}
	return rest == 0 && !slices.ContainsFunc(sizes, func(size int64) bool { return size < 0 })
}
