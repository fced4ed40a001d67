package llvm

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Upstream copies the attributes of a function to its llvm.func, where those of certain names take effect.

// headerRule puts an attribute into a header. It reports whether the value is of a kind that it knows.
type headerRule func(b *flat.Builder, h *flat.Header, value ir.Attr) bool

// keywordRules serve the attributes that the LLVM dialect writes as keywords.
var keywordRules = map[string]headerRule{
	"linkage":      setLinkage,
	"llvm.linkage": setLinkage,
	"CConv": func(_ *flat.Builder, h *flat.Header, value ir.Attr) (ok bool) {
		h.Convention, ok = callingConvention(value)
		return ok
	},
	"visibility_": func(_ *flat.Builder, h *flat.Header, value ir.Attr) (ok bool) {
		h.Visibility, ok = caseOf(value, "", "hidden", "protected")
		return ok
	},
	"unnamed_addr": func(_ *flat.Builder, h *flat.Header, value ir.Attr) (ok bool) {
		h.UnnamedAddr, ok = caseOf(value, "", "local_unnamed_addr", "unnamed_addr")
		return ok
	},
	"func.varargs": func(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
		h.VarArgs = value == ir.Bool(true)
		return ir.TypeOf(value) == ir.I1
	},
	"llvm.readnone": func(b *flat.Builder, h *flat.Header, _ ir.Attr) bool {
		h.DialectAttrs = append(h.DialectAttrs, ir.NamedAttr{Name: "memory_effects", Value: noMemoryEffects})
		return setMemoryEffects(b, h, noMemoryEffects)
	},
}

// declarationRules serve any function.
var declarationRules = map[string]headerRule{
	"convergent":    flag("convergent"),
	"no_unwind":     flag("nounwind"),
	"will_return":   flag("willreturn"),
	"no_inline":     flag("noinline"),
	"always_inline": flag("alwaysinline"),
	"inline_hint":   flag("inlinehint"),
	"optimize_none": flag("optnone"),

	"passthrough":     setPassthrough,
	"memory_effects":  setMemoryEffects,
	"uwtable_kind":    setUnwindTable,
	"frame_pointer":   setFramePointer,
	"target_features": setTargetFeatures,

	"reqd_work_group_size":      integerMetadata("reqd_work_group_size"),
	"work_group_size_hint":      integerMetadata("work_group_size_hint"),
	"intel_reqd_sub_group_size": integerMetadata("intel_reqd_sub_group_size"),
	"vec_type_hint":             setVecTypeHint,

	"dso_local": func(_ *flat.Builder, h *flat.Header, _ ir.Attr) bool {
		h.DSOLocal = true
		return true
	},
	"garbageCollector": func(_ *flat.Builder, h *flat.Header, value ir.Attr) (ok bool) {
		h.GC, ok = textOf(value)
		return ok
	},
	"alignment": func(_ *flat.Builder, h *flat.Header, value ir.Attr) (ok bool) {
		h.Align, ok = alignmentOf(value)
		return ok
	},
}

// definitionRules serve a function with a body. Upstream ignores these attributes on a declaration.
var definitionRules = map[string]headerRule{
	"arm_streaming":            flag(`"aarch64_pstate_sm_enabled"`),
	"arm_locally_streaming":    flag(`"aarch64_pstate_sm_body"`),
	"arm_streaming_compatible": flag(`"aarch64_pstate_sm_compatible"`),
	"arm_new_za":               flag(`"aarch64_new_za"`),
	"arm_in_za":                flag(`"aarch64_in_za"`),
	"arm_out_za":               flag(`"aarch64_out_za"`),
	"arm_inout_za":             flag(`"aarch64_inout_za"`),
	"arm_preserves_za":         flag(`"aarch64_preserves_za"`),

	"target_cpu":                keyed("target-cpu"),
	"tune_cpu":                  keyed("tune-cpu"),
	"reciprocal_estimates":      keyed("reciprocal-estimates"),
	"prefer_vector_width":       keyed("prefer-vector-width"),
	"no_infs_fp_math":           keyed("no-infs-fp-math"),
	"no_nans_fp_math":           keyed("no-nans-fp-math"),
	"no_signed_zeros_fp_math":   keyed("no-signed-zeros-fp-math"),
	"denormal_fp_math":          keyed("denormal-fp-math"),
	"denormal_fp_math_f32":      keyed("denormal-fp-math-f32"),
	"fp_contract":               keyed("fp-contract"),
	"instrument_function_entry": keyed("instrument-function-entry"),
	"instrument_function_exit":  keyed("instrument-function-exit"),

	"vscale_range":         setVScaleRange,
	"function_entry_count": setEntryCount,
	"personality":          setPersonality,
	"section": func(_ *flat.Builder, h *flat.Header, value ir.Attr) (ok bool) {
		h.Section, ok = textOf(value)
		return ok
	},
}

// carryFunctionAttrs gives f what the attributes of the current op say, and notes those that it cannot carry.
func carryFunctionAttrs(b *flat.Builder, f *flat.Function) {
	hasBody := b.Op.Regions[0].Entry() != nil
	for _, attr := range b.Op.Attrs {
		switch own := b.Target.FunctionAttrs[attr.Name]; {
		case own != nil:
			own(b, f, attr.Value)
		case isOverridden(b.Op, attr.Name):
		case !carryAttr(b, &f.Header, attr, hasBody):
			b.Notef("%s is left out, as LLVM has no form for %s", attr.Name, attr.Value)
		case isForOtherTarget(attr.Name):
			b.Notef("%s is left out, as this target has no rule for it; upstream 22 can act on it", attr.Name)
		}
	}
	checkLinkage(b, &f.Header, hasBody)
	if slices.Contains(f.Attributes, "optnone") && !slices.Contains(f.Attributes, "noinline") {
		carryAttr(b, &f.Header, ir.NamedAttr{Name: "no_inline", Value: ir.UnitAttr{}}, hasBody) // LLVM needs both
	}
}

// carryAttr reports false if the attribute has a rule that does not know its value.
func carryAttr(b *flat.Builder, h *flat.Header, attr ir.NamedAttr, hasBody bool) bool {
	if rule := keywordRules[attr.Name]; rule != nil {
		return rule(b, h, attr.Value)
	}
	rule := declarationRules[attr.Name]
	if rule == nil && hasBody {
		rule = definitionRules[attr.Name]
	}
	if rule == nil {
		return true
	}
	if !rule(b, h, attr.Value) {
		return false
	}
	h.DialectAttrs = append(h.DialectAttrs, attr)
	return true
}

// isOverridden reports whether upstream ignores an attribute that it would act on elsewhere.
func isOverridden(function *ir.Op, name string) bool {
	switch name {
	case "no_inline": // on a func.func it speaks to MLIR's inliner alone
		return function.Is("func.func")
	case "llvm.linkage":
		return function.Attr("linkage") != nil
	case "memory_effects":
		return function.Attr("llvm.readnone") != nil
	}
	return false
}

func isForOtherTarget(name string) bool {
	owner, _, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"rocdl", "nvvm", "xevm", "comdat"}, owner)
}

var (
	definitionLinkages = []string{
		"private", "internal", "available_externally", "linkonce", "weak", "linkonce_odr", "weak_odr",
	}
	declarationLinkages = []string{"extern_weak"}
)

func setLinkage(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
	linkage := dialect.Linkage.Get(value, "value").Text()
	if linkage != "external" {
		h.Linkage = linkage
	}
	return linkage != ""
}

func checkLinkage(b *flat.Builder, h *flat.Header, hasBody bool) {
	switch {
	case h.Linkage == "":
	case hasBody && !slices.Contains(definitionLinkages, h.Linkage):
		b.Refuse("a function with a body cannot have %s linkage", h.Linkage)
	case !hasBody && !slices.Contains(declarationLinkages, h.Linkage):
		b.Refuse("a function without a body cannot have %s linkage", h.Linkage)
	case h.Linkage == "private" || h.Linkage == "internal":
		h.Visibility = "" // LLVM allows no other for a symbol that the linker never sees
	}
}

// flag makes the rule of an attribute that says something by being there.
func flag(text string) headerRule {
	return func(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
		if value != (ir.UnitAttr{}) {
			return false
		}
		h.Attributes = append(h.Attributes, text)
		return true
	}
}

// keyed makes the rule of a string or a boolean that becomes "key"="value".
func keyed(key string) headerRule {
	return func(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
		text, ok := textOf(value)
		if ir.TypeOf(value) == ir.I1 {
			text, ok = value.String(), true
		}
		if ok {
			h.SetAttribute(key, text)
		}
		return ok
	}
}

// integerMetadata makes the rule of an integer, or a list of them, that becomes a node of metadata.
func integerMetadata(name string) headerRule {
	return func(_ *flat.Builder, h *flat.Header, value ir.Attr) bool {
		ints, ok := ir.IntsOf(value)
		if n, isInt := value.(ir.IntAttr); isInt {
			ints, ok = []int64{n.Value}, true
		}
		if ok {
			operands := list(ints, func(n int64) string { return fmt.Sprintf("i32 %d", n) })
			h.Attributes = append(h.Attributes, "!"+name+" !{"+operands+"}")
		}
		return ok
	}
}

func textOf(value ir.Attr) (string, bool) {
	text, ok := value.(ir.StringAttr)
	return string(text), ok
}

// caseOf returns the word of an enumeration that is stored as an integer.
func caseOf(value ir.Attr, words ...string) (string, bool) {
	n, ok := value.(ir.IntAttr)
	if !ok || n.Value < 0 || n.Value >= int64(len(words)) {
		return "", false
	}
	return words[n.Value], true
}

func alignmentOf(value ir.Attr) (int64, bool) {
	n, ok := value.(ir.IntAttr)
	if !ok || n.Value > 1<<32 || n.Value != flat.CeilPowerOfTwo(n.Value) {
		return 0, false
	}
	return n.Value, true
}
