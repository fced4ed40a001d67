package upstream

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// frame matches the first and the last line of a function.
type frame struct{ first, last *lazyregexp.Regexp }

// functionFrames are by language. In MLIR's print, a function is indented by its one module.
var functionFrames = map[string]frame{
	"llvm":   {lazyregexp.New(`^define `), lazyregexp.New(`^}`)},
	"amdgpu": {lazyregexp.New(`^\S+:\s+; @`), lazyregexp.New(`^\.Lfunc_end`)},
	"spirv":  {lazyregexp.New(`= OpFunction `), lazyregexp.New(`OpFunctionEnd`)},
	"mlir":   {lazyregexp.New(`^  \w+\.func .*{$`), lazyregexp.New(`^  }`)},
}

// claimFunctions gives each function its lines that have no origin, such as
// labels and the last brace, so that a preview of that function is whole.
func (r *run) claimFunctions(lines []listing.Line, f frame) {
	first := -1
	for i, line := range lines {
		switch {
		case f.first.MatchString(line.Text):
			first = i
		case first >= 0 && f.last.MatchString(line.Text):
			r.claim(lines[first : i+1])
			first = -1
		}
	}
}

func (r *run) claim(function []listing.Line) {
	known := slices.IndexFunc(function, func(line listing.Line) bool { return line.From.Len() > 0 })
	if known < 0 {
		return
	}
	name := r.functionAround(function[known].From)
	for i := range function {
		if function[i].From.Len() == 0 {
			function[i].From = name
		}
	}
}

// functionAround returns the name of the op that defines the symbol around a span.
func (r *run) functionAround(span source.Span) source.Span {
	op := r.Snapshot.OpAt(span.Start)
	for op.Block != nil && !op.Has(ir.Symbol) {
		op = op.Parent()
	}
	return op.NameSpan()
}
