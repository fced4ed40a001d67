package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"memref-lsp/parser/source"
)

// The server's commands, which docs/editors.md describes.
const (
	commandLower        = "memref.lower"
	commandOpenLowering = "memref.openLowering"
	commandApplyFix     = "memref.applyFix"
	commandReadBytecode = "memref.readBytecode"
	commandRun          = "memref.run"
	commandTest         = "memref.test"
	commandWriteChecks  = "memref.writeChecks"
	commandPasses       = "memref.passes"
	commandDumpDiff     = "memref.dumpDiff"
)

// The commands of a client that says it has them. Code lenses name these.
const (
	commandShowLowering = "memref.showLowering"
	commandShowRun      = "memref.showRun"
	commandShowTest     = "memref.showTest"
	commandShowPasses   = "memref.showPasses"
	commandShowDumpDiff = "memref.showDumpDiff"
)

// command is something that a client can ask for by name, with one argument.
type command struct {
	title string // shown while it lasts
	run   func(s *server, ctx context.Context, arguments []protocol.LSPAny) (any, error)
}

const (
	lowerFields = "{uri, target, emit?, chip?, engine?, range?, symbol?, cursor?}"
	runFields   = "{uri, symbol?, range?, args?, block?, grid?, chip?, show?}"
)

var commands = map[string]command{
	commandLower:        newCommand("Lowering", lowerFields, (*server).lower),
	commandOpenLowering: newCommand("Lowering", lowerFields, (*server).openLowering),
	commandApplyFix:     newCommand("Fixing", "{uri, version, edit}", (*server).applyFix),
	commandReadBytecode: newCommand("Reading bytecode", "{uri}", (*server).readBytecode),
	commandRun:          newCommand("Running", runFields, (*server).run),
	commandTest:         newCommand("Running the test", "{uri, toolDirs?, quiet?}", (*server).test),
	commandWriteChecks:  newCommand("Writing CHECK lines", "{uri, line, toolDirs?}", (*server).writeChecks),
	commandPasses:       newCommand("Running passes", "{uri, line?, pipeline?, toolDirs?}", (*server).passes),
	commandDumpDiff:     newCommand("Comparing", "{uri, line}", (*server).dumpDiff),
}

func newCommand[Argument, Result any](
	title, fields string, run func(*server, context.Context, Argument) (Result, error),
) command {
	return command{title, func(s *server, ctx context.Context, arguments []protocol.LSPAny) (any, error) {
		var argument Argument
		if len(arguments) != 1 || protocol.Unmarshal(arguments[0], &argument) != nil {
			return nil, fmt.Errorf("%w: this command takes one argument, %s", jsonrpc2.ErrInvalidParams, fields)
		}
		return run(s, ctx, argument)
	}}
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	c, ok := commands[params.Command]
	if !ok {
		return nil, fmt.Errorf("%w: there is no command %s", jsonrpc2.ErrInvalidParams, source.Quote(params.Command))
	}
	ctx, done := s.track(ctx, params.WorkDoneToken, c.title)
	defer done()
	result, err := c.run(s, ctx, params.Arguments)
	if err != nil {
		return nil, err
	}
	return protocol.Marshal(result)
}

// marshal encodes plain data, which cannot fail.
func marshal(data any) protocol.LSPAny {
	encoded, _ := protocol.Marshal(data)
	return encoded
}
