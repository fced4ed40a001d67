package lsp

import (
	"encoding/json"
	"errors"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// changeParams are read here, since the library takes a change with a bad range for a whole new text.
type changeParams struct {
	TextDocument struct {
		URI     uri.URI
		Version int32
	}
	ContentChanges []change
}

type change struct {
	Range *struct{ Start, End *protocol.Position }
	Text  *string
}

// revision is the next version of a document, while its changes come in.
type revision struct {
	document
	draft *source.Draft
	isNew bool // the draft did not start from the snapshot's text
}

// didChange also takes the changes that have queued up behind this one, and analyses only the newest version.
func (s *server) didChange(raw []byte) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	revisions := map[uri.URI]*revision{}
	for more := true; more; raw, more = s.input.waitingChange() {
		err = errors.Join(err, s.revise(revisions, raw))
	}
	for _, r := range revisions {
		next := r.document
		next.Snapshot = s.analyseRevision(r)
		s.keep(&next)
	}
	return err
}

func (s *server) revise(revisions map[uri.URI]*revision, raw []byte) error {
	var params changeParams
	fault := json.Unmarshal(raw, &params)
	file := params.TextDocument.URI
	old := s.state.Load().documents[file]
	if old == nil {
		return errors.Join(fmt.Errorf("%s is not open", file), fault)
	}
	if revisions[file] == nil {
		revisions[file] = &revision{document: *old, draft: source.NewDraft(old.Text)}
	}
	r := revisions[file]
	r.version = params.TextDocument.Version
	if fault != nil {
		r.lost = fault
		return fault
	}
	for _, c := range params.ContentChanges {
		s.apply(r, c)
	}
	return nil
}

func (s *server) apply(r *revision, c change) {
	switch {
	case c.Text == nil || c.Range != nil && (c.Range.Start == nil || c.Range.End == nil):
		r.lost = errors.New("an edit lacks its text or a position")
	case c.Range == nil:
		s.forgetCheck(r.uri)
		r.draft = source.NewDraft(source.NewText(source.WithoutLoneCR(*c.Text)))
		r.loneCRs = loneCRsIn(*c.Text, 0)
		r.isNew = true
		r.lost = nil
	case r.lost == nil:
		s.applyEdit(r, *c.Range.Start, *c.Range.End, *c.Text)
	}
}

func (s *server) applyEdit(r *revision, start, end protocol.Position, typed string) {
	text := r.draft.Text()
	m := mapper{text: text, utf8: s.state.Load().editor.utf8}
	edit := source.Edit{Span: source.Span{Start: m.offsetOf(start), End: m.offsetOf(end)}, Text: typed}
	if edit.Span.Len() < 0 || int(start.Line) > text.LineCount() {
		r.lost = errors.New("an edit lies outside the text")
		return
	}
	edit, r.loneCRs = r.loneCRs.translate(text, edit)
	r.draft.Edit(edit)
	s.checks[r.uri].follow(edit)
}

func (s *server) analyseRevision(r *revision) *analysis.Snapshot {
	if r.isNew {
		return s.analyse(r.draft.Text(), r.Registry)
	}
	var next *analysis.Snapshot
	panicked := s.survive(func() { next = r.Follow(r.draft) })
	if panicked != nil {
		return unread(r.draft.Text(), r.Registry, panicked)
	}
	return next
}

// loseAll is for an edit so broken that it does not tell its file.
func (s *server) loseAll(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.state.Load().documents {
		lost := *d
		lost.lost = cause
		s.keep(&lost)
	}
}
