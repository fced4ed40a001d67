package upstream

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var bufferization = slices.Concat(
	named("convert-elementwise-to-linalg", "convert-tensor-to-linalg"),
	with("one-shot-bufferize",
		"bufferize-function-boundaries", "function-boundary-type-conversion=identity-layout-map",
		"allow-return-allocs-from-loops"),
	named("canonicalize", "convert-bufferization-to-memref"),
)

// bufferized returns the input, with memrefs in place of any tensors.
func (r *run) bufferized() (string, error) {
	at := r.firstTensor()
	if at.Len() == 0 {
		return r.input.String(), nil
	}
	r.Out.Notef(at, "the tensors are bufferized first: one-shot-bufferize gives functions memrefs without a layout, "+
		"and nothing frees what it allocates")
	return r.apply(r.input.String(), bufferization)
}

// firstTensor returns the name of the first op in the input that has a tensor, or an empty span.
func (r *run) firstTensor() source.Span {
	for op := range r.Section.Root.Walk() {
		if hasTensor(op) && !r.edits.isBlanked(op.NameSpan()) {
			return op.NameSpan()
		}
	}
	return source.Span{}
}

func hasTensor(op *ir.Op) bool {
	types := slices.Concat(ir.UseTypes(op.Uses), ir.ValueTypes(op.Results))
	if signature, ok := op.Attr("function_type").(ir.TypeAttr); ok {
		if function, ok := signature.Type.(*ir.Function); ok {
			types = slices.Concat(function.Inputs, function.Results)
		}
	}
	return slices.ContainsFunc(types, func(t ir.Type) bool { return ir.Is[*ir.Tensor](t) })
}
