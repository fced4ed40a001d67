package flat

import (
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// Other projects keep their kernels in ops of their own, such as stream.executable. The functions in
// such a wrapper are lowered as those of a module are.

// unwrap lowers what a wrapper holds, but for the foreign ops that only describe it, as an export does.
func (b *Builder) unwrap(wrapper *ir.Op) {
	functions := len(b.Module.Functions)
	for op := range b.opsIn(wrapper) {
		if b.Module.Partial || !describesWrapper(op) {
			b.member(op)
		}
	}
	if len(b.Module.Functions) > functions && !dialect.InWrapper(wrapper) {
		b.Out.Notef(wrapper.NameSpan(), "only the functions and globals in %s are lowered, not the op itself",
			wrapper.Name())
	}
}

// describesWrapper reports whether op is foreign, and holds neither a function nor an op that touches memory.
func describesWrapper(op *ir.Op) bool {
	if !dialect.IsForeign(op) || dialect.SeemsFunction(op) {
		return false
	}
	for inner := range op.Walk() {
		if inner.Definition().Has(ir.FunctionLike) || len(inner.Interfaces().Effects) > 0 {
			return false
		}
	}
	return true
}
