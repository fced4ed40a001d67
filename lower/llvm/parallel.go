package llvm

import (
	"runtime"
	"slices"

	"memref-lsp/analysis/parallel"
	"memref-lsp/lower/listing"
)

// fewestShared is the fewest functions, or blocks, that are worth a core of their own.
const fewestShared = 256

// sideBySide prints items in order, with a share of them on each core.
func sideBySide[T any](p *irPrinter, items []T, show func(*irPrinter, T)) {
	size := max(len(items)/runtime.GOMAXPROCS(0)+1, fewestShared)
	shares := slices.Collect(slices.Chunk(items, size))
	later := make([]listing.Listing, len(shares))
	printer := *p
	parallel.Each(len(shares), func(n int) {
		own := printer
		if n > 0 {
			own.out = &later[n]
		}
		for _, item := range shares[n] {
			show(&own, item)
		}
	})
	for _, share := range later {
		p.out.Lines = append(p.out.Lines, share.Lines...)
	}
}
