package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// release is the end of a buffer, by an op or by the function that it calls.
type release struct {
	operand *ir.Use
	freeing
}

// freeing is what is remembered of a release. It holds no op, so that a long function need not stay in memory.
type freeing struct {
	at      source.Span // the op's name
	who     string      // that name, or the callee's
	inside  source.Span // where the callee frees it, if there is one
	resizes bool        // it frees the buffer only if that must grow
	later   bool        // it is asynchronous, and so happens when its tokens say
}

// releasesOf returns what the current op frees.
func (p *pass) releasesOf(op *ir.Op) (releases []release) {
	if use := op.Freed(); use != nil {
		token := op.Effect(ir.Free).Token
		releases = append(releases, release{use, freeing{
			at: op.NameSpan(), who: op.Name(),
			resizes: op.Effect(ir.Allocate) != nil,
			later:   token != "" && len(op.ResultGroup(token)) > 0,
		}})
	}
	for f := range p.calledFacts(freesArgument, resizesArgument) {
		releases = append(releases, release{f.operand(), freeing{
			at: op.NameSpan(), who: f.call.callee.String(), inside: p.siteOf(f),
			resizes: f.kind == resizesArgument,
		}})
	}
	return releases
}

// releaseOf returns what has certainly freed a buffer by now, or nil.
func (p *pass) releaseOf(m *memory) *freeing { return p.frees.find(p.freed, m.Buffer.ID()) }

// explain adds the place in the callee, if there is one.
func (f *freeing) explain(d *source.Diagnostic) *source.Diagnostic {
	if f.inside.Len() > 0 {
		d.Note(f.inside, f.who+" frees its argument here")
	}
	return d
}

// offerRemoval adds a fix that deletes the op, if that does nothing but free.
func (r *release) offerRemoval(d *source.Diagnostic) {
	if op := r.operand.Op; len(op.Results) == 0 && op.Def.Call == nil {
		d.Fix("Remove this "+op.Name(), op.Span(), "")
	}
}
