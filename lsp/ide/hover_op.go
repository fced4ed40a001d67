package ide

import (
	"context"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide/describe"
	"memref-lsp/parser/source"
)

func (p *Page) op(ctx context.Context, s *analysis.Snapshot, op *ir.Op, request lower.Request) {
	def := op.Definition()
	if def == nil {
		p.code("mlir", clip(s.Text, op.NameSpan()))
		p.text("This op is not known, so it is not checked. Known ops inside it are.")
		return
	}
	isValid := op.Def != nil && !s.Invalid(op)
	if isValid && describe.MovesElements(op) {
		p.layout(describe.New(s).Value(op.Result())) // first, as a hover shows only its top without scrolling
	}
	if isValid && p.lanes(ctx, s, op, request) {
		p.rule()
	}
	if def.Loaded != nil {
		p.loadedOp(def)
		return
	}
	p.code("mlir", usageOf(def, true).text)
	p.text(def.Summary)
	if isValid && !op.Has(ir.SymbolTable) {
		p.lowering(ctx, s, op, request)
	}
}

// mostHoverLines is how much lowered code a hover shows.
const mostHoverLines = 40

func (p *Page) lowering(ctx context.Context, s *analysis.Snapshot, op *ir.Op, request lower.Request) {
	request.Span, request.Engine = op.NameSpan(), lower.Native // a hover does not wait for a program
	request.Target = ChooseTarget(s, request.Target, request.Span)
	lowered, err := lower.Lower(ctx, s, request)
	if err != nil {
		p.text("No preview: " + err.Error())
		return
	}
	p.heading(TargetTitle(request.Target))
	var lines []string
	for _, line := range lowered.Lines[:min(len(lowered.Lines), mostHoverLines)] {
		lines = append(lines, brief(strings.TrimPrefix(line.Text, "  ")))
	}
	if rest := len(lowered.Lines) - len(lines); rest > 0 {
		lines = append(lines, lowered.Comment(source.Count(rest, "more line")+" in the preview"))
	}
	if len(lines) == 0 {
		p.text("This op needs no instruction of its own.")
	} else if !lowered.HasGaps() {
		p.code(lowered.Language, strings.Join(lines, "\n"))
	}
	for _, note := range lowered.Notes {
		p.text(note.Message)
	}
}
