package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// The ops that move values among the lanes of a wave, and those that order its instructions.

var dppKinds = strings.Fields("quad_perm row_shl row_shr row_ror wave_shl wave_shr wave_ror wave_rol" +
	" row_mirror row_half_mirror row_bcast_15 row_bcast_31")

func amdgpuWaveOps() (ops defs) {
	dppArgument := anyAttr
	dppArgument.Noun = "an i32, a list or unit"
	dppArgument.Predicate = ir.Any{isIntegerOf(ir.I32), ir.IsA[*ir.ArrayAttr]{}, ir.IsA[ir.UnitAttr]{}}
	ops.add(&ir.Def{
		Name:     "amdgpu.dpp",
		Summary:  "Gives the second value as a nearby lane holds it, or the first where there is no such lane.",
		Format:   "$old $src $kind (`(` $permArgument^ `)`)? attr-dict `:` type($result)",
		Operands: valueDefs{one("old", sameAs("result")), one("src", sameAs("result"))},
		Results:  valueDefs{one("result", anyType)},
		Attrs: attrs{
			required("kind", dialectEnumAttr("#amdgpu.dpp_perm", dppKinds...)), maybe("permArgument", dppArgument),
			maybe("row_mask", i32Attr), maybe("bank_mask", i32Attr), maybe("bound_ctrl", boolAttr),
		},
		Traits:     ir.Pure,
		Interfaces: exchanging(ir.Patterned, "src", ""),
		Verify:     verifyDPP,
	}, &ir.Def{
		Name:       "amdgpu.swizzle_bitmode",
		Summary:    "Gives the value of the lane whose number is this one's after an and, an or and an xor.",
		Format:     "$src $and_mask $or_mask $xor_mask attr-dict `:` type($result)",
		Operands:   valueDefs{one("src", sameAs("result"))},
		Results:    valueDefs{one("result", numberOrLanes)},
		Attrs:      attrs{required("and_mask", i32Attr), required("or_mask", i32Attr), required("xor_mask", i32Attr)},
		Traits:     ir.Pure,
		Interfaces: exchanging(ir.Swizzle, "src", ""),
	}, &ir.Def{
		Name:     "amdgpu.permlane_swap",
		Summary:  "Swaps a value between neighbouring rows of 16 or 32 lanes.",
		Format:   "$src $row_length attr-dict `:` type($result)",
		Operands: valueDefs{one("src", sameAs("result"))},
		Results:  valueDefs{one("result", numberOrLanes)},
		Attrs: attrs{
			required("row_length", i32Among(16, 32)), maybe("fetch_inactive", boolAttr), maybe("bound_ctrl", boolAttr),
		},
		Traits:     ir.Pure,
		Interfaces: exchanging(ir.SwapRows, "src", ""),
	}, &ir.Def{
		Name:       "amdgpu.sched_barrier",
		Summary:    "Keeps the compiler from moving instructions past this point, but for the kinds that it allows.",
		Usage:      "allow = <none>",
		Read:       readSchedBarrier,
		Attrs:      attrs{required("opts", instructionKindsAttr)},
		Interfaces: ir.Interfaces{Schedules: true},
	}, &ir.Def{
		Name:    "amdgpu.memory_counter_wait",
		Summary: "Waits until at most so many of the wave's memory instructions of each kind are under way.",
		Format: "oilist(`load` `(` $load `)` | `store` `(` $store `)` | `ds` `(` $ds `)` | `exp` `(` $exp `)`" +
			" | `tensor` `(` $tensor `)`) attr-dict",
		Attrs: attrs{
			maybe("load", i32Attr), maybe("store", i32Attr), maybe("ds", i32Attr),
			maybe("exp", i32Attr), maybe("tensor", i32Attr),
		},
		Interfaces: ir.Interfaces{Schedules: true},
	})
	return ops
}

func verifyDPP(c *ir.Checker, op *ir.Op) {
	if t := op.TypeOf("result"); ir.BitWidth(t) > 64 {
		c.Errorf(op.TypeSpan("result"), ir.CodeType, "a lane moves at most 64 bits, but %s has %d", t, ir.BitWidth(t))
	}
	kind, argument, at := op.Keyword("kind"), op.Attr("permArgument"), op.AttrSpan("permArgument")
	switch kind {
	case "quad_perm":
		lanes, _ := ir.IntsOf(argument)
		if len(lanes) != 4 || slices.Min(lanes) < 0 || slices.Max(lanes) > 3 {
			c.Errorf(at, ir.CodeAttribute, "quad_perm takes a list of four lanes, each from 0 to 3")
		}
	case "row_shl", "row_shr", "row_ror":
		distance, isInteger := argument.(ir.IntAttr)
		if argument == nil || isInteger && (distance.Value < 1 || distance.Value > 15) {
			c.Errorf(at, ir.CodeAttribute, "%s takes a distance from 1 to 15, as in %[1]s(1 : i32)", kind)
		}
	default:
		if argument != nil && argument != (ir.UnitAttr{}) {
			c.Errorf(at, ir.CodeAttribute, "%s takes no argument, but has %s", kind, argument)
		}
	}
}

// instructionKinds are the bits of a scheduling mask. The last three names are newer than MLIR 22.
var instructionKinds = map[string]int64{
	"none": 0, "non_mem_non_sideffect": 1, "valu": 2, "salu": 4, "mfma_wmma": 8,
	"all_vmem": 16, "vmem_read": 32, "vmem_write": 64, "all_ds": 128, "ds_read": 256, "ds_write": 512,
	"transcendental": 1024, "non_mem_non_sideeffect": 1, "ldsdma": 2048, "all": 4095,
}

// instructionKindsAttr is written as valu|salu, or as the number that those bits make.
var instructionKindsAttr = ir.AttrKind{
	Noun:      "an integer mask, or kinds of instruction such as valu|salu",
	Predicate: ir.Any{isIntegerOf(ir.I32), ir.IsA[ir.DialectAttr]{}},
	Spelling:  parser.Spelling{Starts: atKind(lex.Word), Read: readInstructionKinds},
	Assemble: func(pieces []parser.Piece) ir.Attr {
		if pieces[0].Role == parser.Integer {
			return integerAttr(ir.I32).Assemble(pieces)
		}
		mask := ir.IntAttr{Type: ir.I32}
		for _, piece := range pieces {
			bit, known := instructionKinds[piece.Text]
			if !known {
				return nil
			}
			mask.Value |= bit
		}
		return mask
	},
}

func readInstructionKinds(r *parser.Reader, name string) {
	if r.AtInteger() {
		r.Integer(name)
		return
	}
	for more := true; more; more = r.Accept("|") {
		if r.Peek().Kind != lex.Word {
			r.Fail("a kind of instruction, such as valu or none")
		}
		r.Take(parser.Keyword, name)
	}
}

func readSchedBarrier(r *parser.Reader) {
	r.Expect("allow")
	r.Expect("=")
	switch {
	case r.Accept("<"):
		readInstructionKinds(r, "opts")
		r.Expect(">")
	case r.Peek().Kind == lex.Word: // as after MLIR 22
		readInstructionKinds(r, "opts")
	default:
		r.UntypedAttribute("opts")
	}
	r.AttrDict()
}

// SchedulingMask returns the bits of an attribute that lists kinds of instruction.
func SchedulingMask(kinds ir.Attr) (mask int64) {
	if n, ok := kinds.(ir.IntAttr); ok {
		return n.Value
	}
	words, _ := kinds.(ir.DialectAttr)
	for word := range strings.SplitSeq(words.Body, "|") {
		mask |= instructionKinds[strings.Trim(word, "<> ")]
	}
	return mask
}
