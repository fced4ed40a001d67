package spirv

import (
	"math"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// Each attribute that upstream's passes act on is carried over here, or gets a note.

// carryFunctionAttrs goes through the attributes that are not the op's own. Upstream's serializer takes
// any without a dialect for a decoration.
func (t *translator) carryFunctionAttrs(f *spv.Function, function *ir.Op) {
	for _, attr := range function.Attrs {
		hasName := func(def ir.AttrDef) bool { return def.Name == attr.Name }
		isInherent := slices.ContainsFunc(function.Def.Attrs, hasName)
		switch {
		case attr.Name == "spirv.entry_point_abi" && f.Entry:
			t.carryExecutionModes(f, attr.Value)
		case isInherent, attr.Name == "sym_visibility", strings.Contains(attr.Name, "."):
		case attr.Name == "function_control" && carryControl(f, attr.Value):
		case attr.Name == "linkage_attributes" && carryLinkage(f, attr.Value):
		default:
			t.notef("the attribute %s is left out; upstream makes a decoration of it if SPIR-V has one by that name",
				attr.Name)
		}
	}
}

func carryControl(f *spv.Function, attr ir.Attr) (carried bool) {
	var hints []string
	for hint := range strings.SplitSeq(dialect.FunctionControl.Get(attr, "value").Text(), "|") {
		if !spv.IsFunctionControl(hint) {
			return false
		}
		hints = append(hints, hint)
	}
	f.Control = hints
	return true
}

func carryLinkage(f *spv.Function, attr ir.Attr) (carried bool) {
	params, _ := dialect.LinkageAttributes.Read(attr)
	name := params["linkage_name"].Text()
	kind := params["linkage_type"].Attr().Body
	fits := kind == "Export" || kind == "LinkOnceODR"
	if f.Linkage != nil && f.Linkage.Type == "Import" {
		fits = kind == "Import"
	}
	if !fits || f.Entry || name == "" || !isPrintable(name) {
		return false
	}
	f.Linkage = &spv.Linkage{Name: name, Type: kind}
	return true
}

// carryExecutionModes sets the modes that the target has the capabilities for, as upstream does.
func (t *translator) carryExecutionModes(f *spv.Function, abi ir.Attr) {
	for _, mode := range []struct{ param, name, capability string }{
		{"subgroup_size", "SubgroupSize", "SubgroupDispatch"},
		{"target_width", "SignedZeroInfNanPreserve", "SignedZeroInfNanPreserve"},
	} {
		param := dialect.EntryPointABI.Get(abi, mode.param)
		switch {
		case param == "":
		case mode.name == "SubgroupSize" && !t.env.openCL:
			t.notef("%s leaves no code, as on Vulkan the host asks for it when it makes the pipeline", mode.param)
		case !t.env.has(mode.capability):
			t.notef("%s leaves no code, as the target lacks the capability %s", mode.param, mode.capability)
		default:
			f.Modes = append(f.Modes, spv.Mode{Name: mode.name, Value: wordOf(param)})
		}
	}
}

// carryDecoration follows an argument's spirv.decoration. param is nil if the argument is bound, not passed.
func (t *translator) carryDecoration(param *spv.Value, function *ir.Op, arg *ir.Value) {
	attr := dialect.ArgAttr(function, arg.Index(), "spirv.decoration")
	decoration := spv.Decoration(dialect.Decoration.Get(attr, "value"))
	isPointer := param != nil && param.Type.Class != ""
	switch {
	case isPointer && (decoration == spv.Aliased || decoration == spv.Restrict),
		param != nil && decoration == spv.RelaxedPrecision && !t.env.openCL:
		param.Decorations = append(param.Decorations, decoration)
	case attr != nil:
		t.notef("%s is left out of %s", attr, arg.Ref())
	}
	saysAliasing := decoration == spv.Aliased || decoration == spv.Restrict
	if isPointer && param.Type.Class == spv.PhysicalStorageBuffer && !saysAliasing {
		param.Decorations = append(param.Decorations, spv.Aliased) // it must have one of the two
	}
}

// withAccess returns a pointer that gives the alignment and the nontemporal flag of an instruction to its accesses.
func withAccess(where value, in *flat.Instr) value {
	p := *where.pointer
	p.access.Nontemporal = slices.Contains(in.Flags, "nontemporal")
	p.access.Alignment = uint32(min(in.Align, math.MaxUint32/2+1))
	where.pointer = &p
	return where
}

// carryOverflowFlags decorates an instruction that computes at the width of its op, where the target has the extension.
func (t *translator) carryOverflowFlags(in *flat.Instr, result value) {
	if !t.env.wrapDecorations || in.Source.Attr("overflowFlags") == nil || result.id == nil || result.id.Def() == nil {
		return
	}
	op := result.id.Def().Op
	canWrap := op == "IAdd" || op == "ISub" || op == "IMul" || op == "ShiftLeftLogical"
	if !canWrap || !slices.Contains([]flat.Opcode{flat.Add, flat.Sub, flat.Mul, flat.Shl}, in.Op) {
		return
	}
	for _, flag := range in.Flags {
		switch {
		case result.id.Type.Scalar().Width != flat.Width(result.of):
			t.notef("%s is left out, as %s is computed in a wider type", flag, result.of)
		case flag == "nsw":
			result.id.Decorations = append(result.id.Decorations, spv.NoSignedWrap)
		case flag == "nuw":
			result.id.Decorations = append(result.id.Decorations, spv.NoUnsignedWrap)
		}
	}
}

// assumesNoNaN reports whether the fast-math flags of the current instruction let it ignore NaNs.
func (t *translator) assumesNoNaN() bool {
	return slices.Contains(t.flags, "nnan") || slices.Contains(t.flags, "fast")
}

var roundings = map[string]spv.Decoration{
	"to_nearest_even": spv.RoundToNearestEven, "toward_zero": spv.RoundTowardZero,
	"upward": spv.RoundTowardPositive, "downward": spv.RoundTowardNegative,
}

// lowerTruncF keeps a rounding mode in the Text of its instructions.
func (p *plan) lowerTruncF(b *flat.Builder, op *ir.Op) {
	mode := op.Keyword("roundingmode")
	if mode == "to_nearest_even" && !p.env.openCL {
		b.Notef("the rounding mode is left out: Vulkan takes one only on the way into 16-bit storage")
	}
	if roundings[mode] == "" || !p.env.openCL {
		flat.Shared(op.Name())(b, op)
		return
	}
	var rows []*flat.Value
	for i, to := range b.PartTypes(op.Result().Type) {
		if scalar := flat.ScalarOf(to); scalar != ir.F16 && scalar != ir.F32 {
			b.Refuse("only f16 and f32 take a rounding mode")
		}
		from := b.Parts(&op.Uses[0])[i]
		rows = append(rows, b.Emit(&flat.Instr{Op: flat.FPTrunc, Text: mode, Args: []*flat.Value{from}}, to).Result())
	}
	b.SetResults(rows...)
}

func (t *translator) round(x value, to flat.Type, mode string) value {
	result := t.fromReal(to, t.real(x))
	result.id.Decorations = append(result.id.Decorations, roundings[mode])
	return result
}
