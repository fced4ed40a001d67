package llvm

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

func init() { register(map[string]flat.Rule{"memref.copy": lowerCopy}) }

func lowerCopy(b *flat.Builder, op *ir.Op) {
	source, target := op.Operand("source"), op.Operand("target")
	if IsDense(source.Type) && IsDense(target.Type) {
		from, to := b.MemRefAt(source), b.MemRefAt(target)
		memcpy(b, b.Start(to), b.Start(from), bytesOf(b, from))
		return
	}
	if ir.Is[*ir.MemRef](source.Type) && ir.Is[*ir.MemRef](target.Type) && !runtimeCanCopy(b, op) {
		b.Notef("this is a loop, as memrefCopy reads only descriptors with 64-bit indices in address space 0; " +
			"upstream 22 calls it regardless")
		flat.CopyByElement(b, op)
		return
	}
	which, why := source, "is not known to be contiguous"
	if IsDense(source.Type) {
		which = target
	}
	if ir.Is[*ir.UnrankedMemRef](which.Type) {
		why = "is unranked"
	}
	b.Notef("%s %s, so this calls memrefCopy in place of memcpy; link mlir_c_runner_utils for it", which.Ref(), why)
	keepingStack(b, func() {
		args := []*flat.Value{b.BytesOf(b.TypeOf(ir.ElementOf(source.Type)))}
		for _, use := range []*ir.Use{source, target} {
			args = append(args, spill(b, b.Pack(ir.NewUnrankedMemRef(ir.I8, nil), unranked(b, use))))
		}
		b.Call("memrefCopy", args)
	})
}

func runtimeCanCopy(b *flat.Builder, op *ir.Op) bool {
	hasSpace := func(use ir.Use) bool { return ir.SpaceOf(use.Type) != nil }
	return b.Target.IndexWidth == 64 && !slices.ContainsFunc(op.Uses, hasSpace)
}

// IsDense is upstream's test for one run of memory, in which only leading sizes of 1 may have any stride.
func IsDense(t ir.Type) bool {
	memref, ranked := t.(*ir.MemRef)
	if !ranked || memref.IsIdentity() {
		return ranked
	}
	view, strided := layout.Of(memref)
	if !strided || ir.CountDynamic(view.Sizes) > 0 || slices.Contains(view.Sizes, ir.Static(0)) {
		return false
	}
	leading := 0
	for leading < memref.Rank() && view.Sizes[leading].Is(1) {
		leading++
	}
	return slices.Equal(view.Strides[leading:], layout.RowMajor(layout.Extents, view.Sizes[leading:]).Strides)
}
