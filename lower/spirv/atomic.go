package spirv

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// integerAtomics are the operations that SPIR-V has for whole words, by LLVM's names.
var integerAtomics = map[string]spv.Op{
	"add": "AtomicIAdd", "and": "AtomicAnd", "or": "AtomicOr", "xor": "AtomicXor", "xchg": "AtomicExchange",
	"min": "AtomicSMin", "max": "AtomicSMax", "umin": "AtomicUMin", "umax": "AtomicUMax",
}

// combine applies an operation that is named as in LLVM's atomicrmw.
func (t *translator) combine(kind string, x, y value) value {
	switch kind {
	case "xchg":
		return y
	case "min", "max":
		return t.extreme("s"+kind, x, y)
	case "umin", "umax":
		return t.extreme(kind, x, y)
	case "fmin", "fmax":
		return t.intrinsic(kind[1:]+"num", []value{x, y})
	case "fminimum", "fmaximum":
		return t.intrinsic(kind[1:], []value{x, y})
	}
	return t.binary(flat.Opcode(kind), x, y)
}

// needWords reports whether a buffer is an array of integers of some width. If
// it is not, it will be when the module is translated again.
func (t *translator) needWords(b *buffer, width int) bool {
	if width == 64 {
		t.require("Int64Atomics", "an atomic on 64 bits")
	}
	if b.cell.Scalar() == t.Int(width) {
		return true
	} else if t.settled {
		refuse("atomics of 32 and of 64 bits are applied to %%%s, which can have only one type", b.name)
	}
	t.words[b.origin] = width
	return false
}

// ordering returns acquire and release, with the kind of memory that Vulkan demands beside them.
func ordering(class spv.Class) int {
	switch class {
	case spv.Workgroup:
		return spv.AcquireRelease | spv.WorkgroupMemory
	case spv.StorageBuffer, spv.PhysicalStorageBuffer:
		return spv.AcquireRelease | spv.UniformMemory
	}
	return spv.AcquireRelease | spv.CrossWorkgroupMemory
}

func (t *translator) scopeOf(class spv.Class) *spv.Value {
	if class == spv.Workgroup {
		return t.u32(spv.ScopeWorkgroup)
	}
	return t.u32(spv.ScopeDevice)
}

func (t *translator) atomicOp(op spv.Op, address *spv.Value, semantics int, operands ...*spv.Value) *spv.Value {
	args := []*spv.Value{address, t.scopeOf(address.Type.Class), t.u32(semantics)}
	return t.Emit(op, address.Type.Element, append(args, operands...)...)
}

// swapWord stores a word if memory holds the expected one, and returns what it held.
// It orders nothing: see [translator.fenced].
func (t *translator) swapWord(address, expected, word *spv.Value) *spv.Value {
	seen := t.atomicOp("AtomicCompareExchange", address, spv.Relaxed, t.u32(spv.Relaxed), word, expected)
	return t.named("seen", seen)
}

// fenced orders memory once around a retry loop. Doing so in each attempt costs more, and
// lavapipe 22 loses threads that pass different numbers of barriers.
func (t *translator) fenced(class spv.Class, retry func()) {
	fence := func() { t.Emit("MemoryBarrier", nil, t.scopeOf(class), t.u32(ordering(class))) }
	fence()
	retry()
	fence()
}

// atomic combines an element with a value, and returns what the element was.
func (t *translator) atomic(kind string, p pointer, v value) value {
	b, width := p.buffer, storedWidth(v.of)
	checkWritable(b)
	floatAdd := fmt.Sprintf("AtomicFloat%dAddEXT", width)
	switch {
	case !b.isShared():
		t.notef("no other thread sees %s memory, so this is a load and a store", b.class)
		old := t.load(p, v.of)
		t.store(p, t.combine(kind, old, v))
		return old
	case kind == "fadd" && t.env.has(floatAdd) && b.cell.Scalar() == v.id.Type:
		return value{of: v.of, id: t.atomicOp("AtomicFAddEXT", t.scalarAddresses(p, v.of)[0], ordering(b.class), v.id)}
	case !t.needWords(b, wordWidth(width)):
		return v
	case width >= 32 && integerAtomics[kind] != "":
		address := t.scalarAddresses(p, v.of)[0]
		return t.fromBits(v.of, t.atomicOp(integerAtomics[kind], address, ordering(b.class), t.bitsOf(v)))
	case width < 32 && (kind == "or" || kind == "xor" || kind == "and"):
		t.notef("%s is emulated: the atomic works on the 32-bit word around the element; "+
			"upstream updates the wrong word", v.of)
		f := t.fields(p, v.of)[0]
		operand := t.place(f, t.bitsOf(t.toStored(v)))
		if kind == "and" {
			operand = t.folded("BitwiseOr", operand, t.others(f))
		}
		word := t.atomicOp(integerAtomics[kind], f.word, ordering(b.class), operand)
		return t.elementIn(f, t.named("word", word), v.of)
	case width < 32:
		t.notef("%s is emulated: a compare-and-exchange loop on the 32-bit word around the element; "+
			"upstream updates the wrong word", v.of)
	case kind == "fadd" && !t.env.has(floatAdd):
		t.notef("this is a compare-and-exchange loop on the bits; %s would make it native", floatAdd)
	default:
		t.notef("this is a compare-and-exchange loop on the bits")
	}
	return t.update(t.fieldOf(p, v.of), v.of, func(old value) value { return t.combine(kind, old, v) })
}

// fieldOf returns where a scalar lies in a buffer of words. One that fills its word has no shift.
func (t *translator) fieldOf(p pointer, of flat.Type) field {
	if flat.Lanes(of) > 1 {
		refuse("SPIR-V has no atomics on vectors")
	} else if coversCells(p, of) {
		return field{word: t.scalarAddresses(p, of)[0]}
	}
	return t.fields(p, of)[0]
}

func (t *translator) elementIn(f field, word *spv.Value, of flat.Type) value {
	if f.shift != nil {
		word = t.extract(f, word)
	}
	return t.fromStored(of, t.fromBits(asStored(of), word))
}

func (t *translator) withElement(f field, word *spv.Value, v value) *spv.Value {
	bits := t.bitsOf(t.toStored(v))
	if f.shift == nil {
		return bits
	}
	return t.replace(f, word, bits)
}

// update retries a change until no other thread comes between its read and its write.
func (t *translator) update(f field, of flat.Type, change func(old value) value) value {
	var old value
	var seen *spv.Value
	word := &spv.Value{Type: f.word.Type.Element, Name: t.Stem + "_expected"}
	t.fenced(f.word.Type.Class, func() {
		t.Loop([]*spv.Value{word}, []*spv.Value{t.named("first", t.read(f.word))}, func() *spv.Value {
			old = t.elementIn(f, word, of)
			seen = t.swapWord(f.word, word, t.named("new", t.withElement(f, word, change(old))))
			return t.named("retry", t.compare("INotEqual", seen, word))
		}, func() []*spv.Value { return []*spv.Value{seen} })
	})
	return old
}

// compareExchange is weak: it also fails if a neighbour in the word changes. Its only users retry.
func (t *translator) compareExchange(p pointer, expected, next value) (old, swapped value) {
	checkWritable(p.buffer)
	if !p.buffer.isShared() {
		old = t.load(p, next.of)
		swapped = t.compareIntegers("eq", old, expected)
		t.store(p, t.selectValue(swapped, next, old))
		return old, swapped
	} else if !t.needWords(p.buffer, wordWidth(storedWidth(next.of))) {
		return next, t.constant(flat.Bool(true))
	}
	f := t.fieldOf(p, next.of)
	around := t.named("word", t.read(f.word))
	wanted := t.named("expected", t.withElement(f, around, expected))
	seen := t.swapWord(f.word, wanted, t.withElement(f, around, next))
	return t.elementIn(f, seen, next.of), value{of: ir.I1, id: t.named("swapped", t.compare("IEqual", seen, wanted))}
}

// retryLoop translates a loop, with fences if it is the one of [flat.Builder.Update].
func (t *translator) retryLoop(in *flat.Instr) (results []value) {
	head := in.Regions[0].Blocks[0].Instrs
	if i := slices.IndexFunc(head, func(in *flat.Instr) bool { return in.Op == flat.CompareExchange }); i >= 0 {
		if p := t.operand(head[i].Args[0]).pointer; p != nil && p.buffer.isShared() {
			t.fenced(p.buffer.class, func() { results = t.loop(in) })
			return results
		}
	}
	return t.loop(in)
}
