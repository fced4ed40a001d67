package ide

import (
	"context"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/lower"
	"memref-lsp/parser/source"
)

// What the editors show of the lanes of a GPU.

func laneOptions(request lower.Request) lanes.Options {
	return lanes.Options{Chip: request.Chip, ProjectChip: request.ProjectChip}
}

// kernelAround returns the innermost kernel that runs an op or is that op, or nil.
func kernelAround(s *analysis.Snapshot, op *ir.Op) *lanes.Kernel {
	kernels := lanes.KernelsIn(s, op.NameSpan())
	if len(kernels) == 0 {
		return nil
	}
	return kernels[len(kernels)-1]
}

// lanes says what the waves of a kernel make of a valid op, and reports whether there was anything to say.
func (p *Page) lanes(ctx context.Context, s *analysis.Snapshot, op *ir.Op, request lower.Request) bool {
	before, options := len(p.blocks), laneOptions(request)
	switch meaning := op.Interfaces(); {
	case meaning.Matrix != nil:
		p.matrix(s, op, options)
	case meaning.Access != nil, meaning.Moves != nil:
		p.access(ctx, s, op, options)
	case op.Has(ir.FunctionLike), meaning.Launch != nil:
		p.kernel(s, op, options)
	case len(op.Results) == 1:
		p.placement(s, op.Result(), options)
	}
	return len(p.blocks) > before
}

func (p *Page) access(ctx context.Context, s *analysis.Snapshot, op *ir.Op, options lanes.Options) {
	kernel := kernelAround(s, op)
	if kernel == nil {
		return
	}
	isHovered := func(site *trace.Site) bool { return site.Op == op && site.Space != trace.Private }
	for _, f := range kernel.Measure(ctx, options, lanes.Prompt, isHovered) {
		p.title(f.MemRef.Ref() + ": " + explain.Headline(f) + " on " + f.Chip.Name)
		p.explanation(explain.Access(f, f.Cure(ctx)))
		p.text(strings.Join(slices.Concat(explain.Setup(f.Setup), explain.Assumptions(f)), " "))
	}
}

func (p *Page) matrix(s *analysis.Snapshot, op *ir.Op, options lanes.Options) {
	kernel := kernelAround(s, op)
	text, shown := explain.Matrix(op, lanes.ChipFor(op, kernel, options))
	if shown != nil {
		p.title("Lanes on " + shown.Name)
		p.explanation(text)
	}
}

func (p *Page) kernel(s *analysis.Snapshot, op *ir.Op, options lanes.Options) {
	kernel := kernelAround(s, op)
	if kernel == nil || kernel.Op != op {
		return
	}
	setup := kernel.Setup(options)
	p.title("Workgroup memory on " + setup.Chip.Name)
	p.explanation(explain.Kernel(setup))
	p.text(strings.Join(explain.Setup(setup), " "))
}

// placement gives the range of a value, if it is one of the numbers that place a thread.
func (p *Page) placement(s *analysis.Snapshot, v *ir.Value, options lanes.Options) {
	if _, _, isPlacement := trace.Placement(v); !isPlacement {
		return
	}
	kernel := kernelAround(s, v.Owner())
	if kernel == nil {
		return
	}
	if text := explain.Range(kernel.Setup(options), v); text != "" {
		p.text(text)
	}
}

func (p *Page) title(text string) {
	p.blocks = append(p.blocks, block{"**" + escaped(text) + "**", text})
}

func (p *Page) rule() { p.blocks = append(p.blocks, block{"---", "---"}) }

func (p *Page) explanation(text explain.Text) {
	for _, paragraph := range text {
		if paragraph.Picture != nil {
			p.code("text", strings.Join(paragraph.Picture, "\n"))
		} else {
			p.text(paragraph.Prose)
		}
	}
}

// LaneInlays returns a remark after each access in a span that has a bank conflict or wastes its cache lines.
func LaneInlays(ctx context.Context, s *analysis.Snapshot, span source.Span, request lower.Request) (inlays []Inlay) {
	isShown := func(site *trace.Site) bool { return span.Touches(site.Op.NameSpan().End) }
	for _, kernel := range lanes.KernelsIn(s, span) {
		options := laneOptions(request)
		if kernel.Setup(options).IsBlockGuessed {
			continue
		}
		for _, f := range kernel.Measure(ctx, options, lanes.Casual, isShown) {
			inlay := Inlay{f.Op.NameSpan().End, explain.Remark(f)}
			if inlay.Text != "" && !slices.Contains(inlays, inlay) {
				inlays = append(inlays, inlay)
			}
		}
	}
	return inlays
}
