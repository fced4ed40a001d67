// Package lsp speaks the Language Server Protocol. A handler finds its document,
// converts positions, calls package ide and converts back; none knows of memrefs.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"

	"memref-lsp/internal/toolchain"
	"memref-lsp/parser/grammar"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// Config is what the one who starts the server decides.
type Config struct {
	Version string
	Log     *slog.Logger

	// These are no settings, so that no workspace can choose what runs.
	Programs    toolchain.Toolchain
	ToolFolders []string          // for the programs of RUN lines
	Pipelines   map[string]string // of the upstream engine, by target
}

// errClientGone ends the server without a fault.
var errClientGone = errors.New("the client has gone")

// Serve answers one client until it exits or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	s := newServer(ctx, end, config)
	defer s.previews.remove()
	go grammar.Prepare()

	conn := jsonrpc2.NewConn(newStream(in, out, s), jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(conn)
	conn.Go(ctx, s.guard(protocol.CancelHandler(s.inOrder(protocol.ServerHandler(s, nil)))))
	select {
	case <-ctx.Done():
	case <-conn.Done():
		end(conn.Err())
	}
	if cause := context.Cause(ctx); !errors.Is(cause, errClientGone) && !errors.Is(cause, context.Canceled) {
		return cause
	}
	return nil
}

// inOrder runs notifications on the read loop, and lets each request go on with
// the documents as they were when it came. The library's own wiring reorders edits.
func (s *server) inOrder(dispatch jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		refusal := s.advance(request.Method())
		if request.IsCall() {
			ctx = context.WithValue(ctx, pinnedState{}, s.state.Load())
			jsonrpc2.Async(ctx) // for every request, or its context is recycled while still watched
		} else {
			ctx = jsonrpc2.DetachContext(ctx)
		}
		switch {
		case refusal != nil:
			return nil, refusal
		case request.Method() == protocol.MethodTextDocumentDidOpen && !request.IsCall():
			return nil, s.didOpen()
		case request.Method() == protocol.MethodTextDocumentDidChange && !request.IsCall():
			return nil, s.didChange(request.Params())
		}
		return dispatch(ctx, request)
	}
}

// codeRequestFailed is LSP's code for a request that was well formed, but cannot be met.
const codeRequestFailed = -32803

// guard makes a panic or an error cost one message. Left alone, either would end the connection.
func (s *server) guard(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		isCall := request.IsCall()
		if s.survive(func() { result, err = handle(ctx, request) }) != nil {
			result, err = nil, fmt.Errorf("%w; the server's log has the details", jsonrpc2.ErrInternal)
		}
		switch {
		case err == nil:
			return result, nil
		case !isCall:
			s.Log.Warn("a notification was dropped", "cause", err)
			return nil, nil
		case errors.Is(err, context.Canceled):
			return nil, protocol.ErrRequestCancelled
		case errors.As(err, new(*jsonrpc2.Error)):
			return nil, err
		}
		return nil, jsonrpc2.NewError(codeRequestFailed, err.Error())
	}
}

// survive runs work, and logs and returns its panic.
func (s *server) survive(work func()) (panicked any) {
	defer func() {
		panicked = recover()
		if panicked != nil {
			s.Log.Error("internal error; please report it", "panic", panicked, "stack", string(debug.Stack()))
		}
	}()
	work()
	return nil
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
