package ide

import (
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lsp/ide/describe"
	"memref-lsp/parser/source"
)

// Inlay is a remark that an editor shows within the text.
type Inlay struct {
	Offset int
	Text   string
}

// InlayChoice says which inlays to show.
type InlayChoice struct {
	Bytes  bool `json:"bytes"`
	Owners bool `json:"owners"`
	Lanes  bool `json:"lanes"`
}

// Inlays returns, after the results in a span, the size of each new buffer and the owner of each view.
func Inlays(s *analysis.Snapshot, span source.Span, choice InlayChoice) (inlays []Inlay) {
	d := describe.New(s)
	var search func(op *ir.Op)
	search = func(op *ir.Op) {
		if op.Has(ir.GlobalLike) && choice.Bytes {
			inlays = appendInlay(inlays, op.SymbolSpan(), describe.Size(dialect.GlobalType(op)))
		} else if op.Def != nil && len(op.Results) > 0 && op.Result().Name() != "" && ir.IsMemRef(op.Result().Type) {
			v := op.Result()
			if owner := d.Owner(v); owner == v && choice.Bytes && v.Viewed() == nil {
				inlays = appendInlay(inlays, v.Span(), d.Allocated(v))
			} else if owner != v && owner != nil && choice.Owners && len(op.Results) == 1 {
				inlays = appendInlay(inlays, v.Span(), "in "+owner.Ref())
			}
		}
		for _, region := range op.Regions {
			for _, block := range region.Blocks {
				for inner := range block.OpsIn(span) {
					search(inner)
				}
			}
		}
	}
	for _, section := range s.Sections {
		if section.Span().Overlaps(span) {
			search(section.Root)
		}
	}
	return slices.DeleteFunc(inlays, func(inlay Inlay) bool { return !span.Touches(inlay.Offset) })
}

func appendInlay(inlays []Inlay, after source.Span, text string) []Inlay {
	if text == "" {
		return inlays
	}
	return append(inlays, Inlay{after.End, text})
}
