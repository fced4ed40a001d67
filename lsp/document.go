package lsp

import (
	"context"
	"fmt"
	"maps"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/lsp/ide"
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

// openedItem is read here, since the library's type allocates a long text seven times over.
type openedItem struct {
	URI     string `json:"uri"`
	Version int32  `json:"version"`
	Text    string `json:"text"`
}

func decodeOpened(body []byte) (openedItem, error) {
	var message struct {
		Params struct {
			Item openedItem `json:"textDocument"`
		} `json:"params"`
	}
	err := protocol.Unmarshal(body, &message)
	return message.Params.Item, err
}

func (s *server) didOpen() error {
	item, err := s.input.opened()
	if err != nil {
		return err
	}
	file, err := uri.Parse(item.URI)
	if err != nil {
		return err
	}
	// The message is as large as the text, and stays in memory until this returns.
	s.input.beforeNextRead = func() { s.open(file, item) }
	return nil
}

func (s *server) open(file uri.URI, item openedItem) {
	defer expectText(len(item.Text))()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetCheck(file)
	s.keep(&document{
		uri: file, uriAsSent: uri.URI(item.URI), version: item.Version,
		Snapshot: s.read(item.Text), loneCRs: loneCRsIn(item.Text, 0),
	})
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
	s.findDialects()
}

// read reads a text with the built-in dialects.
func (s *server) read(content string) *analysis.Snapshot {
	return s.readWith(content, dialect.Builtin())
}

func (s *server) readWith(content string, registry *dialect.Registry) *analysis.Snapshot {
	return s.analyse(source.NewText(source.WithoutLoneCR(content)), registry)
}

// analyse keeps the text even if reading it panics.
func (s *server) analyse(text *source.Text, registry *dialect.Registry) (snapshot *analysis.Snapshot) {
	go ide.PrepareTargetChoice(text)
	panicked := s.survive(func() { snapshot = analysis.Read(text, registry) })
	if panicked != nil {
		return unread(text, registry, panicked)
	}
	return snapshot
}

func unread(text *source.Text, registry *dialect.Registry, panicked any) *analysis.Snapshot {
	return analysis.Unread(text, registry, notChecked("internal error: %v", panicked))
}

// codeInternal marks a fault of the server, not of the file.
const codeInternal source.Code = "internal"

func notChecked(format string, args ...any) *source.Diagnostic {
	d := source.Errorf(source.Span{}, codeInternal, "this file is not checked: "+format, args...)
	d.Severity = source.Warning
	return d
}
