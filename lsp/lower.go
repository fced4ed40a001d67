package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis"
	"memref-lsp/analysis/report"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// The commands. Each takes one [lowerArgument].
const (
	commandLower        = "memref.lower"        // returns a [lowerResult]
	commandOpenLowering = "memref.openLowering" // opens that text as a file
	commandShowLowering = "memref.showLowering" // is the client's, if it has a preview of its own
)

type lowerArgument struct {
	URI    uri.URI         `json:"uri"`
	Target string          `json:"target"`
	Emit   string          `json:"emit,omitempty"`
	Chip   string          `json:"chip,omitempty"`
	Engine string          `json:"engine,omitempty"`
	Range  *protocol.Range `json:"range,omitempty"`
}

type lowerResult struct {
	Text      string                `json:"text"`
	Language  string                `json:"language"`
	SourceMap []mappedLine          `json:"sourceMap"`
	Notes     []protocol.Diagnostic `json:"notes"`
	Target    string                `json:"target"`
	Broken    bool                  `json:"broken"` // the part that was asked for has errors
}

type mappedLine struct {
	Line  int            `json:"line"`
	Range protocol.Range `json:"range"`
}

func (v view) showLowering(title, target string, span source.Span) protocol.Command {
	argument, _ := protocol.Marshal(lowerArgument{URI: v.uri, Target: target, Range: new(v.rangeOf(span))}) // plain data cannot fail
	command := protocol.Command{Title: title, Command: commandOpenLowering, Arguments: []protocol.LSPAny{argument}}
	if v.editor.ownPreview {
		command.Command = commandShowLowering
	}
	return command
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var argument lowerArgument
	if params.Command != commandLower && params.Command != commandOpenLowering {
		return nil, fmt.Errorf("%w: there is no command %s", jsonrpc2.ErrInvalidParams, source.Quote(params.Command))
	}
	if len(params.Arguments) != 1 || protocol.Unmarshal(params.Arguments[0], &argument) != nil {
		return nil, fmt.Errorf("%w: %s takes one argument, {uri, target, emit?, chip?, engine?, range?}", jsonrpc2.ErrInvalidParams, params.Command)
	}
	ctx, done := s.track(ctx, params.WorkDoneToken, "Lowering")
	defer done()
	result, err := s.lower(ctx, argument)
	switch {
	case err != nil:
		return nil, err
	case params.Command == commandOpenLowering:
		return protocol.LSPAny("null"), s.openAsFile(ctx, argument.URI, result)
	}
	return protocol.Marshal(result)
}

func (s *server) lower(ctx context.Context, argument lowerArgument) (*lowerResult, error) {
	v, err := viewOf(ctx, protocol.TextDocumentIdentifier{URI: argument.URI})
	if err != nil {
		return nil, err
	}
	if argument.Emit == "binary" {
		return nil, errors.New("a binary is no text; memref-lsp lower --emit binary writes one")
	}
	request, scope := s.request(v.settings), source.Span{End: v.Text.Len()}
	if argument.Range != nil {
		if scope = v.spanOf(*argument.Range); scope.Len() == 0 {
			scope = v.Text.LineAround(scope.Start)
		}
		request.Span = source.Span{Start: scope.Start, End: max(scope.End, scope.Start+1)} // an empty one would mean all
	}
	if argument.Target != ide.AutoTarget {
		request.Target = cmp.Or(argument.Target, request.Target)
	}
	request.Target = ide.ChooseTarget(v.Snapshot, request.Target, request.Span)
	request.Emit, request.Chip, request.Engine = argument.Emit, cmp.Or(argument.Chip, request.Chip), cmp.Or(argument.Engine, request.Engine)
	lowered, err := lower.Lower(ctx, v.Snapshot, request)
	if err != nil {
		return nil, err
	}
	result := &lowerResult{
		Text: lowered.Text(), Language: lowered.Language, Target: request.Target, Notes: convert(report.Capped(lowered.Notes, report.MaxDiagnostics), v.diagnostic),
		Broken: slices.ContainsFunc(report.Quick(v.Snapshot, report.Options{}), func(d *source.Diagnostic) bool {
			return analysis.IsError(d) && scope.Touches(d.Span.Start)
		}),
	}
	for i, line := range lowered.Lines {
		if line.From.Len() > 0 {
			result.SourceMap = append(result.SourceMap, mappedLine{i, v.rangeOf(line.From)})
		}
	}
	return result, nil
}

// previewFiles is the folder of the lowerings that were opened as files. It lives as long as the server.
type previewFiles struct {
	mu     sync.Mutex
	folder string
}

func (p *previewFiles) write(name, text string) (file string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.folder == "" {
		if p.folder, err = os.MkdirTemp("", "memref-lsp-"); err != nil {
			return "", err
		}
	}
	file = filepath.Join(p.folder, filepath.Base(name))
	return file, os.WriteFile(file, []byte(text), 0o600)
}

func (p *previewFiles) remove() {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = os.RemoveAll(p.folder) // at worst, the system clears it later
}

var extensions = map[string]string{"llvm": ".ll", "mlir": ".mlir", "spirv": ".spvasm", "amdgpu": ".s"}

func (s *server) openAsFile(ctx context.Context, from uri.URI, result *lowerResult) error {
	file, err := s.previews.write(path.Base(string(from))+"."+result.Target+extensions[result.Language], result.Text)
	if err != nil {
		return err
	}
	if _, err := s.client.ShowDocument(ctx, &protocol.ShowDocumentParams{URI: uri.File(file), TakeFocus: new(true)}); err != nil {
		s.warn("the lowering is in " + file)
	}
	return nil
}
