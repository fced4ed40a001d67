package resolve

import (
	"math/big"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// maxDigits bounds the quadratic cost of reading a decimal integer.
const maxDigits = 10_000

// number reads a literal as a value of type t, or of i64 or f64 if t is nil.
func (x *reading) number(text string, t ir.Type, at int) ir.Attr {
	isFloat := strings.Contains(text, ".")
	if t == nil && isFloat {
		t = ir.F64
	} else if t == nil {
		t = ir.I64
	}
	switch float, wantsFloat := t.(ir.Float); {
	case text == "true" || text == "false":
		if ir.BitWidth(t) == 1 {
			return ir.Bool(text == "true")
		}
	case wantsFloat && isFloat:
		value, _ := strconv.ParseFloat(text, 64) // too large is infinity, as in MLIR
		return ir.FloatAttr{Value: value, Type: float}
	case wantsFloat:
		return x.floatBits(text, float, at)
	case ir.Is[ir.DialectType](t):
		return ir.Opaque(text + " : " + t.String())
	case !isFloat && (t == ir.Index || ir.Is[ir.Int](t)):
		return x.integer(text, t, at)
	}
	x.failf(at, CodeLiteral, "%s is not a value of type %s", source.Quote(text), t)
	return nil
}

func (x *reading) floatBits(text string, t ir.Float, at int) ir.Attr {
	if !strings.HasPrefix(text, "0x") {
		if !x.failed {
			x.failf(at, CodeLiteral, "a value of type %s needs a decimal point, or its bits in hexadecimal", t)
			if end := at + len(text); base(text) == 10 && strings.HasPrefix(x.text[at:], text) {
				x.fault.Fix("Write "+text+".0", source.Span{Start: end, End: end}, ".0")
			}
		}
		return nil
	}
	bits, _ := new(big.Int).SetString(text, 0)
	if bits.BitLen() > t.Width() {
		x.failf(at, CodeLiteral, "%s has more than the %d bits of %s", source.Quote(text), t.Width(), t)
		return nil
	}
	return floatFromBits(bits, t)
}

func floatFromBits(bits *big.Int, t ir.Float) ir.FloatAttr {
	attr := ir.FloatAttr{Hex: bits, Type: t}
	if t.Width() <= 64 {
		attr.Value = t.Decode(bits.Uint64())
	}
	return attr
}

func (x *reading) integer(text string, t ir.Type, at int) ir.Attr {
	kind, ok := t.(ir.Int)
	if !ok {
		kind = ir.Int{Width: 64, Sign: ir.Signed}
	}
	if len(text) > maxDigits {
		x.failf(at, parser.CodeLimit, "this integer has more than %d digits, which is the limit", maxDigits)
		return nil
	}
	n, _ := new(big.Int).SetString(text, base(text))
	bits := n.BitLen()
	if n.Sign() < 0 {
		bits = new(big.Int).Not(n).BitLen() + 1
	} else if kind.Sign == ir.Signed && bits > 0 {
		bits++
	}
	if bits > kind.Width || n.Sign() < 0 && kind.Sign == ir.Unsigned {
		x.failf(at, CodeLiteral, "%s does not fit in %s", source.Quote(text), t)
		return nil
	}
	return intFromBits(n, kind, t)
}

// intFromBits wraps n, which fits in the width, into the range that [ir.IntAttr] promises.
func intFromBits(n *big.Int, kind ir.Int, t ir.Type) ir.IntAttr {
	switch {
	case kind.Width == 1:
		n.Abs(n)
	case kind.Sign != ir.Unsigned && n.Sign() > 0 && n.BitLen() == kind.Width:
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(kind.Width)))
	}
	if !n.IsInt64() {
		return ir.IntAttr{Value: n.Int64(), Wide: n, Type: t}
	}
	return ir.IntAttr{Value: n.Int64(), Type: t}
}

// base returns the argument with which strconv and big read a literal.
func base(text string) int {
	if strings.Contains(text, "x") {
		return 0
	}
	return 10
}
