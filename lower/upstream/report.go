package upstream

import (
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

var (
	complaint = lazyregexp.New(`(?m)^<stdin>:(\d+):(\d+): error: (.*)`)
	warning   = lazyregexp.New(`(?m)^<stdin>:(\d+):(\d+): warning: (.*)`)
)

// report turns a tool's errors into gaps at their places.
func (r *run) report(failure *tool.Failure) {
	errs := complaint.FindAllStringSubmatch(failure.Stderr, -1)
	said := map[source.Span]bool{} // the first error of an op is the cause of its others
	for _, e := range errs {
		at := r.orStart(r.spanAt(e[1], e[2]))
		if !said[at] {
			r.Out.Gapf(at, "%s says: %s%s", failure.Program, strings.TrimSpace(e[3]), r.hint(at))
		}
		said[at] = true
	}
	if len(errs) == 0 || failure.Ending == tool.Crashed {
		r.Out.Gapf(r.orStart(source.Span{}), "%v", failure)
	}
}

// reportWarnings turns what a tool warns of in a run that succeeds into notes.
func (r *run) reportWarnings(program, stderr string) {
	for _, w := range warning.FindAllStringSubmatch(stderr, -1) {
		if !r.warned[w[0]] { // the run with debug information repeats it
			r.Out.Notef(r.orStart(r.spanAt(w[1], w[2])), "%s warns: %s", program, strings.TrimSpace(w[3]))
		}
		r.warned[w[0]] = true
	}
}

// hint names the commonest cause of a failure that upstream's message does not.
func (r *run) hint(at source.Span) string {
	op := r.Snapshot.OpAt(at.Start)
	isKernel := op.Has(ir.Attributions) && dialect.IsKernel(op)
	if r.Target == "spirv" && isKernel && op.Attr("spirv.entry_point_abi") == nil {
		return "; upstream needs spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [x, y, z]> on a kernel"
	}
	return ""
}

// explainSilence keeps an op of which nothing is left from giving an empty preview without a word.
func (r *run) explainSilence() {
	inFocus := func(line listing.Line) bool { return line.From.Overlaps(r.Focus) }
	if r.Focus.Len() > 0 && !r.Out.HasGaps() && !slices.ContainsFunc(r.Out.Lines, inFocus) {
		r.Out.Notef(r.Focus, "no line of upstream's output is known to come from here; "+
			"the op may be folded into others")
	}
}

// orStart gives a message that has no place of its own that of the first op.
func (r *run) orStart(span source.Span) source.Span {
	if span.Len() > 0 {
		return span
	}
	for op := range r.Section.Body().Ops() {
		return op.NameSpan()
	}
	return r.Section.Root.NameSpan()
}
