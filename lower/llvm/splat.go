package llvm

import (
	"math/bits"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// LLVM IR has a splat only for vectors. A large array of equal numbers becomes a
// packed struct of them, one for each bit of its length, which has the array's bytes.

// longestArraySplat is the longest splat that is an array wherever it can be vectors.
const longestArraySplat = 64

func isSplatOfVectors(g *flat.Global) bool {
	width := flat.Width(g.Element)
	isLongSplat := g.Initial != nil && g.Initial.Splat && g.Len > longestArraySplat && g.Len < 1<<32
	fillsItsBytes := width >= 8 && width <= 64 && width&(width-1) == 0
	return isLongSplat && fillsItsBytes && !ir.Is[*ir.Vector](g.Element) && !isZero(g)
}

// splatOfVectors returns the type and the initial value of such a global.
func (p *irPrinter) splatOfVectors(g *flat.Global) string {
	var runs []*flat.Value
	for attr := range g.Initial.Values {
		element := []*flat.Value{flat.Scalar(g.Element, attr)}
		for rest := uint64(g.Len); rest > 0; {
			lanes := uint64(1) << (bits.Len64(rest) - 1)
			t := ir.NewVector([]int64{int64(lanes)}, nil, g.Element.(ir.Type))
			runs = append(runs, &flat.Value{Kind: flat.Splat, Type: t, Elements: element})
			rest -= lanes
		}
	}
	return "<{ " + list(flat.TypesOf(runs), irType) + " }> <{ " + list(runs, p.typed) + " }>"
}
