package amdgpu_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu"
)

// Our selection against llc's, on generated kernels. Each has one line that ends in the mark.
const compared = " // compared"

type generator struct {
	*rand.Rand
	chip *chip.Chip
}

func newGenerator(name string) generator {
	return generator{rand.New(rand.NewPCG(1, uint64(slices.Index(amdgpu.Chips(), name)))), chip.Named(name)}
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) word(choices string) string { return pick(g, strings.Fields(choices)...) }

// near returns a number at or around one of the limits.
func (g generator) near(limits ...int64) int64 {
	return pick(g, limits...) + pick[int64](g, 0, 0, 0, -1, 1, -4, 4, -16, 16, -32, 60, 64, 68, g.Int64N(200)-100)
}

func (g generator) bufferOffset() int64 {
	return g.near(0, 64, 4096, 4096, 4160, 8192, 65536, 1<<20, 1<<23, 1<<23, 1<<24, 1<<31-256, -4096, -1<<23)
}

// kernel gives a body an i32 and an index that differ among lanes, an i32 that does not, and keeps its result.
func kernel(n int, params, body, result string) string {
	if result != "" {
		params += fmt.Sprintf(", %%out: memref<%s, 1>", result)
		body += fmt.Sprintf("\n  memref.store %%x, %%out[] : memref<%s, 1>", result)
	}
	return fmt.Sprintf(`gpu.func @k%d(%%in: memref<?xi32, 1>, %%ins: memref<?xindex, 1>, %%uniform: i32, %s) kernel {
  %%t = gpu.thread_id x
  %%lane = memref.load %%in[%%t] : memref<?xi32, 1>
  %%i = memref.load %%ins[%%t] : memref<?xindex, 1>
  %s
  gpu.return
}
`, n, params, body)
}

func (g generator) agreesWithLLC(t *testing.T, count int, generate func(n int) string) {
	var program strings.Builder
	for n := range count {
		program.WriteString(generate(n))
	}
	text := "gpu.module @m {\n" + program.String() + "}\n"
	ours := shapesByLine(text, whole(t, text, g.chip.Name, "access"))
	theirs := shapesByLine(text, whole(t, text, g.chip.Name, "isa"))
	lines, wrong := strings.Split(text, "\n"), 0
	for n, line := range lines {
		if !strings.HasSuffix(line, compared) {
			continue
		}
		count--
		slices.Sort(ours[n])
		slices.Sort(theirs[n])
		if len(ours[n]) > 0 && slices.Equal(ours[n], theirs[n]) {
			continue
		}
		wrong++
		if wrong <= 12 {
			t.Errorf("%s\nours: %q\nllc:  %q", strings.Join(lines[n-1:n+1], "\n"), ours[n], theirs[n])
		}
	}
	if wrong > 0 || count != 0 {
		t.Errorf("%d cases differ, and %d were not compared", wrong, count)
	}
}

func TestBufferInstructionsAreThoseOfLLC(t *testing.T) {
	eachKindOfChip(t, func(t *testing.T, chip string) {
		g := newGenerator(chip)
		g.agreesWithLLC(t, 60**effort, func(n int) string {
			return pick(g, g.vectorIntrinsic, g.vectorIntrinsic, g.scalarIntrinsic, g.rawOp)(n)
		})
	})
}

// offset defines %offset, as a constant or as a sum with one.
func (g generator) offset() string {
	constant := g.bufferOffset()
	if g.IntN(4) > 0 && constant != -1 { // llc knows that a nuw sum with -1 is -1
		return fmt.Sprintf("%%c = arith.constant %d : i32\n  %%offset = arith.addi %s, %%c %s : i32\n  ",
			constant, pick(g, "%lane", "%lane", "%uniform"), pick(g, "", "overflow<nuw>"))
	}
	return fmt.Sprintf("%%offset = arith.constant %d : i32\n  ", g.bufferOffset())
}

func (g generator) vectorIntrinsic(n int) string {
	var name, t string
	args, types, returns := []string{"%r"}, []string{"!llvm.ptr<8>"}, true
	verb, converts := pick(g, "load", "store"), g.chip != chip.GFX1250
	switch form := g.IntN(6); {
	case form < 2 && converts:
		name = pick(g, "tbuffer."+verb, "tbuffer."+verb, "buffer."+verb+".format")
		t = pick(g, "f32", "vector<2xf32>", "vector<3xf32>", "vector<4xf32>", "f16", "vector<4xf16>")
	case form < 4:
		name = "buffer." + verb
		t = g.word("i8 i16 f16 f32 i64 vector<2xf16> vector<2xf32> vector<3xi32> vector<4xf32> vector<8xbf16>")
	default:
		verb = g.word("swap add sub smin umin smax umax and or xor inc dec cmpswap cmpswap cmpswap fadd fmin fmax")
		if verb == "fadd" && g.chip == chip.GFX1030 || verb[0] == 'f' && g.chip == chip.GFX908 {
			verb = "add" // it has none of these that returns a value
		}
		var element ir.Type
		for element == nil || !g.chip.HasBufferAtomic(verb, element) {
			pair := ir.NewVector([]int64{2}, nil, pick(g, ir.F16, ir.BF16))
			element = pick(g, ir.I32, ir.I64, ir.F32, ir.F64, ir.Type(pair))
		}
		name, t, returns = "buffer.atomic."+verb, element.String(), g.IntN(2) == 0
	}
	for range map[string]int{"load": -1, "cmpswap": 1}[verb] + 1 {
		args, types = append([]string{"%data"}, args...), append([]string{t}, types...)
	}
	kind := pick(g, "raw", "struct")
	if kind == "struct" {
		args = append(args, pick(g, "%lane", "%s"))
	}
	args = append(args, "%offset", pick(g, "%s", "%s", "%uniform"))
	if name[0] == 't' {
		args = append(args, "%format")
	}
	args = append(args, "%cache")
	types = append(types, slices.Repeat([]string{"i32"}, len(args)-len(types))...)
	result, named, kept := t, "%x = ", t
	if verb == "store" {
		result, named = "()", ""
	}
	if verb == "store" || !returns {
		kept = ""
	}
	cache := pick(g, 0, 0, 0, 2, 16)
	if verb == "load" || verb == "store" {
		cache = pick(g, 0, 0, g.IntN(4), g.IntN(7)|g.IntN(4)<<3)
	}
	return kernel(n, "%r: !llvm.ptr<8>, %data: "+t, fmt.Sprintf(`%%format = arith.constant 22 : i32
  %%cache = arith.constant %d : i32
  %%s = arith.constant %d : i32
  %s%sllvm.call_intrinsic "llvm.amdgcn.%s.ptr.%s"(%s) : (%s) -> %s`+compared,
		cache, pick(g, 0, 0, 0, 1, 64, 65, -16, -17, 4096),
		g.offset(), named, kind, name, strings.Join(args, ", "), strings.Join(types, ", "), result), kept)
}

func (g generator) scalarIntrinsic(n int) string {
	t := pick(g, "f32", "i32", "vector<2xi32>", "vector<3xi32>", "vector<4xf32>", "vector<8xf32>", "vector<16xi32>")
	if g.chip.Generation == 12 && g.IntN(5) == 0 {
		t = pick(g, "i8", "i16")
	}
	return kernel(n, "%r: vector<4xi32>", "%cache = arith.constant 0 : i32\n  "+g.offset()+
		`%x = llvm.call_intrinsic "llvm.amdgcn.s.buffer.load"(%r, %offset, %cache)`+
		` : (vector<4xi32>, i32, i32) -> `+t+compared, t)
}

// rawAccess returns an op of the amdgpu dialect, with PLACE for where it works and TYPES for that place's types.
func (g generator) rawAccess() (op, element, value, result string) {
	const moved = "i8 f16 bf16 f32 f64 vector<2xi8> vector<4xi8> vector<16xi8> vector<4xf16> " +
		"vector<2xf32> vector<3xi32> vector<4xf32> vector<2xi64>"
	kind := g.word("load load load store store atomic_cmpswap atomic_fadd atomic_fmax atomic_smax atomic_umin")
	value = g.word(map[string]string{
		"load": moved, "store": moved, "atomic_cmpswap": "i32 i64 f32 f64",
		"atomic_fadd": "f32 vector<2xf16> vector<2xbf16>",
		"atomic_fmax": "f32 f64", "atomic_smax": "i32", "atomic_umin": "i32",
	}[kind])
	element = strings.TrimSuffix(value[strings.LastIndexByte(value, 'x')+1:], ">")
	op = "amdgpu.raw_buffer_" + kind
	switch kind {
	case "load":
		return "%x = " + op + " ATTRS PLACE : TYPES -> " + value, element, value, value
	case "atomic_cmpswap":
		return "%x = " + op + " ATTRS %data, %data -> PLACE : " + value + " -> TYPES", element, value, value
	}
	return op + " ATTRS %data -> PLACE : " + value + " -> TYPES", element, value, ""
}

func (g generator) rawOp(n int) string {
	op, element, value, result := g.rawAccess()
	bytes := map[string]int64{"8": 1, "16": 2, "32": 4, "64": 8}[strings.TrimLeft(element, "bfi")]
	memref := "memref<64x" + element + ">"
	return kernel(n, "%m: "+memref+", %data: "+value, "%c = arith.constant 3 : i32\n  "+strings.NewReplacer(
		"ATTRS", fmt.Sprintf("{indexOffset = %d : i32}", g.bufferOffset()/bytes),
		"PLACE", "%m["+g.word("%lane %lane %c %uniform")+"]"+pick(g, "", "", " sgprOffset %c", " sgprOffset %uniform"),
		"TYPES", memref+", i32").Replace(op)+compared, result)
}

func TestPointerInstructionsAreThoseOfLLC(t *testing.T) {
	eachKindOfChip(t, func(t *testing.T, chip string) {
		g := newGenerator(chip)
		g.agreesWithLLC(t, 40**effort, g.pointerAccess)
	})
}

func (g generator) pointerAccess(n int) string {
	space, element := pick(g, 0, 1, 3, 5, 7), pick(g, "i8", "f16", "i32", "f32", "i64", "f64")
	bytes := map[string]int64{"8": 1, "16": 2, "32": 4, "64": 8}[element[1:]]
	offset := max(g.near(64, 256, 1024, 4096, 8192, 65536, 1<<23), 0) / bytes
	if space == 5 {
		offset %= 4000 / bytes / 4
	}
	memref := fmt.Sprintf("memref<?x%s, strided<[1], offset: %d>, %d>", element, offset, space)
	params, before := "%m: "+memref, "\n\n  "
	if space == 7 {
		global := strings.Replace(memref, ", 7>", ", 1>", 1)
		memref = strings.Replace(memref, ", 7>", ", #amdgpu.address_space<fat_raw_buffer>>", 1)
		params = "%g: " + global
		before = fmt.Sprintf("\n%%m = amdgpu.fat_raw_buffer_cast %%g : %s to %s\n  ", global, memref)
	}
	if space == 5 {
		params = "%unused: i32"
		before = fmt.Sprintf("%%p = memref.alloca() : memref<1024x%s, 5>\n"+
			"  %%m = memref.reinterpret_cast %%p to offset: [%d], sizes: [%%i], strides: [1]"+
			" : memref<1024x%[1]s, 5> to %[3]s\n  ", element, offset, memref)
	}
	attrs, t := pick(g, "", "", "{nontemporal = true}"), element
	vectorAttrs := pick(g, attrs, "{alignment = 16}")
	vector := fmt.Sprintf("vector<%dx%s>", max(pick[int64](g, 8, 16)/bytes, 2), element)
	if space == 1 && g.IntN(2) == 0 {
		before += "%j = gpu.thread_id x\n  "
	} else {
		before += "%j = arith.maxui %i, %t : index\n  "
	}
	var op, result string
	switch g.IntN(5) {
	case 0:
		op, result = fmt.Sprintf("%%x = memref.load %%m[%%j] %s : %s", attrs, memref), t
	case 1:
		op = fmt.Sprintf("memref.store %%data, %%m[%%j] %s : %s", attrs, memref)
	case 2:
		if bytes == 1 {
			return g.pointerAccess(n) // llc loses the source line of such a load
		}
		op, result = fmt.Sprintf("%%x = vector.load %%m[%%j] %s : %s, %s", vectorAttrs, memref, vector), vector
	case 3:
		op, t = fmt.Sprintf("vector.store %%data, %%m[%%j] %s : %s, %s", vectorAttrs, memref, vector), vector
	default:
		kind := pick(g, "addi", "assign", "andi", "ori", "xori", "maxs", "minu")
		if element[0] == 'f' {
			kind = pick(g, "addf", "assign", "maxnumf", "minnumf", "maximumf")
		}
		if space == 5 || space == 0 && bytes == 8 || space == 7 && (element == "f64" || offset*bytes > 4095) {
			return g.pointerAccess(n) // for these, llc adds branches or moves code across a loop, or they are refused
		}
		op = fmt.Sprintf("%%x = memref.atomic_rmw %s %%data, %%m[%%j] : (%s, %s) -> %[2]s", kind, t, memref)
		result = pick(g, t, "")
	}
	return kernel(n, params+", %data: "+t, before+op+compared, result)
}
