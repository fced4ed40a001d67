package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// The rocdl ops that move values among the lanes of a wave.

func rocdlLaneOps() (ops defs) {
	pair := func(first, second string) string {
		return "$" + first + " `,` $" + second + " attr-dict `:` functional-type(operands, $res)"
	}
	ops.addIntrinsics("in0 in1", ir.Def{
		Format: pair("in0", "in1"), Operands: eachOne("in0 in1", i32Value), Results: eachOne("res", i32Value),
		Traits: ir.Pure,
	}, summaries{
		"mbcnt.lo": "Adds to a number how many bits of a mask are set for the earlier lanes among 0 to 31.",
		"mbcnt.hi": "Adds to a number how many bits of a mask are set for the earlier lanes among 32 to 63.",
	})
	ops.addIntrinsic("src", &ir.Def{
		Name:       "rocdl.readfirstlane",
		Summary:    "Gives all lanes the value that the first active one holds.",
		Format:     "$src attr-dict `:` type($res)",
		Operands:   valueDefs{one("src", sameAs("res"))},
		Results:    valueDefs{one("res", anyLLVMValue)},
		Interfaces: exchanging(ir.Broadcast, "src", ""),
	})
	ops.addIntrinsic("src0 src1", &ir.Def{
		Name:       "rocdl.readlane",
		Summary:    "Gives all lanes the value that the chosen one holds.",
		Format:     pair("src0", "src1"),
		Operands:   valueDefs{one("src0", anyLLVMValue), one("src1", i32Value)},
		Results:    valueDefs{one("res", sameAs("src0"))},
		Interfaces: exchanging(ir.Broadcast, "src0", "src1"),
	})
	ops.addIntrinsic("index src", &ir.Def{
		Name:       "rocdl.ds_bpermute",
		Summary:    "Gives each lane the value of the lane that it names, counted in bytes of 4 to a lane.",
		Format:     pair("index", "src"),
		Operands:   eachOne("index src", i32Value),
		Results:    eachOne("res", i32Value),
		Interfaces: exchanging(ir.Permute, "src", "index"),
	})
	ops.addIntrinsic("src offset", &ir.Def{
		Name:       "rocdl.ds_swizzle",
		Summary:    "Moves a value among the lanes by a pattern that a constant encodes.",
		Format:     pair("src", "offset"),
		Operands:   eachOne("src offset", i32Value),
		Results:    eachOne("res", i32Value),
		Interfaces: exchanging(ir.Patterned, "src", ""),
	})
	ops.addIntrinsic("pred", &ir.Def{
		Name:       "rocdl.ballot",
		Summary:    "Gives a mask with a bit for each lane whose condition holds.",
		Format:     "$pred attr-dict `:` type($res)",
		Operands:   valueDefs{one("pred", boolType)},
		Results:    valueDefs{one("res", anyLLVMValue)},
		Interfaces: exchanging(ir.Ballot, "pred", ""),
	})
	ops.addIntrinsic("old src dppCtrl rowMask bankMask boundCtrl", &ir.Def{
		Name:    "rocdl.update.dpp",
		Summary: "Gives the second value as a nearby lane holds it, by a pattern that a number encodes.",
		Format: "attr-dict $old `,` $src `with` $dppCtrl `,` $rowMask `,` $bankMask `,` $boundCtrl" +
			" `:` type($src)",
		Operands: valueDefs{one("old", sameAs("src")), one("src", anyLLVMValue)},
		Results:  valueDefs{one("res", sameAs("src"))},
		Attrs: attrs{
			required("dppCtrl", i32Attr), required("rowMask", i32Attr), required("bankMask", i32Attr),
			required("boundCtrl", bitAttr),
		},
		Interfaces: exchanging(ir.Patterned, "src", ""),
	})
	ops.addIntrinsic("old src0 src1 src2 fi boundControl", &ir.Def{
		Name:    "rocdl.permlanex16",
		Summary: "Gives each lane the value of a lane in the neighbouring row of 16, which two selectors pick.",
		Format: "attr-dict $old `,` $src0 `,` $src1 `,` $src2 `,` $fi `,` $boundControl" +
			" `:` type($src0) `,` type($src1)",
		Operands: valueDefs{
			one("old", sameAs("src0")), one("src0", anyLLVMValue), one("src1", anyLLVMValue),
			one("src2", sameAs("src1")),
		},
		Results:    valueDefs{one("res", sameAs("src0"))},
		Attrs:      attrs{required("fi", bitAttr), required("boundControl", bitAttr)},
		Interfaces: exchanging(ir.Patterned, "src0", ""),
	})
	return ops
}

// bitAttr is an i1 that is written as a number or a word.
var bitAttr = ir.AttrKind{
	Noun:      "true or false",
	Predicate: isBool,
	Examples:  []string{"false", "true"},
	Spelling: parser.Spelling{
		Starts: (*parser.Reader).AtAttribute,
		Read: func(r *parser.Reader, name string) {
			if r.AtInteger() {
				r.Integer(name)
				return
			}
			r.UntypedAttribute(name)
		},
	},
	Assemble: func(pieces []parser.Piece) ir.Attr { return ir.Bool(pieces[0].Text != "0") },
}
