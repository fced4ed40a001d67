package llvm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// How LLVM IR spells the attributes whose values have a syntax of their own.

// plainConventions are spelled alike in LLVM IR and in the dialect.
var plainConventions = strings.Fields(`fastcc coldcc anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc
	tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc
	msp430_intrcc x86_thiscallcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc
	avr_intrcc avr_signalcc x86_regcallcc`)

// respelledConventions gives LLVM IR's spelling of the others.
var respelledConventions = map[string]string{
	"ccc": "", "cc_10": "ghccc", "cc_11": "cc11", "avr_builtincc": "cc86", "msp430_builtincc": "cc94",
	"wasm_emscripten_invokecc": "cc99", "m68k_intrcc": "cc101",
	"ptx_kernelcc": "ptx_kernel", "ptx_devicecc": "ptx_device",
	"spir_funccc": "spir_func", "spir_kernelcc": "spir_kernel",
	"amdgpu_vscc": "amdgpu_vs", "amdgpu_gscc": "amdgpu_gs", "amdgpu_pscc": "amdgpu_ps", "amdgpu_cscc": "amdgpu_cs",
	"amdgpu_hscc": "amdgpu_hs", "amdgpu_lscc": "amdgpu_ls", "amdgpu_escc": "amdgpu_es",
	"amdgpu_kernelcc": "amdgpu_kernel", "amdgpu_gfxcc": "amdgpu_gfx",
	"aarch64_vectorcallcc": "aarch64_vector_pcs", "aarch64_sve_vectorcallcc": "aarch64_sve_vector_pcs",
}

func callingConvention(value ir.Attr) (string, bool) {
	word := dialect.CallingConvention.Get(value, "value").Text()
	if slices.Contains(plainConventions, word) {
		return word, true
	}
	respelled, ok := respelledConventions[word]
	return respelled, ok
}

// conventionInDialect undoes callingConvention.
func conventionInDialect(convention string) string {
	for word, respelled := range respelledConventions {
		if convention == respelled && convention != "" {
			return word
		}
	}
	return convention
}

// functionKeywords are the attributes of a function that LLVM IR writes as one word. All others are strings.
var functionKeywords = strings.Fields(`alwaysinline builtin cold convergent coro_elide_safe
	coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable
	inlinehint jumptable minsize mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison
	nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone
	noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing
	optnone optsize presplitcoroutine returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress
	sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking
	sanitize_thread sanitize_type shadowcallstack skipprofile speculatable ssp sspreq sspstrong strictfp willreturn`)

// packedKeywords spell the attributes that passthrough gives as a number.
var packedKeywords = map[string]func(n uint64) string{
	"alignstack":   func(n uint64) string { return fmt.Sprintf("alignstack(%d)", n) },
	"vscale_range": func(n uint64) string { return fmt.Sprintf("vscale_range(%d,%d)", n>>32, uint32(n)) },
	"uwtable":      func(n uint64) string { return "uwtable" + when(n == 1, "(sync)") },
	"allocsize": func(n uint64) string {
		const noCount = 1<<32 - 1
		return fmt.Sprintf("allocsize(%d%s)", n>>32, when(uint32(n) != noCount, fmt.Sprintf(",%d", uint32(n))))
	},
	"allockind": func(n uint64) string {
		var kinds []string
		for bit, kind := range []string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"} {
			if n>>bit&1 == 1 {
				kinds = append(kinds, kind)
			}
		}
		return `allockind("` + strings.Join(kinds, ",") + `")`
	},
	"memory": func(n uint64) string {
		return memoryAttribute(func(place memoryPlace) string { return accesses[n>>place.bit&3] })
	},
}

// setPassthrough reads a list of names, and of pairs of a name and a value.
func setPassthrough(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	entries, ok := value.(*ir.ArrayAttr)
	if !ok {
		return false
	}
	var texts []string
	for _, entry := range entries.Items {
		text := passthroughText(entry)
		if text == "" {
			return false
		}
		texts = append(texts, text)
	}
	h.Attributes = append(h.Attributes, texts...)
	return true
}

// passthroughText returns "" for an entry that upstream rejects.
func passthroughText(entry ir.Attr) string {
	key, ok := textOf(entry)
	var value string
	if pair, isPair := entry.(*ir.ArrayAttr); isPair && len(pair.Items) == 2 && ir.Is[ir.StringAttr](pair.Items[1]) {
		key, ok = textOf(pair.Items[0])
		value, _ = textOf(pair.Items[1])
	}
	switch spell := packedKeywords[key]; {
	case !ok:
		return ""
	case slices.Contains(functionKeywords, key):
		return when(value == "", key)
	case spell != nil:
		n, err := strconv.ParseUint(value, 0, 64)
		return when(err == nil, spell(n))
	}
	return lex.Quote(key) + when(value != "", "="+lex.Quote(value))
}

// memoryPlace is a kind of memory in the attribute memory(...).
type memoryPlace struct {
	label, param string // in LLVM IR, and in #llvm.memory_effects
	bit          int    // where its access is in the packed number
}

var (
	memoryPlaces = []memoryPlace{
		{"", "other", 6}, {"argmem: ", "argMem", 0}, {"inaccessiblemem: ", "inaccessibleMem", 2},
		{"errnomem: ", "errnoMem", 4}, {"target_mem0: ", "targetMem0", 8}, {"target_mem1: ", "targetMem1", 10},
	}
	accesses = []string{"none", "read", "write", "readwrite"}

	noMemoryEffects = ir.DialectAttr{
		Name: dialect.MemoryEffects.Name,
		Body: list(memoryPlaces, func(place memoryPlace) string { return place.param + " = none" }),
	}
)

// memoryAttribute lists the access to other memory, and then those that differ from it.
func memoryAttribute(accessTo func(memoryPlace) string) string {
	entries := []string{accessTo(memoryPlaces[0])}
	for _, place := range memoryPlaces[1:] {
		if access := accessTo(place); access != entries[0] && access != "" {
			entries = append(entries, place.label+access)
		}
	}
	return "memory(" + strings.Join(entries, ", ") + ")"
}

func setMemoryEffects(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	params, _ := dialect.MemoryEffects.Read(value)
	for _, access := range params {
		if access != "" && !slices.Contains(accesses, access.Text()) {
			return false
		}
	}
	if params["other"] == "" {
		return false
	}
	accessTo := func(place memoryPlace) string { return params[place.param].Text() }
	h.Attributes = append(h.Attributes, memoryAttribute(accessTo))
	return true
}

func setUnwindTable(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	kind := dialect.UnwindTable.Get(value, "value").Text()
	if kind != "sync" && kind != "async" {
		return kind == "none"
	}
	h.Attributes = append(h.Attributes, "uwtable("+kind+")")
	return true
}

func setFramePointer(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	kind := dialect.FramePointer.Get(value, "value").Text()
	if kind != "" {
		h.SetAttribute("frame-pointer", kind)
	}
	return kind != ""
}

func setTargetFeatures(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	params, ok := dialect.TargetFeatures.Read(value)
	if !ok {
		return false
	}
	var features []string
	for _, feature := range params["features"].Items() {
		features = append(features, feature.Text())
	}
	h.SetAttribute("target-features", strings.Join(features, ","))
	return true
}

func setVScaleRange(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	least, hasLeast := dialect.VScaleRange.Get(value, "minRange").Int()
	most, hasMost := dialect.VScaleRange.Get(value, "maxRange").Int()
	if !hasLeast || !hasMost {
		return false
	}
	h.Attributes = append(h.Attributes, fmt.Sprintf("vscale_range(%d,%d)", least, most))
	return true
}

func setEntryCount(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	count, ok := value.(ir.IntAttr)
	if ok {
		h.Attributes = append(h.Attributes, fmt.Sprintf(`!prof !{!"function_entry_count", i64 %d}`, count.Value))
	}
	return ok
}

func setVecTypeHint(b *flat.Builder, h *flat.Header, value ir.Attr) bool {
	params, _ := dialect.VecTypeHint.Read(value)
	hint := b.Op.WrittenType(string(params["hint"]))
	if hint == nil {
		return false
	}
	sign := 0
	if params["is_signed"] == "true" {
		sign = 1
	}
	h.Attributes = append(h.Attributes, fmt.Sprintf("!vec_type_hint !{%s undef, i32 %d}", irType(b.TypeOf(hint)), sign))
	return true
}

func setPersonality(b *flat.Builder, h *flat.Header, value ir.Attr) bool {
	if !ir.Is[*ir.SymbolRef](value) {
		return false
	}
	h.Personality, _ = calleeOf(b, value)
	return true
}
