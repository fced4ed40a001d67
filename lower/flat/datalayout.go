package flat

import (
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// DataLayout is what LLVM's string of that name says about sizes. All alignments are in bytes.
type DataLayout struct {
	ProgramSpace int // the address space of functions

	pointers              map[int]extent // by address space
	ints, floats, vectors map[int]int64  // alignments, by width in bits
	aggregates            int64
}

// extent is the bytes from one value of a type to the next, and the alignment of each.
type extent struct{ size, align int64 }

// ParseDataLayout reads a string such as "e-p:32:32-i64:64". It skips what says nothing about sizes.
func ParseDataLayout(text string) *DataLayout {
	d := &DataLayout{ // LLVM's defaults
		pointers: map[int]extent{0: {8, 8}},
		ints:     map[int]int64{1: 1, 8: 1, 16: 2, 32: 4, 64: 4},
		floats:   map[int]int64{},
		vectors:  map[int]int64{},
	}
	for entry := range strings.SplitSeq(text, "-") {
		if entry != "" {
			d.add(entry[0], strings.Split(entry[1:], ":"))
		}
	}
	return d
}

func (d *DataLayout) add(kind byte, fields []string) {
	key, _ := strconv.Atoi(fields[0])
	bytes := func(field int) int64 {
		if field >= len(fields) {
			return 1
		}
		n, _ := strconv.ParseUint(fields[field], 10, 24)
		return max(int64(n+7)/8, 1)
	}
	switch kind {
	case 'p':
		d.pointers[key] = extent{roundUp(bytes(1), bytes(2)), bytes(2)}
	case 'i':
		d.ints[key] = bytes(1)
	case 'f':
		d.floats[key] = bytes(1)
	case 'v':
		d.vectors[key] = bytes(1)
	case 'a':
		d.aggregates = bytes(1)
	case 'P':
		d.ProgramSpace = key
	}
}

// SizeOf returns the bytes from one value of a type to the next in memory.
func (b *Builder) SizeOf(t Type) int64 {
	if isScalable(t) {
		b.Refuse("the size of %s is known only at run time", t)
	}
	return b.extentOf(t).size
}

// BytesOf is [Builder.SizeOf] as an index, which also serves a scalable vector.
func (b *Builder) BytesOf(t Type) *Value {
	return b.Scaled(t, b.extentOf(t).size)
}

// Scaled returns n as an index, times vscale if t is a scalable vector or an array of them.
func (b *Builder) Scaled(t Type, n int64) *Value {
	if !isScalable(t) {
		return b.Const(n)
	}
	vscale := b.Emit(&Instr{Op: Intrinsic, Text: Mangle("llvm.vscale", b.Index)}, b.Index).Result()
	return b.Mul(vscale, b.Const(n))
}

// LeastSizeOf is [Builder.SizeOf] where vscale is 1.
func (b *Builder) LeastSizeOf(t Type) int64 { return b.extentOf(t).size }

func isScalable(t Type) bool {
	switch t := t.(type) {
	case Array:
		return isScalable(t.Element)
	case *ir.Vector:
		return t.IsScalable()
	}
	return false
}

func (b *Builder) extentOf(t Type) extent {
	d := b.Target.DataLayout
	switch t := t.(type) {
	case Array:
		element := b.extentOf(t.Element)
		return extent{t.Len * element.size, element.align}
	case *Struct:
		whole := extent{align: 1}
		if d != nil {
			whole.align = max(d.aggregates, 1)
		}
		for _, field := range t.Fields {
			member := b.extentOf(field)
			whole.size = roundUp(whole.size, member.align) + member.size
			whole.align = max(whole.align, member.align)
		}
		return extent{roundUp(whole.size, whole.align), whole.align}
	case Pointer:
		return d.pointer(t.Space)
	case *ir.Vector:
		if pointer, ok := ScalarOf(t).(Pointer); ok {
			return d.packed(nil, int(8*d.pointer(pointer.Space).size*t.Shape[0]))
		}
		return d.number(ir.NewVector(t.Shape, nil, t.Element))
	}
	return d.number(t.(ir.Type))
}

func (d *DataLayout) pointer(space int) extent {
	if d == nil {
		return extent{8, 8}
	}
	if own, ok := d.pointers[space]; ok {
		return own
	}
	return d.pointers[0]
}

// number returns the extent of an integer, a float, or a fixed vector of them.
func (d *DataLayout) number(t ir.Type) extent {
	width := Width(t) * Lanes(t)
	switch {
	case d == nil:
		size, _ := layout.ElementBytes(t)
		return extent{size, min(size&-size, 16)}
	case ir.Is[*ir.Vector](t):
		return d.packed(d.vectors, width)
	case ir.Is[ir.Float](t):
		return d.packed(d.floats, width)
	}
	// An integer is aligned as the next wider one that has an entry, or else as the widest.
	widths := slices.Sorted(maps.Keys(d.ints))
	next, _ := slices.BinarySearch(widths, width)
	align := d.ints[widths[min(next, len(widths)-1)]]
	return extent{roundUp(int64(width+7)/8, align), align}
}

// packed returns the extent of so many bits. Without an entry, they are aligned to the next power of two.
func (d *DataLayout) packed(entries map[int]int64, width int) extent {
	size := int64(width+7) / 8
	align, ok := entries[width]
	if !ok {
		align = CeilPowerOfTwo(size)
	}
	return extent{roundUp(size, align), align}
}

// CeilPowerOfTwo returns the least power of two that is at least n.
func CeilPowerOfTwo(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
