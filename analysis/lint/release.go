package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// release is the end of a buffer, by an op or by the function that it calls.
type release struct {
	operand *ir.Use
	by      *ir.Op
	who     string      // the op's name, or the callee's
	inside  source.Span // where the callee frees it, if there is one
	resizes bool        // it frees the buffer only if that must grow
	later   bool        // it is asynchronous, and so happens when its tokens say
}

// releasesOf returns what the current op frees.
func (p *pass) releasesOf(op *ir.Op) (releases []release) {
	if use := op.Freed(); use != nil {
		token := op.Effect(ir.Free).Token
		releases = append(releases, release{
			operand: use, by: op, who: op.Name(),
			resizes: op.Effect(ir.Allocate) != nil,
			later:   token != "" && len(op.ResultGroup(token)) > 0,
		})
	}
	for f := range p.calledFacts(freesArgument, resizesArgument) {
		releases = append(releases, release{
			operand: f.operand(), by: op, who: f.call.callee.String(), inside: p.siteOf(f),
			resizes: f.kind == resizesArgument,
		})
	}
	return releases
}

// releaseOf returns what has certainly freed a buffer by now, or nil.
func (p *pass) releaseOf(m *memory) *release { return p.frees.find(p.freed, m.Buffer) }

// explain adds the place in the callee, if there is one.
func (r *release) explain(d *source.Diagnostic) *source.Diagnostic {
	if r.inside.Len() > 0 {
		d.Note(r.inside, r.who+" frees its argument here")
	}
	return d
}

// offerRemoval adds a fix that deletes the op, if that does nothing but free.
func (r *release) offerRemoval(d *source.Diagnostic) {
	if len(r.by.Results) == 0 && r.by.Def.Call == nil {
		d.Fix("Remove this "+r.by.Name(), r.by.Span(), "")
	}
}
