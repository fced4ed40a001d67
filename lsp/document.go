package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/parser/source"
)

// document is one version of an open file.
type document struct {
	uri       uri.URI // in the library's spelling, by which requests find it
	uriAsSent uri.URI
	version   int32
	loneCRs   loneCRs
	*analysis.Snapshot
	// lost says why the text may differ from the editor's. Edits are then ignored until a whole text comes.
	lost error
}

// view is a document as one request sees it.
type view struct {
	*document
	*mapper
	*state
}

func (st *state) view(d *document) view {
	return view{d, &mapper{text: d.Text, utf8: st.editor.utf8}, st.forFile(d.uri)}
}

func viewOf(ctx context.Context, id protocol.TextDocumentIdentifier) (view, error) {
	st := pinned(ctx)
	switch d := st.documents[id.URI]; {
	case d == nil:
		return view{}, fmt.Errorf("%w: %s is not open", jsonrpc2.ErrInvalidParams, id.URI)
	case d.lost != nil:
		return view{}, protocol.ErrContentModified
	default:
		return st.view(d), nil
	}
}

// viewAt is [viewOf] with the offset of the request's position.
func viewAt(ctx context.Context, at protocol.TextDocumentPositionParams) (view, int, error) {
	v, err := viewOf(ctx, at.TextDocument)
	if err != nil {
		return v, 0, err
	}
	return v, v.offsetOf(at.Position), nil
}

func (v view) location(span source.Span) protocol.Location {
	return protocol.Location{URI: v.uriAsSent, Range: v.rangeOf(span)}
}

func (v view) workspaceEdit(edits []source.Edit) *protocol.WorkspaceEdit {
	if !v.editor.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{v.uriAsSent: v.edits(edits)}}
	}
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI = v.uriAsSent
	change.TextDocument.Version = new(v.version)
	for _, edit := range v.edits(edits) {
		change.Edits = append(change.Edits, &edit)
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}

// didOpen reads its own parameters, since the library's type allocates a long text seven times over.
func (s *server) didOpen(raw []byte) error {
	defer collectRarely(len(raw))()
	var params struct {
		Item struct {
			URI     string `json:"uri"`
			Version int32  `json:"version"`
			Text    string `json:"text"`
		} `json:"textDocument"`
	}
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return err
	}
	item := params.Item
	file, err := uri.Parse(item.URI)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetCheck(file)
	s.keep(&document{
		uri: file, uriAsSent: uri.URI(item.URI), version: item.Version,
		Snapshot: s.read(item.Text), loneCRs: loneCRsIn(item.Text, 0),
	})
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error { return nil }

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	closed := s.state.Load().documents[params.TextDocument.URI]
	if closed == nil {
		return nil
	}
	s.forgetCheck(closed.uri)
	s.update(func(next *state) {
		next.documents = maps.Clone(next.documents)
		delete(next.documents, closed.uri)
	})
	return s.client.PublishDiagnostics(s.life, &protocol.PublishDiagnosticsParams{URI: closed.uriAsSent})
}

// keep makes d the present version of its file, and reports on it. The caller holds mu.
func (s *server) keep(d *document) {
	s.update(func(next *state) {
		next.documents = maps.Clone(next.documents)
		next.documents[d.uri] = d
	})
	s.diagnose(d)
}

// read reads a text with the built-in dialects.
func (s *server) read(content string) *analysis.Snapshot {
	return s.readWith(content, dialect.Builtin())
}

func (s *server) readWith(content string, registry *dialect.Registry) *analysis.Snapshot {
	text := source.NewText(source.WithoutLoneCR(content))
	go text.SearchAhead() // on the core that parsing leaves idle
	return s.analyse(registry, func() *analysis.Snapshot { return analysis.Read(text, registry) }, func() *source.Text { return text })
}

// codeInternal marks a fault of the server, not of the file.
const codeInternal source.Code = "internal"

// analyse keeps the text even if reading it panics.
func (s *server) analyse(registry *dialect.Registry, read func() *analysis.Snapshot, text func() *source.Text) (snapshot *analysis.Snapshot) {
	if panicked := s.survive(func() { snapshot = read() }); panicked != nil {
		return analysis.Unread(text(), registry, notChecked("internal error: %v", panicked))
	}
	return snapshot
}

func notChecked(format string, args ...any) *source.Diagnostic {
	d := source.Errorf(source.Span{}, codeInternal, "this file is not checked: "+format, args...)
	d.Severity = source.Warning
	return d
}

// change is read here, since the library takes one with a bad range for a whole new text.
type change struct {
	Range *struct{ Start, End *protocol.Position }
	Text  *string
}

func (s *server) didChange(raw []byte) error {
	var params struct {
		TextDocument struct {
			URI     uri.URI
			Version int32
		}
		ContentChanges []change
	}
	fault := json.Unmarshal(raw, &params)
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.state.Load().documents[params.TextDocument.URI]
	if old == nil {
		return errors.Join(fmt.Errorf("%s is not open", params.TextDocument.URI), fault)
	}
	d := *old
	if d.version = params.TextDocument.Version; fault != nil {
		d.lost, params.ContentChanges = fault, nil
	}
	for _, c := range params.ContentChanges {
		s.apply(&d, c)
	}
	s.keep(&d)
	return nil
}

func (s *server) apply(d *document, c change) {
	switch {
	case c.Text == nil || c.Range != nil && (c.Range.Start == nil || c.Range.End == nil):
		d.lost = errors.New("an edit lacks its text or a position")
	case c.Range == nil:
		s.forgetCheck(d.uri)
		d.Snapshot, d.lost = s.readWith(*c.Text, d.Registry), nil
		d.loneCRs = loneCRsIn(*c.Text, 0)
	case d.lost == nil:
		m, old := s.state.Load().view(d), d.Snapshot
		edit := source.Edit{Span: source.Span{Start: m.offsetOf(*c.Range.Start), End: m.offsetOf(*c.Range.End)}, Text: *c.Text}
		if edit.Span.Len() < 0 || int(c.Range.Start.Line) > old.Text.LineCount() {
			d.lost = errors.New("an edit lies outside the text")
			return
		}
		edit, d.loneCRs = d.loneCRs.translate(old.Text, edit)
		d.Snapshot = s.analyse(old.Registry, func() *analysis.Snapshot { return old.Edit(edit) }, func() *source.Text { return old.Text.Edit(edit) })
		s.checks[d.uri].follow(edit)
	}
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
