package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// The memref ops for buffers that live as long as the program.

func memrefGlobalOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "memref.global",
		Summary: "Defines a buffer that lives as long as the program, or declares one if it has no value.",
		Usage:   `("private")? (constant)? @name : type (= dense<...>)?`,
		Read:    readGlobal,
		Attrs: attrs{
			required("sym_name", symbolNameAttr), maybe("sym_visibility", stringAttr), required("type", typeAttr),
			maybe("initial_value", initializerAttr), maybe("constant", unitAttr), maybe("alignment", alignmentAttr),
		},
		Traits: ir.Symbol | ir.GlobalLike,
		Build: func(b *ir.Builder) {
			if t := b.Types("type")[0]; t != nil {
				b.SetAttr("type", ir.TypeAttr{Type: t})
			}
		},
		Verify: verifyGlobal,
	}, &ir.Def{
		Name:       "memref.get_global",
		Summary:    "Gives the buffer of a memref.global.",
		Format:     "$name `:` type($result) attr-dict",
		Results:    valueDefs{one("result", staticMemRef)},
		Attrs:      attrs{required("name", flatRefAttr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{GetsGlobal: "name"},
		Verify:     verifyGetGlobal,
	})
	return ops
}

// GlobalType returns the type of a memref.global.
func GlobalType(global *ir.Op) ir.Type { return global.Attr("type").(ir.TypeAttr).Type }

var initializerAttr = ir.AttrKind{
	Noun:      "'uninitialized' or a constant such as dense<0>",
	Predicate: ir.Any{unitAttr.Predicate, ir.IsA[*ir.Elements]{}, ir.IsA[ir.DialectAttr]{}},
	Assemble:  unitAttr.Assemble,
}

func verifyGetGlobal(c *ir.Checker, op *ir.Op) {
	global := referenced(c, op, "name", "memref.global")
	if global == nil {
		return
	}
	if want, got := GlobalType(global), op.Result().Type; !ir.MayEqual(want, got) {
		d := c.Errorf(op.TypeSpan("result"), CodeViewType, "%s has type %s, not %s", op.Attr("name"), want, got)
		offerType(d, op, want).Note(global.SymbolSpan(), "defined here")
	}
}

func readGlobal(r *parser.Reader) {
	if r.Peek().Kind == lex.String {
		r.UntypedAttribute("sym_visibility")
	}
	r.Flag("constant", "constant")
	r.Definition("sym_name")
	r.Expect(":")
	r.Type("type")
	if r.Accept("=") && !r.Flag("initial_value", "uninitialized") {
		r.ElementsOfLastType("initial_value")
	}
	if r.Accept("alignment") { // after MLIR 22
		r.Expect("=")
		r.Integer("alignment")
	}
	r.AttrDict()
}

func verifyGlobal(c *ir.Checker, op *ir.Op) {
	checkVisibility(c, op)
	t := GlobalType(op)
	if !staticMemRef.Allows(t) {
		c.Errorf(op.SymbolSpan(), ir.CodeType, "a global is a memref of static shape, not %s", t)
		return
	}
	if value, ok := op.Attr("initial_value").(*ir.Elements); ok {
		shape, _ := ir.ShapeOf(value.Type)
		if !slices.Equal(shape, t.(*ir.MemRef).Shape) || !ir.MayEqual(ir.ElementOf(value.Type), ir.ElementOf(t)) {
			c.Errorf(op.AttrSpan("initial_value"), ir.CodeType, "a constant of type %s cannot fill %s", value.Type, t)
		}
	}
}
