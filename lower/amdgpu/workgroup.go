package amdgpu

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

// checkWorkgroupMemory notes a kernel that asks for more than the chip has.
func (g gpu) checkWorkgroupMemory(b *flat.Builder, kernel *ir.Op) {
	var types []*ir.MemRef
	at := kernel.SymbolSpan()
	if kernel.Has(ir.Attributions) {
		attributions, _ := dialect.Attributions(kernel)
		for i := range attributions {
			types = append(types, attributions[i].Type.(*ir.MemRef))
			at = attributions[0].Span().Union(attributions[i].Span())
		}
	}
	if !b.Module.Partial {
		types = append(types, workgroupBuffersIn(kernel)...)
	}
	if total, arithmetic := totalBytes(types); total.Cmp(big.NewInt(g.LDS)) > 0 {
		b.Out.Notef(at, "this kernel asks for %s = %s bytes of workgroup memory, and %s has %d; "+
			"upstream 22 accepts it, and llc then rejects it", arithmetic, total, g.Name, g.LDS)
	}
}

// workgroupBuffersIn returns the types of those that a function's own ops allocate or name.
func workgroupBuffersIn(function *ir.Op) (types []*ir.MemRef) {
	counted := map[string]bool{}
	for op := range function.Walk() {
		if !op.Is("memref.alloc") && !op.Is("memref.alloca") && !op.Is("memref.get_global") || len(op.Results) != 1 {
			continue
		}
		if name, isGlobal := op.Attr("name").(*ir.SymbolRef); isGlobal && counted[name.String()] {
			continue
		} else if isGlobal {
			counted[name.String()] = true
		}
		if t, ok := op.Result().Type.(*ir.MemRef); ok {
			if where, _ := space(t.Space); where == chip.Workgroup {
				types = append(types, t)
			}
		}
	}
	return types
}

// totalBytes adds up the sizes of buffers, and shows how, as in "2 * 128*80*4 + 16*4".
func totalBytes(types []*ir.MemRef) (*big.Int, string) {
	total, counts := new(big.Int), map[string]int{}
	var products []string
	for _, t := range types {
		length, known := lengthOf(t)
		bytes, sized := layout.ElementBytes(t.Element)
		if !known || !sized {
			continue
		}
		total.Add(total, new(big.Int).Mul(big.NewInt(length), big.NewInt(bytes)))
		factors := []ir.Extent{ir.Static(length)}
		if t.Layout == nil {
			factors = slices.Clone(t.Shape)
		}
		product := strings.ReplaceAll(ir.Join(append(factors, ir.Static(bytes))), ", ", "*")
		counts[product]++
		if counts[product] == 1 {
			products = append(products, product)
		}
	}
	for i, product := range products {
		if counts[product] > 1 {
			products[i] = fmt.Sprintf("%d * %s", counts[product], product)
		}
	}
	return total, strings.Join(products, " + ")
}
