package ide

import (
	"regexp"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

var (
	beforeType   = regexp.MustCompile(`(:|->|\bto|\binto|:[^=]*[,(])\s*$`)
	beforeLayout = regexp.MustCompile(`(memref<[^<>,]*)(, *strided<[^<>]*>)?,\s*$`)

	spaces = []Completion{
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
		return slices.Concat(all, t.aliases('#'), spaces)
	}
	if !beforeType.MatchString(t.line) && !strings.HasPrefix(t.s.Text.Slice(t.word), "!") {
		return nil
	}
	add := func(label, detail string) {
		if !slices.ContainsFunc(all, func(c Completion) bool { return c.Label == label }) {
			all = append(all, Completion{Label: label, Detail: detail, Kind: TypeKind})
		}
	}
	aliases := t.aliases('!')
	for _, likely := range t.likelyTypes() {
		if i := slices.IndexFunc(aliases, func(c Completion) bool { return c.Detail == likely }); i >= 0 {
			add(aliases[i].Label, likely)
		}
		add(likely, "follows from the operands")
	}
	for _, alias := range aliases {
		add(alias.Label, alias.Detail)
	}
	all = append(all, builtinTypes...)
	for _, scalar := range scalarTypes {
		add(scalar.String(), "")
	}
	return all
}

// likelyTypes returns the type of the operand that is asked for, or the one inferred for a result.
func (t typing) likelyTypes() (texts []string) {
	before, own := t.piecesWith("i1")
	if own == nil || own.Role != parser.Type {
		return nil
	}
	if inferred := t.inferredResult(); inferred != "" {
		return []string{inferred}
	}
	types := t.operandTypes(before, func(p parser.Piece) bool { return p.Slot == own.Slot || own.Slot == parser.AllOperands })
	written := len(slices.DeleteFunc(slices.Clone(before), func(p parser.Piece) bool { return p.Role != parser.Type || p.Slot != own.Slot }))
	if written < len(types) {
		return []string{types[written].String()}
	}
	// A result that is tied to the operands; those of a select follow its condition.
	for _, operand := range slices.Backward(t.operandTypes(before, func(parser.Piece) bool { return true })) {
		texts = append(texts, operand.String())
	}
	return texts
}

// inferredResult ends the op with a type that is surely wrong, and takes what the checker offers in its place.
func (t typing) inferredResult() string {
	const wrong = "memref<i12345>"
	rest := source.Span{Start: t.word.Start, End: t.s.Text.LineAround(t.word.Start).End}
	for _, d := range t.s.Edit(source.Edit{Span: rest, Text: wrong}).Diagnostics() {
		if d.Code == dialect.CodeViewType && d.Culprit().Start == rest.Start && len(d.Fixes) > 0 {
			if text := d.Fixes[0].Edits[0].Text; !strings.Contains(text, "i12345") {
				return text
			}
		}
	}
	return ""
}

// layouts offers the row-major and the fully dynamic layout of a memref type.
func (t typing) layouts(written string) (all []Completion) {
	section := t.s.SectionAt(t.word.Start)
	resolved, _ := section.Terms.Type(written, len(section.Body().Node.Nodes))
	memref, ranked := resolved.(*ir.MemRef)
	if !ranked {
		return nil
	}
	dense, _ := layout.Of(memref)
	return []Completion{
		{Label: (&ir.Strided{Strides: dense.Strides, Offset: dense.Offset}).String(), Detail: "row-major", Kind: AttributeKind},
		{Label: (&ir.Strided{Strides: dense.Strides}).String(), Detail: "row-major, at any offset", Kind: AttributeKind},
		{Label: (&ir.Strided{Strides: make([]ir.Extent, memref.Rank())}).String(), Detail: "any strides and offset", Kind: AttributeKind},
	}
}
