package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The memref ops that read and write elements.

func memrefAccessOps() (ops defs) {
	accessAttrs := attrs{maybe("nontemporal", boolAttr), maybe("alignment", alignmentAttr)}
	atomicMemRef := kindOf("a ranked memref of signless integers or floats",
		rankedMemRef.Predicate, ir.Element{Is: integerOrFloat.Predicate})
	ops.add(&ir.Def{
		Name:       "memref.load",
		Summary:    "Reads the element at the given indices.",
		Format:     "$memref `[` $indices `]` attr-dict `:` type($memref)",
		Operands:   valueDefs{one("memref", rankedMemRef), variadic("indices", indexType)},
		Results:    valueDefs{one("result", elementOf("memref"))},
		Attrs:      accessAttrs,
		Interfaces: loading(ir.Access{MemRef: "memref", Indices: "indices"}),
		Verify:     verifyAccess,
	}, &ir.Def{
		Name:    "memref.store",
		Summary: "Writes the element at the given indices.",
		Format:  "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
		Operands: valueDefs{
			one("value", elementOf("memref")), one("memref", rankedMemRef), variadic("indices", indexType),
		},
		Attrs:      accessAttrs,
		Interfaces: storing(ir.Access{MemRef: "memref", Indices: "indices"}),
		Verify:     verifyAccess,
	}, &ir.Def{
		Name:       "memref.copy",
		Summary:    "Copies every element to a memref of the same shape, whatever the two layouts.",
		Format:     "$source `,` $target attr-dict `:` type($source) `to` type($target)",
		Operands:   valueDefs{one("source", anyMemRef), one("target", anyMemRef)},
		Interfaces: copying("source", "target"),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkSameElements(c, op, "target")
			checkShapesMayMatch(c, op, "source", "target")
		},
	}, &ir.Def{
		Name:     "memref.prefetch",
		Summary:  "Asks for an element to be brought into the cache.",
		Usage:    "%memref[%i], read, locality<3>, data : type",
		Read:     readPrefetch,
		Operands: valueDefs{one("memref", rankedMemRef), variadic("indices", indexType)},
		Attrs: attrs{
			required("isWrite", eitherWord("read", "write")), required("localityHint", i32Attr),
			required("isDataCache", eitherWord("instr", "data")),
		},
		Interfaces: affecting(inspects("memref")),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkLocality(c, op)
			verifyAccess(c, op)
		},
	}, &ir.Def{
		Name:    "memref.atomic_rmw",
		Summary: "Combines an element with a value in one indivisible step, and gives the element as it was.",
		Format: "$kind $value `,` $memref `[` $indices `]` " +
			"attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
		Operands: valueDefs{
			one("value", elementOf("memref")), one("memref", atomicMemRef), variadic("indices", indexType),
		},
		Results:    valueDefs{one("result", elementOf("memref"))},
		Attrs:      attrs{required("kind", atomicKindAttr())},
		Interfaces: updating(ir.Access{MemRef: "memref", Indices: "indices"}),
		Verify:     verifyAtomic,
	}, &ir.Def{
		Name:     "memref.generic_atomic_rmw",
		Summary:  "Replaces an element with what the region computes from it, in one indivisible step.",
		Format:   "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict",
		Operands: valueDefs{one("memref", atomicMemRef), variadic("indices", indexType)},
		Results:  valueDefs{one("result", elementOf("memref"))},
		Regions: []ir.RegionDef{{
			Name: "atomic_body", OneBlock: true, Terminator: "memref.atomic_yield",
			Args: func(op *ir.Op) []ir.Type { return ir.ValueTypes(op.Results) },
		}},
		Interfaces: updating(ir.Access{MemRef: "memref", Indices: "indices"}),
		Verify:     verifyGenericAtomic,
	}, &ir.Def{
		Name:     "memref.atomic_yield",
		Summary:  "Gives the new element to the memref.generic_atomic_rmw around it.",
		Format:   "$result attr-dict `:` type($result)",
		Operands: valueDefs{one("result", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"memref.generic_atomic_rmw"},
	})
	return ops
}

func verifyAccess(c *ir.Checker, op *ir.Op) { checkIndices(c, op, "memref", "indices") }

func readPrefetch(r *parser.Reader) {
	r.Operand("memref")
	r.OperandList("[", "]", "indices")
	r.Expect(",")
	r.Keyword("isWrite", "read", "write")
	r.Expect(",")
	r.Expect("locality")
	r.Expect("<")
	r.Integer("localityHint")
	r.Expect(">")
	r.Expect(",")
	r.Keyword("isDataCache", "data", "instr")
	r.AttrDict()
	r.Expect(":")
	r.Type("memref")
}

// atomicKindAttr also reads the kinds by their former names.
func atomicKindAttr() ir.AttrKind {
	kind := enumAttr(ir.I64, reductionKinds...)
	current, assemble := kind.Spelling.Read, kind.Assemble
	kind.Spelling.Read = func(r *parser.Reader, name string) {
		if formerReductionKinds[r.Peek().Text] != "" {
			r.Take(parser.Keyword, name)
		} else {
			current(r, name)
		}
	}
	kind.Assemble = func(pieces []parser.Piece) ir.Attr {
		if now := formerReductionKinds[pieces[0].Text]; now != "" {
			return assemble([]parser.Piece{{Text: now}})
		}
		return assemble(pieces)
	}
	return kind
}

func verifyAtomic(c *ir.Checker, op *ir.Op) {
	verifyAccess(c, op)
	kind, t := op.Keyword("kind"), op.Result().Type
	if wantsFloat := strings.HasSuffix(kind, "f"); kind != "assign" && wantsFloat != ir.Is[ir.Float](t) {
		c.Errorf(op.AttrSpan("kind"), ir.CodeType, "%s does not apply to %s", source.Quote(kind), t)
	}
	for piece, span := range piecesOf(op, parser.Keyword, "kind") {
		if formerReductionKinds[piece.Text] != "" {
			c.Outdatedf(span, "MLIR 22 calls this kind %s", kind).Fix("Write "+kind, span, kind)
		}
	}
}

// effectless lists the dialects whose ops lack [ir.Pure] only because they may trap or hold other ops.
var effectless = []string{"arith", "math", "index", "scf", "affine", "ub"}

func verifyGenericAtomic(c *ir.Checker, op *ir.Op) {
	body := op.Region("atomic_body")
	checkYield(c, op, body, ir.ValueTypes(op.Results))
	for top := range body.Ops() {
		for inner := range top.Walk() {
			touchesMemory := slices.ContainsFunc(inner.Uses, func(u ir.Use) bool { return ir.IsMemRef(u.Type) })
			if !inner.MayHave(ir.Pure) && (touchesMemory || !slices.Contains(effectless, inner.Dialect())) {
				c.Errorf(inner.NameSpan(), ir.CodePlacement,
					"an atomic region may run many times, so it cannot hold %s, which has effects", inner.Name())
			}
		}
	}
}
