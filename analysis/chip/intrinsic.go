package chip

import (
	"slices"
	"strings"
	"sync"
)

// rareIntrinsics lists those that only some chips have, by the starts of their names. The first that fits counts.
var rareIntrinsics = []struct {
	start string
	chips Set
}{
	{"s.waitcnt", slices.Concat(CDNA, Set{GFX1030}, RDNA3, RDNA4)},
	{"s.wait.asynccnt", Set{GFX1250}},
	{"s.wait.tensorcnt", Set{GFX1250}},
	{"s.wait.expcnt", RDNA4},
	{"s.wait.loadcnt", gfx12},
	{"s.wait.storecnt", gfx12},
	{"s.wait.dscnt", gfx12},
	{"s.barrier.signal", gfx12},
	{"s.barrier.wait", gfx12},
	{"permlanex16", slices.Concat(Set{GFX1030}, RDNA3, gfx12)},
	{"ds.read.tr", Set{GFX950}},
	{"raw.ptr.buffer.load.lds", slices.Concat(CDNA, Set{GFX1030})},
}

var gfx12 = Set{GFX1200, GFX1201, GFX1250}

// MayHaveIntrinsic reports false if it is known that llc cannot select an intrinsic for the chip.
func (c *Chip) MayHaveIntrinsic(name string) bool {
	if chips, isMatrix := matrixIntrinsics()[name]; isMatrix {
		return c.Is(chips...)
	}
	for _, rare := range rareIntrinsics {
		if strings.HasPrefix(name, "llvm.amdgcn."+rare.start) {
			return c.Is(rare.chips...)
		}
	}
	return true
}

var matrixIntrinsics = sync.OnceValue(func() map[string]Set {
	chips := map[string]Set{}
	for _, c := range All {
		for _, m := range c.Matrices() {
			chips[m.Intrinsic()] = append(chips[m.Intrinsic()], c)
		}
	}
	return chips
})
