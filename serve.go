package main

import (
	"context"
	"log/slog"
	"os"

	"memref-lsp/lsp"
)

type serveCommand struct {
	Stdio           bool   `help:"Accepted because editors pass it; there is no other transport."`
	ClientProcessID string `name:"clientProcessId" hidden:"" help:"Accepted because editors pass it; the end of input ends the server."`
	programFlags
}

func (c *serveCommand) Run(ctx context.Context) error {
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	if err := lsp.Serve(ctx, os.Stdin, os.Stdout, lsp.Config{Version: currentVersion(), Programs: c.programs(), Log: log}); err != nil {
		log.Error("the server ends", "cause", err)
		return errReported
	}
	return nil
}
