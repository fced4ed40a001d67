package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis/report"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/tool"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// lowerArgument and lowerResult are released formats: add fields, but change none.
type lowerArgument struct {
	URI    uri.URI            `json:"uri"`
	Target string             `json:"target"`
	Emit   string             `json:"emit,omitempty"`
	Chip   string             `json:"chip,omitempty"`
	Engine string             `json:"engine,omitempty"`
	Range  *protocol.Range    `json:"range,omitempty"`
	Symbol *ide.SymbolID      `json:"symbol,omitempty"` // with it, Range is only where the function was last seen
	Cursor *protocol.Position `json:"cursor,omitempty"`
}

type lowerResult struct {
	Text      string                `json:"text"`
	Language  string                `json:"language"`
	SourceMap []mappedLine          `json:"sourceMap"`
	Notes     []protocol.Diagnostic `json:"notes"`
	Broken    bool                  `json:"broken"`
	Empty     string                `json:"empty,omitempty"` // why there is no text

	Target string `json:"target"`
	Emit   string `json:"emit"`
	Chip   string `json:"chip,omitempty"`
	Engine string `json:"engine"`

	ChipFrom lower.ChipOrigin `json:"chipFrom,omitempty"`

	Part   string         `json:"part"`
	Range  protocol.Range `json:"range"`
	Symbol *ide.SymbolID  `json:"symbol,omitempty"`
}

type mappedLine struct {
	Line  int             `json:"line"`
	Range protocol.Range  `json:"range"`
	Op    *protocol.Range `json:"op,omitempty"` // if it takes several lines
}

// showLowering returns the command that previews a part of the document.
func (v view) showLowering(title string, argument lowerArgument) protocol.Command {
	argument.URI = v.uriAsSent
	command := protocol.Command{Title: title, Command: commandOpenLowering}
	command.Arguments = []protocol.LSPAny{marshal(argument)}
	if v.editor.ownPreview {
		command.Command = commandShowLowering
	}
	return command
}

func (s *server) lower(ctx context.Context, argument lowerArgument) (*lowerResult, error) {
	v, err := viewOf(ctx, protocol.TextDocumentIdentifier{URI: argument.URI})
	if err != nil {
		return nil, err
	}
	if argument.Emit == "binary" {
		return nil, errors.New("a binary is no text, so only the command line can write one")
	}
	part, err := v.partOf(argument)
	if err != nil {
		return nil, err
	}
	request := s.request(v.settings)
	part.Narrow(&request)
	if argument.Target != ide.AutoTarget {
		request.Target = cmp.Or(argument.Target, request.Target)
	}
	request.Target = ide.ChooseTarget(v.Snapshot, request.Target, part.Scope())
	request.Emit = argument.Emit
	request.Chip = cmp.Or(argument.Chip, request.Chip)
	request.Engine = cmp.Or(argument.Engine, request.Engine)
	if request.Engine == lower.Upstream {
		request.Pipeline = s.Pipelines[request.Target]
	}
	lowered, err := lower.Lower(ctx, v.Snapshot, request)
	if errors.Is(err, tool.ErrMissing) || errors.Is(err, tool.ErrTooOld) {
		return nil, fmt.Errorf("%w. VS Code has the settings memref.programs for that, "+
			"and other editors the flags of 'memref-lsp serve'", err)
	}
	if err != nil {
		return nil, err
	}
	result := v.lowerResult(part, request.Target, lowered)
	if result.Chip != "" {
		_, result.ChipFrom = request.ChooseChip(v.Snapshot)
	}
	return result, nil
}

func (v view) partOf(argument lowerArgument) (ide.Part, error) {
	switch {
	case argument.Symbol != nil:
		part, found := ide.FunctionPart(v.Snapshot, *argument.Symbol, v.offsetOf(orZero(argument.Range).Start))
		if !found {
			return part, fmt.Errorf("%s is no longer in this file", argument.Symbol.Name)
		}
		return part, nil
	case argument.Range != nil:
		return ide.SelectedPart(v.Snapshot, v.spanOf(*argument.Range)), nil
	case argument.Cursor != nil:
		return ide.PartAtCursor(v.Snapshot, v.offsetOf(*argument.Cursor)), nil
	}
	return ide.WholeFile(v.Snapshot), nil
}

func (v view) lowerResult(part ide.Part, target string, lowered *listing.Listing) *lowerResult {
	return &lowerResult{
		Text:      lowered.Text(),
		Language:  lowered.Language,
		SourceMap: v.sourceMap(lowered.Lines),
		Notes:     convert(report.Capped(lowered.Notes, report.MaxDiagnostics), v.diagnostic),
		Broken:    part.Broken(v.Snapshot, lowered),
		Empty:     part.WhyEmpty(v.Snapshot, lowered, target),

		Target: target, Emit: lowered.Form, Chip: lowered.Chip, Engine: lowered.Engine,
		Part: part.Title, Range: v.rangeOf(part.Span), Symbol: part.Symbol,
	}
}

func (v view) sourceMap(lines []listing.Line) (mapped []mappedLine) {
	var from source.Span
	var entry mappedLine
	for i, line := range lines {
		if line.From.Len() == 0 {
			continue
		}
		if line.From != from {
			from = line.From
			entry = mappedLine{Range: v.rangeOf(from), Op: v.linesOfOp(from)}
		}
		entry.Line = i
		mapped = append(mapped, entry)
	}
	return mapped
}

// linesOfOp returns the head of the op with a name, or nil if that is on one line.
func (v view) linesOfOp(name source.Span) *protocol.Range {
	op := v.OpAt(name.Start)
	head := ide.Head(op)
	if op.Block == nil || v.Text.LineAround(head.Start).End >= head.End {
		return nil
	}
	return new(v.rangeOf(head))
}
