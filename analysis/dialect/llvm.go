package dialect

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

func llvmDialect() Dialect {
	return Dialect{
		Name: "llvm",
		Ops:  append(llvmOps(), llvmValueOps()...),
	}
}

func llvmOps() (ops defs) {
	llvmType := kindOf("a type that LLVM has", ir.Any{isLLVMScalar, isLLVMVector})
	ops.add(&ir.Def{
		Name:     "llvm.call_intrinsic",
		Summary:  "Calls one of LLVM's intrinsic functions by its name.",
		Usage:    `"llvm.name"(%arg) (["tag"(%value : type)])? : (type) -> type`,
		Read:     readCallIntrinsic,
		Operands: valueDefs{variadic("args", llvmType), variadic("op_bundle_operands", llvmType)},
		Results:  valueDefs{optional("results", llvmType)},
		Attrs: attrs{
			required("intrin", stringAttr), maybe("op_bundle_sizes", i32ArrayAttr), maybe("op_bundle_tags", arrayAttr),
			maybe("arg_attrs", arrayAttr), maybe("res_attrs", arrayAttr),
		},
		Traits: ir.AttrSizedOperandSegments,
		Build:  func(b *ir.Builder) { buildLists(b, "op_bundle_tags", "arg_attrs", "res_attrs") },
		Verify: verifyCallIntrinsic,
	})
	return ops
}

var (
	isLLVMFloat  = ir.OneOf{ir.BF16, ir.F16, ir.F32, ir.F64, ir.Float("f80"), ir.Float("f128")}
	isLLVMScalar = ir.Any{isLLVMFloat, ir.IsSignless, ir.IsA[ir.DialectType]{}}
	isLLVMVector = ir.All{anyVector.Predicate, ir.Rank(1), ir.Element{Is: isLLVMScalar}}
)

func readCallIntrinsic(r *parser.Reader) {
	r.UntypedAttribute("intrin")
	r.OperandList("(", ")", "args")
	if r.At("[") {
		r.List("[", "]", func() { readOperandBundle(r) })
	}
	r.AttrDict()
	r.Expect(":")
	if r.Peek().Kind == lex.Bang {
		r.FunctionalType("args", "results")
		return
	}
	typesWithAttrs := func(name, list string) {
		r.List("(", ")", func() {
			r.Type(name)
			readEntryAttrs(r, list)
		})
	}
	typesWithAttrs("args", "arg_attrs")
	r.Expect("->")
	if r.At("(") {
		typesWithAttrs("results", "res_attrs")
	} else {
		r.Type("results")
	}
	r.AttrDict() // its place before MLIR 21
}

// readOperandBundle reads "tag"(%a, %b : T, U).
func readOperandBundle(r *parser.Reader) {
	tag := r.Peek()
	r.UntypedAttribute("op_bundle_tags")
	r.Expect("(")
	count := r.Operands("op_bundle_operands")
	if count > 0 {
		r.Expect(":")
		r.Types("op_bundle_operands")
	}
	r.Expect(")")
	r.Add(parser.Integer, "op_bundle_sizes", r.Since(tag), strconv.Itoa(count))
}

func verifyCallIntrinsic(c *ir.Checker, op *ir.Op) {
	if name := op.Keyword("intrin"); !strings.HasPrefix(name, "llvm.") {
		c.Errorf(op.AttrSpan("intrin"), ir.CodeAttribute,
			"the name of an intrinsic starts with 'llvm.', which %s does not", source.Quote(name))
	}
	var tags []ir.Attr
	if list, ok := op.Attr("op_bundle_tags").(*ir.ArrayAttr); ok {
		tags = list.Items
	}
	bundles, bundled := len(op.Ints("op_bundle_sizes")), int64(0)
	for _, size := range op.Ints("op_bundle_sizes") {
		bundled += size
	}
	if got := len(op.Operands("op_bundle_operands")); int64(got) != bundled {
		c.Errorf(op.AttrSpan("op_bundle_sizes"), ir.CodeOperandCount,
			"the bundles take %s, not %d", source.Count(bundled, "operand"), got)
	}
	if len(tags) != bundles || slices.ContainsFunc(tags, func(a ir.Attr) bool { return !ir.Is[ir.StringAttr](a) }) {
		c.Errorf(op.AttrSpan("op_bundle_tags"), ir.CodeAttribute,
			"this call needs %s, one per bundle", source.Count(bundles, "string"))
	}
	if op.Node.Form == parser.Custom {
		checkAttrsBeforeType(c, op)
	}
}

func checkAttrsBeforeType(c *ir.Checker, op *ir.Op) {
	operandsEnd := op.AttrSpan("intrin").End
	for piece, span := range op.Pieces(parser.Type, parser.Dictionary) {
		if piece.Role == parser.Type {
			operandsEnd = -1
		} else if operandsEnd < 0 {
			c.Outdatedf(span, "MLIR 22 writes the attributes of this op before the ':'")
		}
	}
}
