package amdgpu_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
)

// The ops of the amdgpu dialect, lowered by us and by upstream.

// upstreamDialect converts the ops in each gpu.module. It leaves those that upstream cannot convert as they are.
func upstreamDialect(t *testing.T, text, chip string, options ...string) string {
	t.Helper()
	const pipeline = "--pass-pipeline=builtin.module(gpu-kernel-outlining," +
		"gpu.module(amdgpu-emulate-atomics{chipset=%s}," +
		"expand-strided-metadata,amdgpu-resolve-strided-metadata,lower-affine,convert-scf-to-cf," +
		"convert-gpu-to-rocdl{chipset=%[1]s runtime=HIP %[2]s},reconcile-unrealized-casts))"
	return oracle.Run(t, text, "mlir-opt-22", fmt.Sprintf(pipeline, chip, strings.Join(options, " ")),
		"--mlir-print-op-on-diagnostic=false", "--mlir-print-local-scope", "--disable-symbolication")
}

var deviceModule = regexp.MustCompile(`(?ms)^  gpu\.module [^\n]*\n(.*?)^  \}`)

// translateDeviceCode returns the IR of all that the gpu.modules hold.
func translateDeviceCode(t *testing.T, dialect string) string {
	t.Helper()
	var members strings.Builder
	for _, module := range deviceModule.FindAllStringSubmatch(dialect, -1) {
		members.WriteString(module[1])
	}
	return oracle.Translate(t, members.String())
}

func upstreamIR(t *testing.T, text, chip string, options ...string) string {
	t.Helper()
	return translateDeviceCode(t, upstreamDialect(t, text, chip, options...))
}

// view is a type of rank 2, and the offset, sizes and strides with which it is called.
type view struct{ shape, layout, arguments string }

var views = []view{
	{"16x64", "", "0 16 64 64 1"},
	{"?x?", "", "0 5 48 48 1"},
	{"4x32", ", strided<[100, 1], offset: 96>", "96 4 32 100 1"},
	{"?x8", ", strided<[?, 1], offset: ?>", "24 3 8 40 1"},
	{"?x?", ", strided<[?, ?], offset: ?>", "8 6 7 2 32"},
	{"8x4", ", strided<[1, 8]>", "0 8 4 1 8"},
}

// bufferOps returns a function with one access, and IR that calls it with constants.
func (g generator) bufferOps(n int) (function, caller string) {
	op, element, value, result := g.rawAccess()
	for strings.Contains(op, "fmax") && value == "f64" && !g.chip.HasBufferAtomic("fmax", ir.F64) {
		op, element, value, result = g.rawAccess() // llc aborts on upstream's
	}
	v, space := pick(g, views...), pick(g, 0, 1)
	memref := fmt.Sprintf("memref<%sx%s%s%s>", v.shape, element, v.layout, []string{"", ", 1"}[space])
	indexOffset := max(g.near(0, 0, 1024, 1<<21), 0)
	body := strings.NewReplacer(
		"ATTRS", fmt.Sprintf("{boundsCheck = %t, indexOffset = %d : i32}", g.IntN(3) > 0, indexOffset),
		"PLACE", "%m["+pick(g, "%c, %c", "%c, %i", "%i, %c", "%i, %j")+"]"+pick(g, "", "", " sgprOffset %c"),
		"TYPES", memref+", i32, i32",
	).Replace(op)
	if g.IntN(3) == 0 {
		body, result = g.fatAccess(v, memref, element), element
	}
	returns, returned := "", ""
	if result != "" {
		returns, returned = " -> "+result, " %x : "+result
	}
	function = fmt.Sprintf("gpu.func @f%d(%%m: %s, %%i: i32, %%j: i32, %%valid: i64, %%swizzle: i14, %%data: %s)%s {\n"+
		"  %%c = arith.constant 3 : i32\n  %s\n  gpu.return%s\n}\n", n, memref, value, returns, body, returned)

	pointer, data := fmt.Sprintf("ptr addrspace(%d)", space), irType(value)
	call := fmt.Sprintf("@f%d(%s null, %[2]s inttoptr (i64 1048576 to %[2]s), i64 %s, "+
		"i32 2, i32 5, i64 777, i14 64, %s %%data) alwaysinline",
		n, pointer, strings.ReplaceAll(v.arguments, " ", ", i64 "), data)
	head := fmt.Sprintf("@call%d(%s %%data)", n, data)
	if result == "" {
		return function, fmt.Sprintf("define void %s {\n  call void %s\n  ret void\n}\n", head, call)
	}
	const returning = "define %s %s {\n  %%x = call %[1]s %[3]s\n  ret %[1]s %%x\n}\n"
	return function, fmt.Sprintf(returning, irType(result), head, call)
}

var irType = strings.NewReplacer(
	"vector<", "<", "x", " x ", "bf16", "bfloat", "f16", "half", "f32", "float", "f64", "double").Replace

func (g generator) fatAccess(v view, memref, element string) string {
	options := pick(g, "", "", " validBytes(%valid)") + pick(g, "", " cacheSwizzleStride(%swizzle)") +
		pick(g, "", " boundsCheck(false)")
	layout := v.layout
	if g.IntN(2) == 0 {
		options, layout = options+" resetOffset", regexp.MustCompile(`, offset: [^>]+`).ReplaceAllString(layout, "")
	}
	fat := fmt.Sprintf("memref<%sx%s%s, #amdgpu.address_space<fat_raw_buffer>>", v.shape, element, layout)
	body := fmt.Sprintf("%%fat = amdgpu.fat_raw_buffer_cast %%m%s : %s to %s\n  %%k = arith.constant 1 : index\n  "+
		"%%x = memref.load %%fat[%%k, %%k] : %[3]s", options, memref, fat)
	if g.chip.Generation == 9 && g.IntN(2) == 0 {
		lds := "memref<64x" + element + ", #gpu.address_space<workgroup>>"
		body += fmt.Sprintf("\n  %%lds = memref.get_global @lds_%s : %s\n"+
			"  amdgpu.gather_to_lds %%fat[%%k, %%k], %%lds[%%k] : f32, %s, %[2]s", element, lds, fat)
	}
	return body
}

var (
	assemblyFunction = regexp.MustCompile(`(?ms)^(f\d+):.*?^\.Lfunc_end`)
	callerFunction   = regexp.MustCompile(`(?ms)^define [^\n]*@(call\d+)\(.*?^\}`)
	bufferOperands   = regexp.MustCompile(`make\.buffer\.rsrc\S*\((.*)\)|addrspace\(8\) [^,]*, (i32 .*)\)`)
)

// selected returns the buffer instructions of each function.
func selected(t *testing.T, code, chip string) map[string][]string {
	all := map[string][]string{}
	for _, f := range assemblyFunction.FindAllStringSubmatch(llc(t, code, chip), -1) {
		for line := range strings.Lines(f[0]) {
			if s := shape(line); strings.HasPrefix(s, "buffer_") && !strings.Contains(line, "Folded") {
				all[f[1]] = append(all[f[1]], s)
			}
		}
		slices.Sort(all[f[1]])
	}
	return all
}

// evaluated returns, for each caller, the constants that make its resource, and the offsets of its accesses.
func evaluated(t *testing.T, code string) map[string][]string {
	all := map[string][]string{}
	folded := oracle.Run(t, code, "opt-22", "-S", "-passes=always-inline,instsimplify,early-cse")
	for _, f := range callerFunction.FindAllStringSubmatch(folded, -1) {
		for _, m := range bufferOperands.FindAllStringSubmatch(f[0], -1) {
			all[f[1]] = append(all[f[1]], m[1]+m[2])
		}
	}
	return all
}

func TestBufferOpsGiveWhatUpstreamsDo(t *testing.T) {
	eachKindOfChip(t, func(t *testing.T, chip string) {
		g, text, callers := newGenerator(chip), "gpu.module @m {\n", ""
		count := 20 * *effort
		for element := range strings.FieldsSeq("i8 i32 i64 f16 bf16 f32 f64") {
			text += fmt.Sprintf("memref.global \"private\" @lds_%s : "+
				"memref<64x%[1]s, #gpu.address_space<workgroup>> = uninitialized\n", element)
		}
		functions := make([]string, count)
		for n := range functions {
			var caller string
			functions[n], caller = g.bufferOps(n)
			callers += caller
		}
		text += strings.Join(functions, "") + "}\n"
		ours, theirs := whole(t, text, chip, "ir").Text(), upstreamIR(t, text, chip)
		ourCode, theirCode := selected(t, ours, chip), selected(t, theirs, chip)
		ourWords, theirWords := evaluated(t, ours+callers), evaluated(t, theirs+callers)
		for n, function := range functions {
			name, caller := fmt.Sprint("f", n), fmt.Sprint("call", n)
			if diff := cmp.Diff(theirCode[name], ourCode[name]); diff != "" || ourCode[name] == nil {
				t.Errorf("instructions (-upstream +ours):\n%s%s", function, diff)
			}
			isFolded := ourWords[caller] != nil && !strings.Contains(ourWords[caller][0], "%")
			if diff := cmp.Diff(theirWords[caller], ourWords[caller]); diff != "" || !isFolded {
				t.Errorf("resource and offsets %q (-upstream +ours):\n%s%s", ourWords[caller], function, diff)
			}
		}
	})
}
