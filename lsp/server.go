package lsp

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

type server struct {
	protocol.UnimplementedServer
	Config
	client protocol.Client
	input  *stream // only the read loop touches it
	life   context.Context
	end    context.CancelCauseFunc
	phase  phase // only the read loop touches it

	// mu orders changes of the state, and the diagnostics that follow from them.
	mu     sync.Mutex
	state  atomic.Pointer[state]
	checks map[uri.URI]*check

	progress  progress
	previews  previewFiles
	workspace workspace
}

// state is all that a request depends on. It is replaced, never changed.
type state struct {
	documents map[uri.URI]*document
	settings  settings
	editor    editor
}

// pinnedState is the context key of the state at which a request came.
type pinnedState struct{}

func pinned(ctx context.Context) *state { return ctx.Value(pinnedState{}).(*state) }

func newServer(life context.Context, end context.CancelCauseFunc, config Config) *server {
	s := &server{Config: config, life: life, end: end, checks: map[uri.URI]*check{}}
	s.state.Store(&state{documents: map[uri.URI]*document{}, settings: defaultSettings()})
	return s
}

// update replaces the state with a changed copy. The caller holds mu.
func (s *server) update(change func(*state)) {
	next := *s.state.Load()
	change(&next)
	s.state.Store(&next)
}

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

// advance moves the lifecycle on, or returns why a method is out of turn.
func (s *server) advance(method string) error {
	switch {
	case method == protocol.MethodExit:
	case s.phase == starting && method == protocol.MethodInitialize:
		s.phase = running
	case s.phase == starting:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.phase == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "only exit may follow shutdown")
	case method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case method == protocol.MethodShutdown:
		s.phase = shutDown
	}
	return nil
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	e := editorOf(params)
	s.mu.Lock()
	s.update(func(next *state) { next.editor, next.settings = e, s.readSettings(e.options) })
	s.mu.Unlock()
	s.workspace.open(params)

	encoding := protocol.PositionEncodingKindUTF16
	if e.utf8 {
		encoding = protocol.PositionEncodingKindUTF8
	}
	sync := &protocol.TextDocumentSyncOptions{
		OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental),
	}
	completion := &protocol.CompletionOptions{TriggerCharacters: []string{"%", "@", "#", "!", "^", ".", " "}}
	const yes = protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "memref-lsp", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:           encoding,
			TextDocumentSync:           sync,
			HoverProvider:              yes,
			DefinitionProvider:         yes,
			ReferencesProvider:         yes,
			DocumentHighlightProvider:  yes,
			DocumentSymbolProvider:     yes,
			WorkspaceSymbolProvider:    yes,
			FoldingRangeProvider:       yes,
			SelectionRangeProvider:     yes,
			DocumentFormattingProvider: yes,
			InlayHintProvider:          yes,
			CodeActionProvider:         yes,
			CodeLensProvider:           &protocol.CodeLensOptions{},
			RenameProvider:             &protocol.RenameOptions{PrepareProvider: new(true)},
			CompletionProvider:         completion,
			SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{" ", "[", "(", ","}},
			SemanticTokensProvider:     &protocol.SemanticTokensOptions{Legend: legend, Full: yes, Range: yes},
			ExecuteCommandProvider:     protocol.ExecuteCommandOptions{Commands: slices.Sorted(maps.Keys(commands))},
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error { return nil }

func (s *server) Exit(context.Context) error {
	if s.phase == shutDown {
		s.end(errClientGone)
	}
	s.end(errors.New("exit came before shutdown"))
	return nil
}

func (s *server) SetTrace(context.Context, *protocol.SetTraceParams) error { return nil }

// warn shows the user a message.
func (s *server) warn(message string) {
	params := &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "memref-lsp: " + message}
	s.sent(s.client.ShowMessage(s.life, params))
}

// sent logs a failure to tell the client something, about which nothing else can be done.
func (s *server) sent(err error) {
	if err != nil && s.life.Err() == nil {
		s.Log.Warn("the client was not reached", "cause", err)
	}
}
