package llvm

import (
	"runtime"
	"slices"

	"memref-lsp/lower/listing"
)

// fewestShared is the fewest functions, or blocks, that are worth a core of their own.
const fewestShared = 256

// sideBySide prints items in order, with a share of them on each core.
func sideBySide[T any](p *irPrinter, items []T, show func(*irPrinter, T)) {
	type share struct {
		lines    listing.Listing
		panicked chan any // so that the caller's recover sees a fault
	}
	size := max(len(items)/runtime.GOMAXPROCS(0)+1, fewestShared)
	first := items[:min(size, len(items))]
	var others []*share
	for part := range slices.Chunk(items[len(first):], size) {
		s, own := &share{panicked: make(chan any, 1)}, *p
		own.out, others = &s.lines, append(others, s)
		go func() {
			defer func() { s.panicked <- recover() }()
			for _, item := range part {
				show(&own, item)
			}
		}()
	}
	for _, item := range first {
		show(p, item)
	}
	for _, s := range others {
		if fault := <-s.panicked; fault != nil {
			panic(fault)
		}
		p.out.Lines = append(p.out.Lines, s.lines.Lines...)
	}
}
