package spirv

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// buffer is a variable or a parameter that holds an array of cells. A cell is
// an element where the target can address one, and otherwise a word.
type buffer struct {
	origin   any // what declares it, which is the same in each attempt at the module
	name     string
	class    spv.Class
	cell     *spv.Type // a scalar or a vector
	variable *spv.Value
	holder   *buffer // where an entry point finds variable, if that is a device address
	wrapped  bool    // the array is the one member of a struct
	single   bool    // there is one cell, and no array
	unsized  bool    // the variable points at the first cell
	packed   string  // why elements narrower than a word share one
}

// pointer is a place in a buffer. Vulkan cannot compute with addresses, so it stays apart until an access.
type pointer struct {
	buffer *buffer
	index  *spv.Value
	unit   int        // the bits that index counts
	access spv.Access // what a load or a store promises of this place
}

// storedWidth returns the bits that one lane takes in memory.
func storedWidth(t flat.Type) int {
	switch width := flat.Width(t); {
	case t == ir.I1 || flat.ScalarOf(t) == ir.I1:
		return 8
	case width == 0 || width > 64 || bits.OnesCount(uint(width)) != 1:
		refuse("%s cannot be kept in SPIR-V's memory, which takes scalars and vectors of 1, 2, 4, 8, 16, "+
			"32 and 64 bits", t)
		return 0
	default:
		return width
	}
}

// padded rounds a number of lanes up to a power of two, so a vector of 3 takes the room of 4.
func padded(lanes int) int { return 1 << bits.Len(uint(lanes-1)) }

// storedSize returns the bits from one element to the next.
func storedSize(t flat.Type) int { return storedWidth(t) * padded(flat.Lanes(t)) }

func (b *buffer) cellSize() int { return b.cell.Scalar().Width * padded(b.cell.Lanes()) }

func (b *buffer) isShared() bool {
	return b.class != spv.InFunction && b.class != spv.Private && b.class != spv.Output
}

// newBuffer chooses the cells for elements of a type.
func (t *translator) newBuffer(origin any, name string, element flat.Type, class spv.Class) *buffer {
	b := &buffer{origin: origin, name: name, class: class, cell: t.Int(32)}
	width := storedWidth(element)
	if flat.ScalarOf(element) == ir.I1 {
		element = integerLike(element, width)
	}
	held := t.held(element)
	if held.Lanes() > 4 && t.options.Form == FormDialect { // which cannot spell an array of these
		held = held.Element
	}
	if class == spv.Generic {
		t.require("GenericPointer", "the storage class Generic")
	}
	if class == spv.PhysicalStorageBuffer {
		t.require("PhysicalStorageBufferAddresses", "the storage class PhysicalStorageBuffer")
	}
	b.packed = t.whyPacked(element, class)
	if width >= 32 || b.packed == "" {
		b.cell, b.packed = held, "its buffer is an array of "+held.Scalar().String()
	}
	if word := t.words[origin]; word != 0 {
		b.cell, b.packed = t.Int(word), "atomics work on whole words, and one is applied to this buffer"
	}
	return b
}

// whyPacked says what keeps narrow elements from being native, or returns "".
func (t *translator) whyPacked(element flat.Type, class spv.Class) string {
	width := flat.Width(element)
	needs := []string{fmt.Sprint("Int", width)}
	switch {
	case width < 8:
		return fmt.Sprintf("SPIR-V has no %d-bit storage, whatever the capabilities", width)
	case class == spv.Uniform || class == spv.PushConstant || class == spv.Input || class == spv.Output:
		return fmt.Sprintf("%s memory is read by the word", class)
	case flat.ScalarOf(element) == ir.F16:
		needs[0] = "Float16"
	}
	if isStorageBuffer(class) {
		needs = append(needs, fmt.Sprintf("StorageBuffer%dBitAccess", width))
	}
	var lacks []string
	for _, capability := range needs {
		if !t.env.has(capability) {
			lacks = append(lacks, capability)
		}
	}
	if lacks == nil {
		return ""
	}
	return fmt.Sprintf("the target lacks %d-bit storage; %s would make it native", width, strings.Join(lacks, " and "))
}

// unknownCount is the number of elements in a buffer whose size only the host knows.
const unknownCount = -1

// content returns the type of the whole buffer, given how many elements of what size it holds.
func (t *translator) content(b *buffer, count int64, size int) *spv.Type {
	const uniformStride = 128 // Vulkan aligns the elements of a Uniform array to 16 bytes
	if b.class == spv.Uniform && !b.single {
		b.cell = t.Vector(b.cell.Scalar(), uniformStride/b.cell.Scalar().Width)
	}
	content, stride, cellSize := b.cell, 0, int64(b.cellSize())
	if hasLayout(b.class) {
		stride = b.cellSize() / 8
	}
	switch {
	case b.single:
	case count == unknownCount && t.env.openCL:
		b.unsized = true
	case count == unknownCount && isStorageBuffer(b.class):
		content = t.Array(b.cell, 0, stride)
	case count == unknownCount:
		refuse("%%%s needs a static size, as all %s memory does", b.name, b.class)
	case count > math.MaxInt32:
		refuse("%%%s spans %d elements, and an array has at most %d", b.name, count, math.MaxInt32)
	default:
		content = t.Array(b.cell, max((count*int64(size)+cellSize-1)/cellSize, 1), stride)
	}
	if hasLayout(b.class) {
		b.wrapped = true
		return t.BufferBlock(content)
	} else if b.wrapped {
		return t.Struct(content)
	}
	return content
}

// start returns a pointer to the start of a buffer.
func (t *translator) start(b *buffer) value {
	return value{of: flat.Pointer{}, pointer: &pointer{buffer: b, index: t.Constant(t.index, 0), unit: b.cellSize()}}
}

// allocate declares a buffer that the module itself owns.
func (t *translator) allocate(origin any, name string, element flat.Type, count int64, class spv.Class) value {
	b := t.newBuffer(origin, name, element, class)
	t.declareBuffer(b, t.content(b, count, storedSize(element)))
	return t.start(b)
}

func (t *translator) declareBuffer(b *buffer, content *spv.Type) {
	if b.class == spv.InFunction {
		b.variable = t.Local(b.name, content)
	} else {
		b.variable = t.Variable(b.name, content, b.class, spv.Global{From: t.From})
	}
}

// step moves a pointer on by a number of elements of a type.
func (t *translator) step(from, count value, element flat.Type) value {
	p, unit := *from.pointer, storedSize(element)
	if !p.index.Is(0) && p.unit != unit {
		unit = storedWidth(element)
	}
	steps := t.resize("SConvert", t.sext(count), t.index.Width)
	units := t.withConstant("IMul", steps, int64(storedSize(element)/unit))
	index := t.named("index", t.folded("IAdd", t.position(p, unit), units))
	return value{of: from.of, pointer: &pointer{buffer: p.buffer, index: index, unit: unit}}
}

// position returns a pointer's index in another unit.
func (t *translator) position(p pointer, unit int) *spv.Value {
	if p.unit >= unit {
		return t.named("index", t.withConstant("IMul", p.index, int64(p.unit/unit)))
	}
	if n, known := p.index.Uniform(); !known {
		t.notef("this takes the view's byte shift to be a multiple of %d, as SPIR-V has no unaligned access", unit/8)
	} else if n%uint64(unit/p.unit) != 0 {
		refuse("its view starts at byte %d, and SPIR-V needs a multiple of %d", int(n)*p.unit/8, unit/8)
	}
	return t.named("index", t.withConstant("ShiftRightLogical", p.index, log2(unit/p.unit)))
}

func log2(n int) int64 { return int64(bits.TrailingZeros(uint(n))) }

// address returns a SPIR-V pointer to a cell, or with a second index to a lane of one.
func (t *translator) address(b *buffer, indices ...*spv.Value) *spv.Value {
	if b.class == spv.Image {
		refuse("%%%s is an image, which only memref.load can read", b.name)
	}
	op, to, path := spv.Op("AccessChain"), b.cell, []*spv.Value{b.variable}
	if len(indices) > 1 {
		to = to.Element
	}
	if b.wrapped {
		path = append(path, t.u32(0))
	}
	if b.single {
		indices = indices[1:]
	} else if b.unsized {
		op = "PtrAccessChain"
	}
	return t.named("ptr", t.Emit(op, t.Pointer(to, b.class), append(path, indices...)...))
}

// scalarAddress returns a SPIR-V pointer to a scalar, counted through the lanes of all cells.
func (t *translator) scalarAddress(b *buffer, index *spv.Value) *spv.Value {
	lanes := padded(b.cell.Lanes())
	if lanes == 1 {
		return t.address(b, index)
	}
	cell := t.named("cell", t.withConstant("ShiftRightLogical", index, log2(lanes)))
	return t.address(b, cell, t.named("lane", t.withConstant("BitwiseAnd", index, int64(lanes-1))))
}

func severalBuffers(x, y value) string {
	return fmt.Sprintf("it is a view of %%%s or of %%%s, but each access must name one buffer at one byte shift; "+
		"choose between parts of one buffer, or move the accesses into the branches", x.pointer.buffer.name,
		y.pointer.buffer.name)
}
