package lint

import (
	"math/big"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// leastElements returns a count that the product of some sizes is never below.
func leastElements(sizes []form) *big.Int {
	const mostBits = 256 // far past any limit, and cheap whatever the rank
	count := big.NewInt(1)
	for _, size := range sizes {
		least, known := size.Floor()
		if !known || least <= 0 {
			return new(big.Int)
		}
		if count.BitLen() < mostBits {
			count.Mul(count, big.NewInt(least))
		}
	}
	return count
}

// leastBytes is like [leastElements], in bytes as LLVM lays the elements out. One of unknown size counts as a byte.
func leastBytes(sizes []form, element ir.Type) *big.Int {
	count := leastElements(sizes)
	if bytes, known := layout.ElementBytes(element); known && bytes > 0 {
		count.Mul(count, big.NewInt(bytes))
	}
	return count
}

func spellBytes(bytes *big.Int) string {
	n, _ := bytes.Float64()
	return source.Bytes(n)
}
