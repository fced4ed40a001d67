package llvm

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// How LLVM IR writes types, constants and names.

var irFloats = map[ir.Float]string{
	"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f80": "x86_fp80", "f128": "fp128",
}

func irType(t flat.Type) string {
	switch t := t.(type) {
	case ir.Float:
		return irFloats[t]
	case flat.Pointer:
		if t.Space == 0 {
			return "ptr"
		}
		return fmt.Sprintf("ptr addrspace(%d)", t.Space)
	case *ir.Vector:
		return fmt.Sprintf("<%s%d x %s>", when(t.IsScalable(), "vscale x "), t.Shape[0], irType(flat.ScalarOf(t)))
	case flat.Array:
		return "[" + strconv.FormatInt(t.Len, 10) + " x " + irType(t.Element) + "]"
	case *flat.Struct:
		return "{ " + list(t.Fields, irType) + " }"
	}
	return t.String()
}

func (p *irPrinter) typed(v *flat.Value) string { return p.spellType(v.Type) + " " + p.value(v) }

// spellType is [irType] for a type that may have an alias.
// It remembers the last struct, as a descriptor is built a field at a time.
func (p *irPrinter) spellType(t flat.Type) string {
	fields, isStruct := t.(*flat.Struct)
	if !isStruct {
		return irType(t)
	}
	if name, ok := p.aliasOf(t); ok {
		return "%" + name
	}
	if fields != p.lastStruct {
		p.lastStruct, p.lastSpelling = fields, irType(t)
	}
	return p.lastSpelling
}

func (p *irPrinter) aggregate(v *flat.Value) string {
	if isAllZero(v) {
		return "zeroinitializer"
	}
	switch members := list(v.Elements, p.typed); v.Type.(type) {
	case *flat.Struct:
		return "{ " + members + " }"
	case flat.Array:
		return "[" + members + "]"
	default:
		return "<" + members + ">"
	}
}

func (p *irPrinter) value(v *flat.Value) string {
	if !v.IsConstant() {
		v = p.resolve(v)
	}
	switch v.Kind {
	case flat.Integer:
		if ir.Is[flat.Pointer](v.Type) && v.Int == 0 {
			return "null"
		}
		if ir.Is[flat.Pointer](v.Type) {
			return fmt.Sprintf("inttoptr (i64 %d to %s)", v.Int, irType(v.Type))
		}
		return integer(v)
	case flat.Real:
		return irFloat(v)
	case flat.Splat:
		if isAllZero(v) {
			return "zeroinitializer"
		}
		return "splat (" + p.typed(v.Elements[0]) + ")"
	case flat.Aggregate:
		return p.aggregate(v)
	case flat.Address:
		return lex.SymbolToken(v.Stem)
	case flat.Poison:
		return "poison"
	}
	return p.valueName(v)
}

// isAllZero reports whether all bits of a constant are 0.
func isAllZero(v *flat.Value) bool {
	switch v.Kind {
	case flat.Splat, flat.Aggregate:
		return !slices.ContainsFunc(v.Elements, func(member *flat.Value) bool { return !isAllZero(member) })
	case flat.Real:
		return v.Bits == 0
	}
	return v.Is(0)
}

func integer(v *flat.Value) string {
	switch {
	case v.Wide != nil:
		return v.Wide.String()
	case v.Type == flat.Type(ir.I1):
		return strconv.FormatBool(v.Int != 0)
	}
	return strconv.FormatInt(v.Int, 10)
}

// hasShortDecimal reports whether x is a decimal of at most 15 digits, which is then its shortest spelling.
func hasShortDecimal(x float64) bool {
	for digits := math.Abs(x); digits < 1e15; digits *= 10 { // each binary place takes a decimal one
		if x == math.Trunc(x) {
			return true
		}
		x *= 2
	}
	return false
}

// irFloat writes a decimal only where it is exact, as LLVM reads no other for the narrower types.
func irFloat(v *flat.Value) string {
	isFinite := !math.IsInf(v.Float, 0) && !math.IsNaN(v.Float)
	if isFinite && v.Type == ir.F64 || hasShortDecimal(v.Float) {
		return decimal(v.Float)
	}
	switch v.Type {
	case ir.F16:
		return fmt.Sprintf("0xH%04X", v.Bits)
	case ir.BF16:
		return fmt.Sprintf("0xR%04X", v.Bits)
	case ir.F32:
		if math.IsNaN(v.Float) { // widened by hand, to keep its payload
			return hexadecimal(v.Bits>>31<<63 | 0x7FF<<52 | v.Bits&(1<<23-1)<<29)
		}
	}
	return hexadecimal(math.Float64bits(v.Float))
}

// hexadecimal is fmt's "0x%016X", at the speed that a model's weights need.
func hexadecimal(bits uint64) string {
	const digits = "0123456789ABCDEF"
	text := [18]byte{'0', 'x'}
	for i := range 16 {
		text[17-i] = digits[bits>>(4*i)&15]
	}
	return string(text[:])
}

// decimal writes a finite number with the point that both forms ask for.
func decimal(x float64) string {
	text, _, _ := strings.Cut(ir.FloatAttr{Value: x, Type: "f64"}.String(), " ")
	return text
}
