package lsp

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/report"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// runArgument and runResult are released formats: add fields, but change none.
type runArgument struct {
	URI    uri.URI         `json:"uri"`
	Symbol *ide.SymbolID   `json:"symbol,omitempty"` // without it, the function at Range, or else @main
	Range  *protocol.Range `json:"range,omitempty"`  // where the function was last seen
	Args   []string        `json:"args,omitempty"`
	Block  []int64         `json:"block,omitempty"`
	Grid   []int64         `json:"grid,omitempty"`
	Chip   string          `json:"chip,omitempty"`
	Show   bool            `json:"show,omitempty"` // the server opens the outcome as a file
}

type runResult struct {
	Output string                `json:"output"` // both streams, as a terminal shows them
	Fault  *protocol.Diagnostic  `json:"fault,omitempty"`
	Notes  []protocol.Diagnostic `json:"notes"`
	Steps  int64                 `json:"steps"`
	// Text is the output, and then the fault or the notes, or else a line that says that all went well.
	Text string `json:"text"`
}

// mostRunOutput is what an editor can be asked to show.
const mostRunOutput = 4 << 20

// runLenses returns the lens of a function that can be run.
func (v view) runLenses(function *ir.Op, id ide.SymbolID) []protocol.CodeLens {
	if !interp.CanRun(function) {
		return nil
	}
	argument := runArgument{URI: v.uriAsSent, Symbol: &id, Range: new(v.rangeOf(function.Span()))}
	name := commandShowRun
	if !v.editor.ownTools {
		name, argument.Show = commandRun, true
	}
	command := protocol.Command{Title: "Run", Command: name, Arguments: []protocol.LSPAny{marshal(argument)}}
	return []protocol.CodeLens{{Range: v.rangeOf(function.NameSpan()), Command: command}}
}

func (s *server) run(ctx context.Context, argument runArgument) (*runResult, error) {
	v, err := viewOf(ctx, protocol.TextDocumentIdentifier{URI: argument.URI})
	if err != nil {
		return nil, err
	}
	request, err := v.runRequest(argument)
	if err != nil {
		return nil, err
	}
	var output strings.Builder
	request.Stdout, request.Stderr = &output, &output
	ended, err := interp.Run(ctx, v.Snapshot, request)
	if err != nil {
		return nil, err
	}
	found := report.Capped(ended.Leaks, report.MaxDiagnostics)
	result := &runResult{Output: strings.ToValidUTF8(output.String(), "\uFFFD"), Steps: ended.Steps}
	result.Notes = append([]protocol.Diagnostic{}, convert(found, v.diagnostic)...)
	var standing []*source.Diagnostic
	if ended.Fault != nil {
		standing = []*source.Diagnostic{ended.Fault}
		found, result.Fault = standing, new(v.diagnostic(ended.Fault))
	}
	result.Text = v.transcript(result, found)
	s.keepRun(v.document, standing)
	if argument.Show {
		return result, s.showRun(ctx, argument.URI, result.Text)
	}
	return result, nil
}

func (v view) runRequest(argument runArgument) (request interp.Request, err error) {
	request = interp.Request{
		Args: argument.Args, Block: argument.Block, Grid: argument.Grid,
		Chip:        chip.Named(cmp.Or(argument.Chip, v.settings.AMDGPU.Chip)),
		ProjectChip: chip.Named(v.settings.projectChip),
		Limits:      interp.Limits{Output: mostRunOutput},
		Open: func(name string) (io.ReadCloser, error) {
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(v.uri.FsPath()), name)
			}
			return os.Open(name)
		},
	}
	if argument.Chip != "" && request.Chip == nil {
		return request, fmt.Errorf("there is no chip %s; there are %s", source.Quote(argument.Chip), chip.All)
	}
	request.Function, err = v.functionToRun(argument)
	return request, err
}

func (v view) functionToRun(argument runArgument) (*ir.Op, error) {
	symbol, offset := orZero(argument.Symbol), v.offsetOf(orZero(argument.Range).Start)
	if symbol.Count > 0 { // a lens gave it, and not a user who knows only the name
		part, found := ide.FunctionPart(v.Snapshot, symbol, offset)
		if !found {
			return nil, fmt.Errorf("%s is no longer in this file", symbol.Name)
		}
		return v.OpAt(part.Span.Start), nil
	}
	if symbol.Name == "" && argument.Range != nil {
		if function := ide.FunctionAt(v.Snapshot, offset); function != nil && interp.HasBody(function) {
			return function, nil
		}
	}
	return interp.Find(v.Snapshot, symbol.Name)
}

// keepRun makes a fault stand until the next edit or run, unless there has been an edit already.
func (s *server) keepRun(d *document, fault []*source.Diagnostic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.Load().documents[d.uri] != d {
		return
	}
	if c := s.checks[d.uri]; len(c.run)+len(fault) > 0 {
		c.run = fault
		s.publish(d)
	}
}

func (v view) transcript(result *runResult, found []*source.Diagnostic) string {
	var text strings.Builder
	text.WriteString(result.Output)
	if result.Output != "" && !strings.HasSuffix(result.Output, "\n") {
		text.WriteByte('\n')
	}
	for _, d := range found {
		own := source.Related{Span: d.Span, Message: fmt.Sprintf("%s [%s]", d.Message, d.Code)}
		severity := d.Severity
		for _, said := range slices.Concat([]source.Related{own}, d.Related) {
			at := v.rangeOf(said.Span).Start
			fmt.Fprintf(&text, "%s:%d:%d: %s: %s\n",
				path.Base(v.uri.Path()), at.Line+1, at.Character+1, severity, said.Message)
			severity = source.Information
		}
	}
	if result.Fault == nil {
		fmt.Fprintf(&text, "No fault in %s.\n", source.Count(result.Steps, "step"))
	}
	return text.String()
}

// showRun serves a client that has no place of its own for the output.
func (s *server) showRun(ctx context.Context, of uri.URI, text string) error {
	file, err := s.previews.write(path.Base(of.Path())+".run.txt", text)
	if err == nil && !s.showFile(ctx, file) {
		s.warn("the output is in " + file)
	}
	return err
}
