package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser/source"
)

var subByteVector = Check{
	Code:     "sub-byte-vector",
	Severity: source.Warning,
	Summary:  "A vector of elements narrower than a byte is packed, but the memref that it is moved to or from is not.",
	onOp:     noteSubByteAccesses,
	onScope:  checkSubByteVectors,
}

// subByteAccesses holds the accesses of a scope to elements narrower than a byte.
type subByteAccesses struct {
	packed   []access
	bytewise map[*ir.Value]access // one for each buffer
}

func noteSubByteAccesses(p *pass, op *ir.Op) {
	if from, _ := copied(op); from != nil {
		return // it moves bytes, however they are filled
	}
	for _, a := range p.accesses {
		if width := ir.BitWidth(ir.ElementOf(a.Type)); width == 0 || width >= 8 {
			continue
		}
		if isPacked(a) {
			p.subByte.packed = append(p.subByte.packed, a)
		} else {
			p.subByte.bytewise[p.At(a.Use).Buffer] = a
		}
	}
}

func isPacked(a access) bool {
	if a.Vector == "" {
		return false
	}
	v, ok := a.Op.TypeOf(a.Vector).(*ir.Vector)
	return ok && v.Rank() > 0 && v.Shape[v.Rank()-1] > 1
}

// checkSubByteVectors leaves a buffer alone that only vectors may have filled, as they read back what they wrote.
func checkSubByteVectors(p *pass, _ *ir.Op) {
	for _, a := range p.subByte.packed {
		at, why := p.whyBytewise(a)
		if why == "" {
			continue
		}
		element := ir.ElementOf(a.Type)
		d := p.report(a.Op.TypeSpan(a.Vector),
			"%s has a lane every %s, but without narrow-type emulation %s has one %s in each byte",
			a.Op.TypeOf(a.Vector), source.Count(ir.BitWidth(element), "bit"), a.Ref(), element)
		d.Note(at, why)
	}
}

// whyBytewise says what gives each element of an access's buffer a whole byte, or "" if nothing is certain to.
func (p *pass) whyBytewise(a access) (at source.Span, why string) {
	m := p.At(a.Use)
	other, isMixed := p.subByte.bytewise[m.Buffer]
	switch {
	case isMixed && m.Buffer != nil:
		return other.Span(), "this takes a byte for each element"
	case a.writes:
	case m.Symbol != nil && ir.Is[*ir.Elements](m.Symbol.Attr("initial_value")):
		return m.Symbol.SymbolSpan(), "this constant takes a byte for each element"
	case m.Kind == origin.Argument:
		return m.Maker.Span(), "a caller passes a byte for each element"
	}
	return source.Span{}, ""
}
