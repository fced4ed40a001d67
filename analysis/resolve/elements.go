package resolve

import (
	"encoding/hex"
	"math/big"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// typeFirst matches a constant as MLIR after 22 can write it: dense<tensor<2xi8> : [1, 2]>.
var typeFirst = lazyregexp.New(`^<\s*(?:tensor|vector)<`)

func (x *reading) elements(e *grammar.Elements, t ir.Type, at int) ir.Attr {
	shape, ranked := ir.ShapeOf(t)
	switch {
	case t == nil && typeFirst.MatchString(e.Body):
		return ir.Opaque(e.Kind + e.Body)
	case t == nil:
		x.failf(at, CodeLiteral, "%s<...> needs its type, as in ': tensor<4xf32>'", e.Kind)
		return nil
	case ir.Is[ir.DialectType](t):
		return &ir.Elements{Kind: e.Kind, Body: e.Body[1 : len(e.Body)-1], Type: t}
	case !ranked || ir.CountDynamic(shape) > 0:
		x.failf(at, CodeLiteral, "%s<...> needs a type with a static shape, not %s", e.Kind, t)
		return nil
	}
	attr := &ir.Elements{Kind: e.Kind, Body: e.Body[1 : len(e.Body)-1], Type: t}
	d := dense{attr: attr, shape: shape, scalar: ir.ElementOf(t), parts: 1}
	if c, ok := d.scalar.(ir.Complex); ok {
		d.scalar, d.parts = c.Element, 2
	}
	if e.Kind != "dense" || d.bits() == 0 {
		return attr
	}
	if digits, ok := strings.CutPrefix(strings.TrimSpace(attr.Body), `"0x`); ok {
		d.hexadecimal(x, strings.TrimSuffix(digits, `"`), at)
		return attr
	}
	start := at + strings.IndexByte(x.text[at:], '<') + 1
	body := lex.Lexer{Src: x.text[:start+len(attr.Body)], Pos: start}
	attr.Splat = !strings.Contains(attr.Body, "[") && attr.Body != ""
	d.literal(x, body, func(ir.Attr) bool { return true })
	attr.Values = func(yield func(ir.Attr) bool) {
		d.literal(&reading{meaning: &meaning{key: key{text: body.Src}}}, body, yield)
	}
	return attr
}

// dense reads the body of dense<...>, which may be too large for a syntax tree.
type dense struct {
	attr   *ir.Elements
	shape  []ir.Extent
	scalar ir.Type
	parts  int // numbers per element
}

func (d dense) bits() int {
	if d.scalar == ir.Index {
		return 64
	}
	return ir.BitWidth(d.scalar)
}

func (d dense) count() ir.Extent {
	count := ir.Static(1)
	for _, size := range d.shape {
		count, _ = count.Mul(size)
	}
	return count
}

func (d dense) hexadecimal(x *reading, digits string, at int) {
	size := (d.bits() + 7) / 8
	count, _ := d.count().Static()
	bytes := int64(len(digits) / 2)
	packed := d.bits() == 1 && bytes != count && (bytes == (count+7)/8 || bytes == 1)
	d.attr.Splat = bytes == int64(size*d.parts) && (!packed || count > 8)
	switch {
	case len(digits)%2 != 0 || strings.Trim(digits, "0123456789abcdefABCDEF") != "":
		x.failf(at, CodeLiteral, "after \"0x\" come pairs of hexadecimal digits")
	case !d.attr.Splat && !packed && bytes != count*int64(size*d.parts):
		x.failf(at, CodeLiteral, "%s takes %d × %d bytes, but the string has %d",
			d.attr.Type, count, size*d.parts, bytes)
	case packed && !d.attr.Splat:
		d.attr.Values = func(yield func(ir.Attr) bool) {
			data, _ := hex.DecodeString(digits)
			for i := int64(0); i < count && yield(ir.Bool(data[i/8]>>(i%8)&1 == 1)); {
				i++
			}
		}
	default:
		d.attr.Values = func(yield func(ir.Attr) bool) {
			for rest := digits; rest != "" && yield(d.fromHex(rest[:2*size])); {
				rest = rest[2*size:]
			}
		}
	}
}

func (d dense) fromHex(digits string) ir.Attr {
	data, _ := hex.DecodeString(digits)
	slices.Reverse(data)
	data[0] &= 0xFF >> (8*len(data) - d.bits())
	bits := new(big.Int).SetBytes(data)
	if t, ok := d.scalar.(ir.Float); ok {
		return floatFromBits(bits, t)
	}
	kind, _ := d.scalar.(ir.Int)
	return intFromBits(bits, ir.Int{Width: d.bits(), Sign: kind.Sign}, d.scalar)
}

// literal checks nested lists against the shape, and yields their numbers.
func (d dense) literal(x *reading, body lex.Lexer, yield func(ir.Attr) bool) {
	l := literal{dense: d, reading: x, lexer: body, yield: yield}
	l.advance()
	switch {
	case l.token.Kind == lex.EOF && d.count().Is(0):
	case l.token.Text == "[":
		l.list(d.shape)
	default:
		l.element()
	}
	if l.token.Kind != lex.EOF {
		l.expect(">")
	}
}

type literal struct {
	dense
	*reading
	lexer lex.Lexer
	token lex.Token
	yield func(ir.Attr) bool
}

func (l *literal) list(shape []ir.Extent) {
	open := l.token
	if (open.Text == "[") != (len(shape) > 0) {
		l.failf(open.Start, CodeLiteral, "the lists must nest as deep as the rank of %s", l.attr.Type)
	}
	if len(shape) == 0 {
		l.element()
		return
	}
	count := int64(0)
	for l.advance(); !l.failed && l.token.Text != "]"; count++ {
		if count > 0 {
			l.expect(",")
		}
		l.list(shape[1:])
	}
	l.advance()
	if !shape[0].Is(count) {
		l.failf(open.Start, CodeLiteral, "this list has %s where %s has %s",
			source.Count(count, "entry"), l.attr.Type, shape[0])
	}
}

func (l *literal) element() {
	if l.parts == 1 {
		l.value()
		return
	}
	l.expect("(")
	l.value()
	l.expect(",")
	l.value()
	l.expect(")")
}

func (l *literal) value() {
	at, sign := l.token.Start, ""
	if l.token.Text == "-" {
		sign = "-"
		l.advance()
	}
	if text := l.token.Text; l.token.Kind != lex.Int && l.token.Kind != lex.Float && text != "true" && text != "false" {
		l.failf(at, CodeLiteral, "expected a number, found %s", l.token.Describe())
	} else if value := l.number(sign+text, l.scalar, at); !l.failed && !l.yield(value) {
		l.failed = true
	}
	l.advance()
}

func (l *literal) expect(text string) {
	if l.token.Text != text {
		l.failf(l.token.Start, CodeLiteral, "expected '%s', found %s", text, l.token.Describe())
	}
	l.advance()
}

func (l *literal) advance() { l.token = l.lexer.Next() }
