package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var subByteVector = Check{
	Code:     "sub-byte-vector",
	Severity: source.Warning,
	Summary:  "A vector of elements narrower than a byte is packed, but the memref that it is moved to or from is not.",
	onOp:     checkSubByteVector,
}

func checkSubByteVector(p *pass, op *ir.Op) {
	for _, a := range p.accesses {
		element := ir.ElementOf(a.Type)
		width := ir.BitWidth(element)
		if a.vector == "" || width == 0 || width >= 8 {
			continue
		}
		if v, ok := op.TypeOf(a.vector).(*ir.Vector); ok && v.Rank() > 0 && v.Shape[v.Rank()-1] > 1 {
			p.report(op.TypeSpan(a.vector), "%s has a lane every %s, but without narrow-type emulation %s has one %s in each byte",
				v, source.Count(width, "bit"), a.Ref(), element).Note(definition(a.Use), "the memref is defined here")
		}
	}
}
