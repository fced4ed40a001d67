package llvm

import (
	"fmt"
	"math"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// How the LLVM dialect writes types and constants. A constant there is an op.

func mlirType(t flat.Type) string {
	if ir.Is[ir.Type](t) {
		return t.String()
	}
	return "!llvm." + strings.ReplaceAll(t.String(), "ptr<0>", "ptr")
}

func mlirTypes(values []*flat.Value) string { return list(flat.TypesOf(values), mlirType) }

// typeOf spells the type of a value, by its alias if it has one.
func (p *dialectPrinter) typeOf(v *flat.Value) string {
	if name, ok := p.aliasOf(v.Type); ok {
		return "!" + name
	}
	return mlirType(v.Type)
}

func (p *dialectPrinter) value(v *flat.Value) string {
	v = p.resolve(v)
	if !v.IsConstant() {
		return p.valueName(v)
	}
	switch t := p.typeOf(v); {
	case v.Kind == flat.Poison:
		return p.constant("poison", "llvm.mlir.poison : "+t)
	case isAllZero(v) && !ir.Is[ir.Type](v.Type):
		return p.constant("zero", "llvm.mlir.zero : "+t)
	case v.Kind == flat.Address:
		return p.constant("address", "llvm.mlir.addressof "+lex.SymbolToken(v.Stem)+" : "+t)
	case ir.Is[flat.Pointer](v.Type):
		return p.constant("pointer", "llvm.inttoptr "+p.value(flat.Int(ir.I64, v.Int))+" : i64 to "+t)
	case v.Kind == flat.Integer:
		text := integer(v)
		return p.constant("c"+text, "llvm.mlir.constant("+text+when(t != "i1", " : "+t)+") : "+t)
	case v.Kind == flat.Real:
		return p.constant("cst", "llvm.mlir.constant("+number(v)+" : "+t+") : "+t)
	case v.Kind == flat.Splat:
		return p.constant("cst", "llvm.mlir.constant(dense<"+number(v.Elements[0])+"> : "+t+") : "+t)
	case ir.Is[*ir.Vector](v.Type):
		return p.constant("cst", "llvm.mlir.constant(dense<["+list(v.Elements, number)+"]> : "+t+") : "+t)
	}
	whole := p.value(flat.Undefined(v.Type))
	for i, member := range v.Elements {
		if member.Kind != flat.Poison {
			insert := fmt.Sprintf("llvm.insertvalue %s, %s[%d] : %s", p.value(member), whole, i, p.typeOf(v))
			whole = p.constant("partial", insert)
		}
	}
	return whole
}

// constant returns the name of an op's result, and prints the op if the block does not have it yet.
func (p *dialectPrinter) constant(name, op string) string {
	if p.constants[op] == "" {
		p.constants[op] = p.fresh("%" + name)
		p.line(p.from, "  ", p.constants[op], " = ", op)
	}
	return p.constants[op]
}

func number(v *flat.Value) string {
	switch {
	case v.Kind == flat.Poison:
		return when(ir.Is[ir.Float](v.Type), "0.") + "0"
	case v.Kind == flat.Integer:
		return integer(v)
	case math.IsInf(v.Float, 0) || math.IsNaN(v.Float):
		return fmt.Sprintf("0x%X", v.Bits)
	}
	return decimal(v.Float)
}

// initialValue prints that of a global between two texts.
func (p *dialectPrinter) initialValue(g *flat.Global, before, after string) {
	element := scalarOf(g).String()
	spell := func(numbers []*flat.Value) string { return number(numbers[0]) }
	if ir.Is[*flat.Struct](g.Element) {
		element = "complex<" + element + ">"
		spell = func(numbers []*flat.Value) string { return "(" + list(numbers, number) + ")" }
	}
	after = fmt.Sprintf("> : tensor<%dx%s>%s", g.Len, element, after)
	if !g.Initial.Splat {
		p.listElements(g, before+"dense<[", "]"+after, spell)
		return
	}
	for numbers := range elementsOf(g) {
		p.line(g.Source, before, "dense<", spell(numbers), after)
	}
}
