package lsp

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"memref-lsp/analysis/dialect"
	"memref-lsp/parser/source"
)

func loggingTo(t *testing.T, log *strings.Builder) *server {
	return newServer(t.Context(), nil, Config{Log: slog.New(slog.NewTextHandler(log, nil))})
}

func TestAPanicCostsOneRequest(t *testing.T) {
	var log strings.Builder
	near, far := net.Pipe()
	client, conn := jsonrpc2.NewConn(jsonrpc2.NewStream(near)), jsonrpc2.NewConn(jsonrpc2.NewStream(far))
	defer client.Close()
	client.Go(t.Context(), nil)
	conn.Go(t.Context(), loggingTo(t, &log).guard(func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		if request.Method() == "faulty" {
			panic("boom")
		}
		return true, nil
	}))
	var failure *jsonrpc2.Error
	_, err := client.Call(t.Context(), "faulty", nil, nil)
	if !errors.As(err, &failure) || failure.Code != jsonrpc2.InternalError {
		t.Errorf("got %v", err)
	}
	if _, err := client.Call(t.Context(), "sound", nil, nil); err != nil || !strings.Contains(log.String(), "boom") {
		t.Errorf("got %v, and the log %q", err, &log)
	}
}

func TestAPanicInAnalysisKeepsTheText(t *testing.T) {
	snapshot := unread(source.NewText("odule {}"), dialect.Builtin(), "boom")
	if found := snapshot.Diagnostics(); len(found) != 1 || found[0].Code != codeInternal {
		t.Errorf("got %v", found)
	}
	if next := snapshot.Edit(source.Edit{Text: "m"}); next.Text.String() != "module {}" || len(next.Diagnostics()) > 0 {
		t.Errorf("got %q with %v", next.Text, next.Diagnostics())
	}
}
