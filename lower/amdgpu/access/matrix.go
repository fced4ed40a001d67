package access

import (
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The matrix instructions, and the loads that feed them.

func isMatrixCall(instr *flat.Instr) bool {
	return instr.Source.Interfaces().Matrix != nil && instr.Uniformity == flat.PerLane
}

// matrix prints an mfma or a wmma with the operands that are registers, by the source's names.
func (p *printer) matrix() {
	op := p.instr.Source
	mnemonic := p.Mnemonic(chip.MatrixOf(op))
	if strings.Contains(p.instr.Text, ".scale16.") {
		mnemonic = strings.Replace(mnemonic, "_scale_", "_scale16_", 1)
	}
	operands := []string{op.Result().Ref()}
	for i := range op.Uses {
		operands = append(operands, op.Uses[i].Ref())
	}
	if op.Interfaces().Matrix.Family == ir.SparseMFMA {
		const sum = 3
		p.commentf("%s comes back in the registers of %s", operands[0], operands[sum])
		operands = slices.Delete(operands, sum, sum+1)
	}
	p.instruction(mnemonic, operands)
}

// transposedRead prints a call of an intrinsic such as ds.read.tr16.b64.
func (p *printer) transposedRead(name string) {
	parts := strings.Split(name, ".")
	if len(parts) < 4 || p.instr.Result() == nil {
		p.unselected()
		return
	}
	elementBits, width := strings.TrimPrefix(parts[2], "tr"), parts[3]
	vaddr, _, immediate := p.registersFor(addressOf(p.instr.Args[0]))
	p.instruction("ds_read_"+width+"_tr_b"+elementBits, []string{p.result(), vaddr}, offsetField(immediate))
}
