package cli

import (
	"slices"

	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/analysis/lanes/trace"
)

// placedFigure is an access in the JSON of lanes. That is a released format: add fields, but change none.
type placedFigure struct {
	Line   int         `json:"line"`
	Column int         `json:"column"`
	Kernel string      `json:"kernel"`
	Op     string      `json:"op"`
	MemRef string      `json:"memref"`
	Kind   string      `json:"kind"`
	Space  trace.Space `json:"space"`
	Bytes  *int64      `json:"bytes"`

	Ways        *int     `json:"ways"`
	ExtraCycles *int     `json:"extraCycles"`
	Instruction *string  `json:"instruction"`
	Lines       *int     `json:"lines"`
	Used        *float64 `json:"used"`
	Reason      string   `json:"reason,omitempty"`

	Sampled     bool     `json:"sampled"`
	Chip        string   `json:"chip"`
	Wave        int      `json:"wave"`
	Block       [3]int64 `json:"block"`
	Assumptions []string `json:"assumptions"`
}

func (in input) placeFigures(figures []*lanes.Figure) []placedFigure {
	all := make([]placedFigure, len(figures))
	for i, f := range figures {
		at := in.locate(f.Op.NameSpan())
		p := placedFigure{
			Line: at.Line, Column: at.Column, Kernel: f.Kernel.Name(), Op: f.Op.Name(), MemRef: f.MemRef.Ref(),
			Kind: f.Kind.String(), Space: f.Space, Reason: f.Reason,
			Sampled: f.IsSampled, Chip: f.Chip.Name, Wave: f.Wave, Block: f.Block,
			Assumptions: slices.Concat(explain.Setup(f.Setup), explain.Assumptions(f)),
		}
		if f.Bytes > 0 {
			p.Bytes = &f.Bytes
		}
		if f.Banks != nil {
			p.Ways, p.ExtraCycles, p.Instruction = &f.Banks.Ways, &f.Banks.ExtraCycles, new(f.Instruction())
		}
		if f.Lines != nil {
			p.Lines, p.Used = &f.Lines.Count, new(f.Lines.Used())
		}
		all[i] = p
	}
	return all
}
