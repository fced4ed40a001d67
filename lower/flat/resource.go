package flat

import "memref-lsp/analysis/ir"

// Dense returns a constant whose numbers can be read, or refuses the current op.
func (b *Builder) Dense(constant *ir.Elements) *ir.Elements {
	dense, err := b.Snapshot.Dense(b.Section.Root, constant)
	if err != nil {
		b.Refuse("%v", err)
	}
	return dense
}
