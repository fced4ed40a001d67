// Package chip holds what differs among the AMD GPUs, as LLVM 22 treats them.
package chip

import (
	"slices"
	"strings"
)

// Address spaces.
const (
	Flat       = 0
	Global     = 1
	Workgroup  = 3
	Constant   = 4
	Private    = 5
	FatBuffer  = 7 // a resource and an offset
	Resource   = 8
	Structured = 9 // a resource, an index and an offset
)

// Chip is one GPU.
type Chip struct {
	Name       string
	Generation int   // 9 to 12
	Wave       int   // the lanes of a wave, where nothing asks for the other size
	LDS        int64 // the bytes of workgroup memory that a kernel may have
}

// The chips.
var (
	GFX908  = &Chip{"gfx908", 9, 64, 65536}
	GFX90A  = &Chip{"gfx90a", 9, 64, 65536}
	GFX942  = &Chip{"gfx942", 9, 64, 65536}
	GFX950  = &Chip{"gfx950", 9, 64, 163840}
	GFX1030 = &Chip{"gfx1030", 10, 32, 65536}
	GFX1100 = &Chip{"gfx1100", 11, 32, 65536}
	GFX1101 = &Chip{"gfx1101", 11, 32, 65536}
	GFX1151 = &Chip{"gfx1151", 11, 32, 65536}
	GFX1200 = &Chip{"gfx1200", 12, 32, 65536}
	GFX1201 = &Chip{"gfx1201", 12, 32, 65536}
	GFX1250 = &Chip{"gfx1250", 12, 32, 327680}

	All = Set{GFX908, GFX90A, GFX942, GFX950, GFX1030, GFX1100, GFX1101, GFX1151, GFX1200, GFX1201, GFX1250}
)

// Set is some chips, oldest first.
type Set []*Chip

// The chips that share their instructions.
var (
	CDNA  = Set{GFX908, GFX90A, GFX942, GFX950}
	RDNA3 = Set{GFX1100, GFX1101, GFX1151}
	RDNA4 = Set{GFX1200, GFX1201}
)

// Where returns the chips that meet a condition.
func Where(holds func(*Chip) bool) (chips Set) {
	for _, c := range All {
		if holds(c) {
			chips = append(chips, c)
		}
	}
	return chips
}

// String lists the names, as in "gfx90a, gfx942 and gfx950".
func (s Set) String() string {
	var text strings.Builder
	for i, c := range s {
		switch {
		case i == 0:
		case i == len(s)-1:
			text.WriteString(" and ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(c.Name)
	}
	return text.String()
}

// MaxThreads is the most that a workgroup has on any of the chips.
const MaxThreads = 1024

// Named returns a chip, or nil.
func Named(name string) *Chip {
	if i := slices.IndexFunc(All, func(c *Chip) bool { return c.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// Is reports whether the chip is one of those given.
func (c *Chip) Is(chips ...*Chip) bool { return slices.Contains(chips, c) }
