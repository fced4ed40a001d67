package dialect

import (
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// The ops of the LLVM dialect with which programs make a pointer or a descriptor for their memref code.

func llvmValueOps() (ops defs) {
	llvmType := kindOf("a type that LLVM has", ir.Any{isLLVMScalar, isLLVMVector})
	integers := kindOf("an integer or a vector of them", ir.Any{ir.IsSignless, isLLVMVector})
	pointers := kindOf("a pointer or a vector of them", ir.Any{ir.IsA[ir.DialectType]{}, isLLVMVector})
	aggregate := kindOf("an !llvm.struct or an !llvm.array", ir.IsA[ir.DialectType]{})
	ops.addFamily("llvm", ir.Def{
		Format:  "attr-dict `:` type($res)",
		Results: valueDefs{one("res", llvmType)},
		Traits:  ir.Pure,
	}, summaries{
		"mlir.undef":  "Makes a value whose bits may be anything.",
		"mlir.poison": "Makes a value that the program must never depend on.",
		"mlir.zero":   "Makes a value whose bits are all 0, such as the null pointer.",
	})
	ops.add(&ir.Def{
		Name:    "llvm.mlir.constant",
		Summary: "Makes a value of one of LLVM's types from an attribute.",
		Format:  "`(` $value `)` attr-dict `:` type($res)",
		Results: valueDefs{one("res", llvmType)},
		Attrs:   attrs{required("value", anyAttr)},
		Traits:  ir.Pure,
	}, &ir.Def{
		Name:     "llvm.inttoptr",
		Summary:  "Takes an integer as an address.",
		Usage:    "%address : i64 to !llvm.ptr",
		Read:     readIntToPtr,
		Operands: valueDefs{one("arg", integers)},
		Results:  valueDefs{one("res", pointers)},
		Attrs:    attrs{maybe("dereferenceable", anyAttr)},
		Traits:   ir.Pure,
	}, &ir.Def{
		Name:     "llvm.ptrtoint",
		Summary:  "Gives the address in a pointer as an integer.",
		Format:   "$arg attr-dict `:` type($arg) `to` type($res)",
		Operands: valueDefs{one("arg", pointers)},
		Results:  valueDefs{one("res", integers)},
		Traits:   ir.Pure,
	}, &ir.Def{
		Name:     "llvm.extractvalue",
		Summary:  "Reads a member of a struct or an array.",
		Format:   "$container `` $position attr-dict `:` type($container)",
		Operands: valueDefs{one("container", aggregate)},
		Results:  valueDefs{one("res", derived(anyType, memberAt{}))},
		Attrs:    attrs{required("position", i64ArrayAttr)},
		Traits:   ir.Pure,
		Build:    requireMember,
	}, &ir.Def{
		Name:     "llvm.insertvalue",
		Summary:  "Gives a struct or an array with one member replaced.",
		Format:   "$value `,` $container `` $position attr-dict `:` type($container)",
		Operands: valueDefs{one("container", aggregate), one("value", derived(anyType, memberAt{}))},
		Results:  valueDefs{one("res", sameAs("container"))},
		Attrs:    attrs{required("position", i64ArrayAttr)},
		Traits:   ir.Pure,
		Build:    requireMember,
	})
	return ops
}

func readIntToPtr(r *parser.Reader) {
	r.Operand("arg")
	if r.Accept("dereferenceable") {
		r.Angled("dereferenceable", "#llvm.dereferenceable")
	}
	r.AttrDict()
	r.Expect(":")
	r.Type("arg")
	r.Expect("to")
	r.Type("res")
}

// memberAt is the type of the member that an op's position names in its container.
type memberAt struct{}

func (memberAt) String() string { return "type($container[$position])" }

// Derive implements [ir.Derivation].
func (memberAt) Derive(op *ir.Op, _ int) ir.Type {
	t := op.TypeOf("container")
	for _, index := range op.Ints("position") {
		aggregate, ok := LLVMAggregateOf(t)
		if !ok || index < 0 || index >= aggregate.Len {
			return nil
		}
		t = aggregate.Member(op, index)
	}
	return t
}

// requireMember makes the op opaque where the member's type is not known, as in a struct that is only named.
func requireMember(b *ir.Builder) {
	if (memberAt{}).Derive(b.Op, 0) == nil {
		b.GiveUp()
	}
}

// LLVMAggregate is an !llvm.struct or an !llvm.array.
type LLVMAggregate struct {
	Len             int64
	IsArray, Packed bool

	members []ir.Param // an array has one
}

// LLVMAggregateOf reads a type, and reports whether it is such a one with its members written out.
func LLVMAggregateOf(t ir.Type) (LLVMAggregate, bool) {
	switch term, _ := t.(ir.DialectType); term.Name {
	case "!llvm.array":
		count, element, _ := strings.Cut(term.Body, "x")
		n, err := strconv.ParseInt(strings.TrimSpace(count), 10, 64)
		return LLVMAggregate{Len: n, IsArray: true, members: []ir.Param{ir.Param(element)}}, err == nil
	case "!llvm.struct":
		return structOf(term.Body)
	}
	return LLVMAggregate{}, false
}

// structOf reads ("name",)? packed? (members).
func structOf(body string) (LLVMAggregate, bool) {
	lexer := lex.Lexer{Src: body}
	var s LLVMAggregate
	for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
		switch token.Text {
		case "packed":
			s.Packed = true
		case "(":
			s.members = ir.Param("[" + strings.TrimSuffix(body[lexer.Pos:], ")") + "]").Items()
			s.Len = int64(len(s.members))
			return s, true
		}
	}
	return s, false
}

// Member returns the type of a member, or nil. op is where the aggregate's type is used.
func (a LLVMAggregate) Member(op *ir.Op, index int64) ir.Type {
	if a.IsArray {
		index = 0
	}
	text := strings.TrimSpace(string(a.members[index]))
	word, _, _ := strings.Cut(text, "<")
	if word == "ptr" || word == "struct" || word == "array" { // inside an LLVM type, these need no prefix
		text = "!llvm." + text
	}
	return op.WrittenType(text)
}
