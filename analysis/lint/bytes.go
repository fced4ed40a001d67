package lint

import (
	"fmt"
	"math/big"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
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

// spellBytes writes a size as "48 bytes" or "390.6 MiB".
func spellBytes(bytes *big.Int) string {
	units := []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	size, _ := bytes.Float64()
	for ; size >= 1024 && len(units) > 1; units = units[1:] {
		size /= 1024
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + " " + units[0]
}
