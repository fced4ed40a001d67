package lint

import (
	"math/big"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var bufferTooLarge = Check{
	Code:     "buffer-too-large",
	Severity: source.Warning,
	Summary:  "An AMDGPU buffer resource covers 4 GiB or more, which its 32-bit size and offsets cannot count.",
	onOp:     checkBufferSize,
}

const resourceBits = 32

func checkBufferSize(p *pass, op *ir.Op) {
	resource := op.Def.BufferResource
	switch {
	case resource == nil:
	case resource.ValidBytes == "":
		checkResource(p, op.Operand(resource.MemRef), "take a smaller view")
	case op.Operand(resource.ValidBytes) == nil:
		checkResource(p, op.Operand(resource.MemRef), "take a smaller view, and cast that with resetOffset")
	default:
		valid := op.Operand(resource.ValidBytes)
		if n, known := p.Of(valid).Floor(); known && n >= 1<<resourceBits {
			p.report(valid.Span(), "%s is %s, but a buffer resource counts bytes in 32 bits",
				valid.Ref(), spellBytes(big.NewInt(n))).
				Note(definition(valid), "the size is defined here")
		}
	}
}

func checkResource(p *pass, use *ir.Use, advice string) {
	m := p.At(use)
	bits, known := packedBits(ir.ElementOf(use.Type))
	if !known || !m.Strided {
		return
	}
	view := m.View
	view.Offset = p.Const(0)
	_, last, _ := p.ends(view)
	least, known := last.Floor()
	if !known {
		return
	}
	elements := new(big.Int).Add(big.NewInt(least), big.NewInt(1))
	allBits := new(big.Int).Mul(elements, big.NewInt(bits))
	bytes := new(big.Int).Div(allBits, big.NewInt(8))
	if bytes.Sign() > 0 && bytes.BitLen() > resourceBits {
		d := p.report(use.Span(),
			"%s spans %s, but a buffer resource counts bytes in 32 bits, so it must be under 4 GiB; %s",
			use.Ref(), spellBytes(bytes), advice)
		d.Note(definition(use), "the memref is defined here")
	}
}
