package cli

import (
	"context"
	"log/slog"
	"os"

	"memref-lsp/internal/startup"
	"memref-lsp/lsp"
)

type serveCommand struct {
	Stdio           bool   `help:"Accepted because editors pass it; there is no other transport."`
	ClientProcessID string `name:"clientProcessId" hidden:"" help:"Accepted because editors pass it; the end of input ends the server."`

	Pipeline map[string]string `mapsep:"none" placeholder:"TARGET=PASSES" help:"The upstream engine's passes for a target, in place of its own."`

	toolFlags
	programFlags `group:"Programs, looked for on PATH unless given:"`
}

func (c *serveCommand) Run(ctx context.Context, current version) error {
	startup.End() // before the server sets a pace of its own
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	config := lsp.Config{
		Version: string(current), Log: log,
		Programs: c.programs(), ToolFolders: c.ToolDir, Pipelines: c.Pipeline,
	}
	if err := lsp.Serve(ctx, os.Stdin, os.Stdout, config); err != nil {
		log.Error("the server ends", "cause", err)
		return errReported
	}
	return nil
}
