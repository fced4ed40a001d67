package ide

import (
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

var (
	beforeType   = lazyregexp.New(`(:|->|\bto|\binto|:[^=]*[,(])\s*$`)
	beforeLayout = lazyregexp.New(`(memref<[^<>,]*(?:<[^<>]*>)?)(, *(?:strided<[^<>]*>|#\w+))?,\s*$`)

	memorySpaces = []Completion{
		{Label: "#gpu.address_space<workgroup>", Kind: AttributeKind},
		{Label: "#gpu.address_space<private>", Kind: AttributeKind},
		{Label: "#gpu.address_space<global>", Kind: AttributeKind},
		{Label: "#spirv.storage_class<StorageBuffer>", Kind: AttributeKind},
		{Label: "#spirv.storage_class<Workgroup>", Kind: AttributeKind},
		{Label: "#amdgpu.address_space<fat_raw_buffer>", Kind: AttributeKind},
	}
	builtinTypes = []Completion{
		{Label: "memref", Snippet: "memref<${1:4x4}x${2:f32}>", Kind: TypeKind},
		{Label: "vector", Snippet: "vector<${1:4}x${2:f32}>", Kind: TypeKind},
		{Label: "tensor", Snippet: "tensor<${1:4x4}x${2:f32}>", Kind: TypeKind},
	}
	scalarTypes = []ir.Type{ir.Index, ir.I1, ir.I8, ir.I16, ir.I32, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64}
)

// types completes a type or a layout, where the text before the cursor asks for one.
func (t typing) types() (all []Completion) {
	if match := beforeLayout.FindStringSubmatch(t.line); match != nil {
		if match[2] == "" {
			all = t.layouts(match[1] + ">")
		}
		return slices.Concat(all, t.aliases('#'), t.spaces())
	}
	if !t.wantsType() {
		return nil
	}
	seen := map[string]bool{}
	add := func(c Completion) {
		if !seen[c.Label] {
			all = append(all, c)
			seen[c.Label] = true
		}
	}
	aliases, terms := t.aliases('!'), t.s.SectionAt(t.word.Start).Terms
	likely, why := t.likelyTypes()
	for _, typ := range likely {
		if i := slices.IndexFunc(aliases, func(c Completion) bool { return terms.Alias(c.Label).Term == typ }); i >= 0 {
			add(aliases[i])
		}
		if typ != nil && !isAbridged(typ.String()) {
			add(Completion{Label: typ.String(), Detail: why, Kind: TypeKind})
		}
	}
	for _, c := range slices.Concat(aliases, builtinTypes, scalars(), t.loadedTerms('!', TypeKind)) {
		add(c)
	}
	return all
}

// wantsType asks the op's syntax, as a ':' or a 'to' may also stand before a list or a value.
func (t typing) wantsType() bool {
	if strings.HasPrefix(t.typed(), "!") {
		return true
	}
	if head, ok := t.head(); ok && t.op.Node.Form != parser.Generic && !strings.Contains(head, "{") {
		_, own := t.piecesWith("i1")
		if own != nil && (own.Role == parser.Type || own.Role == parser.BindingType) {
			return true
		}
		// A constant's type is a part of its attribute.
		return t.def.Has(ir.ConstantLike) && strings.HasSuffix(strings.TrimSpace(head), ":")
	}
	return beforeType.MatchString(t.line)
}

func scalars() (all []Completion) {
	for _, scalar := range scalarTypes {
		all = append(all, Completion{Label: scalar.String(), Kind: TypeKind})
	}
	return all
}

// spaces returns the memory spaces, if the cursor is where a memref type has one.
func (t typing) spaces() []Completion {
	if !beforeLayout.MatchString(t.line) {
		return nil
	}
	return memorySpaces
}

// likelyTypes returns the type of the operand that is asked for, or those that a result could have. Any may be nil.
func (t typing) likelyTypes() (types []ir.Type, why string) {
	before, own := t.piecesWith("i1")
	if own == nil || own.Role != parser.Type {
		return nil, ""
	}
	isAskedFor := func(p parser.Piece) bool { return p.Slot == own.Slot || own.Slot == parser.AllOperands }
	operands := t.operandTypes(before, isAskedFor)
	written, target := earlier(before, own), t.target(before)
	switch {
	case written < len(operands):
		return operands[written : written+1], "the operand's type"
	case target.Has(ir.GlobalLike):
		return []ir.Type{dialect.GlobalType(target)}, "the global's type"
	case target.Has(ir.FunctionLike) && isPlainCall(t.def):
		results := dialect.Signature(target).Results
		return results[min(written, len(results)):], "the callee's result"
	}
	if inferred := t.inferredResult(); inferred != nil {
		return t.withReductions(inferred), "inferred"
	}
	// A result that is tied to the operands; those of a select follow its condition.
	operands = t.operandTypes(before, func(p parser.Piece) bool { return !t.isIndex(p) })
	slices.Reverse(operands)
	return operands, "an operand's type"
}

// isIndex reports whether an operand is an index whatever the op's other types are.
func (t typing) isIndex(operand parser.Piece) bool {
	if int(operand.Slot) >= len(t.def.Operands) {
		return false
	}
	return t.def.Operands[operand.Slot].Derivation == ir.Exactly{Type: ir.Index}
}

// withReductions adds the type that a subview has without its dimensions of size 1.
func (t typing) withReductions(inferred *ir.MemRef) []ir.Type {
	view, _ := layout.Of(inferred)
	units := make([]bool, inferred.Rank())
	for dim, size := range inferred.Shape {
		units[dim] = size.Is(1)
	}
	if t.def.View.Kind != ir.SliceView || !slices.Contains(units, true) {
		return []ir.Type{inferred}
	}
	return []ir.Type{inferred, layout.Type(view.Without(units), inferred)}
}

// inferredResult ends a view op with a type that is surely wrong, and takes what the checker offers in its place.
func (t typing) inferredResult() *ir.MemRef {
	if t.def.View == nil {
		return nil
	}
	const wrong = "i12345"
	rest := source.Span{Start: t.word.Start, End: max(t.word.End, t.s.Text.LineAround(t.word.Start).End)}
	edited := t.s.Edit(source.Edit{Span: rest, Text: "memref<" + strings.Repeat("7x", t.resultRank()) + wrong + ">"})
	for _, d := range edited.DiagnosticsIn(edited.SectionAt(rest.Start)) {
		if d.Code == dialect.CodeViewType && d.Culprit().Start == rest.Start && len(d.Fixes) > 0 {
			if text := d.Fixes[0].Edits[0].Text; !strings.Contains(text, wrong) {
				return t.memRef(text)
			}
		}
	}
	return nil
}

// resultRank returns the number of sizes that a view op lists.
func (t typing) resultRank() (rank int) {
	before, _ := t.piecesWith("i1")
	for _, piece := range before {
		if name := t.variableOf(&piece); name == "static_sizes" || name == "static_output_shape" {
			rank++
		}
	}
	return rank
}

// memRef returns the ranked memref type that a text means, or nil.
func (t typing) memRef(text string) *ir.MemRef {
	section := t.s.SectionAt(t.word.Start)
	resolved, _ := section.Terms.Type(text, section.Body().Node.Len())
	memref, _ := resolved.(*ir.MemRef)
	return memref
}

// layouts offers the row-major and the fully dynamic layout of a memref type.
func (t typing) layouts(written string) (all []Completion) {
	memref := t.memRef(written)
	if memref == nil {
		return nil
	}
	dense, _ := layout.Of(memref)
	offer := func(strided *ir.Strided, detail string) Completion {
		return Completion{Label: strided.String(), Detail: detail, Kind: AttributeKind}
	}
	return []Completion{
		offer(&ir.Strided{Strides: dense.Strides, Offset: dense.Offset}, "row-major"),
		offer(&ir.Strided{Strides: dense.Strides}, "row-major, at any offset"),
		offer(&ir.Strided{Strides: make([]ir.Extent, memref.Rank())}, "any strides and offset"),
	}
}
