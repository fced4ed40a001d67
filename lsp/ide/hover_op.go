package ide

import (
	"context"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower"
	"memref-lsp/parser/source"
)

func (p *page) op(ctx context.Context, s *analysis.Snapshot, op *ir.Op, request lower.Request) {
	def := dialect.Lookup(op.Name())
	if def == nil {
		p.code("mlir", clip(s.Text, op.NameSpan()))
		p.text("This op is not known, so it is not checked. Known ops inside it are.")
		return
	}
	p.code("mlir", usageOf(def, true).text)
	if p.text(def.Summary); op.Def != nil && !op.Has(ir.SymbolTable) && !s.Invalid(op) {
		p.lowering(ctx, s, op, request)
	}
}

// mostHoverLines is how much lowered code a hover shows.
const mostHoverLines = 40

func (p *page) lowering(ctx context.Context, s *analysis.Snapshot, op *ir.Op, request lower.Request) {
	request.Span, request.Engine = op.NameSpan(), lower.Native // a hover does not wait for a program
	request.Target = ChooseTarget(s, request.Target, request.Span)
	lowered, err := lower.Lower(ctx, s, request)
	if err != nil {
		p.text("No preview: " + err.Error())
		return
	}
	p.rule()
	p.strong(TargetTitle(request.Target))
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
		p.text(brief(note.Message))
	}
}
