package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis/quickfix"
	"memref-lsp/analysis/report"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// mostMended is for how many diagnostics of a selection fixes are worked out.
const mostMended = 10

func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) (actions []protocol.CommandOrCodeAction, err error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	span, only := v.spanOf(params.Range), params.Context.Only
	if len(only) == 0 || slices.Contains(only, protocol.CodeActionKindQuickFix) {
		for _, d := range s.diagnosticsNear(v, span) {
			if ctx.Err() == nil {
				actions = append(actions, v.quickFixes(d)...)
			}
		}
	}
	if len(only) == 0 && span.Len() > 0 {
		for _, target := range lower.Targets {
			title := "Lower the selection to " + target.Title
			command := v.showLowering(title, lowerArgument{Target: target.Name, Range: new(v.rangeOf(span))})
			if v.editor.actionLiterals {
				actions = append(actions, &protocol.CodeAction{Title: title, Command: command})
			} else {
				actions = append(actions, &command)
			}
		}
	}
	return actions, ctx.Err()
}

// diagnosticsNear returns those that a span touches, or else those on its line.
func (s *server) diagnosticsNear(v view, span source.Span) []*source.Diagnostic {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := s.diagnostics(v)
	touching := func(span source.Span) []*source.Diagnostic {
		return slices.DeleteFunc(slices.Clone(all), func(d *source.Diagnostic) bool {
			at := d.Span.Union(d.Culprit())
			return at.End < span.Start || at.Start > span.End
		})
	}
	near := touching(span)
	if len(near) == 0 {
		near = touching(v.Text.LineAround(span.Start))
	}
	return near[:min(len(near), mostMended)]
}

func (v view) quickFixes(d *source.Diagnostic) (actions []protocol.CommandOrCodeAction) {
	fixes := quickfix.Fixes(v.Snapshot, d)
	for i, fix := range slices.Concat(fixes, report.Silence(v.Text, d)) {
		edit := v.workspaceEdit(fix.Edits)
		if v.editor.actionLiterals {
			actions = append(actions, &protocol.CodeAction{
				Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix),
				IsPreferred: new(i == 0 && len(fixes) > 0),
				Diagnostics: []protocol.Diagnostic{v.diagnostic(d)}, Edit: edit,
			})
		} else if v.editor.appliesEdits {
			argument := marshal(fixArgument{URI: v.uriAsSent, Version: v.version, Edit: *edit})
			actions = append(actions, &protocol.Command{
				Title: fix.Title, Command: commandApplyFix, Arguments: []protocol.LSPAny{argument},
			})
		}
	}
	return actions
}

// fixArgument is a quick fix for a client that takes commands, but no code action literals.
type fixArgument struct {
	URI     uri.URI                `json:"uri"`
	Version int32                  `json:"version"`
	Edit    protocol.WorkspaceEdit `json:"edit"`
}

func (s *server) applyFix(ctx context.Context, fix fixArgument) (any, error) {
	v, err := viewOf(ctx, protocol.TextDocumentIdentifier{URI: fix.URI})
	if err != nil {
		return nil, err
	}
	if v.version != fix.Version {
		return nil, protocol.ErrContentModified
	}
	_, err = s.client.ApplyEdit(ctx, &protocol.ApplyWorkspaceEditParams{Edit: fix.Edit})
	return nil, err
}

// mostLenses is how many functions get their lenses, as editors ask for all of them after each edit.
const mostLenses = 500

func (s *server) CodeLens(
	ctx context.Context, params *protocol.CodeLensParams,
) (lenses []protocol.CodeLens, err error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil || !v.settings.CodeLens.Enabled {
		return nil, err
	}
	var runs []protocol.CodeLens
	for function, id := range ide.Functions(v.Snapshot) {
		if len(lenses) >= mostLenses*len(lower.Targets) {
			break
		}
		name, whole := v.rangeOf(function.NameSpan()), v.rangeOf(function.Span())
		for _, target := range lower.Targets {
			command := v.showLowering(target.Title, lowerArgument{Target: target.Name, Range: &whole, Symbol: &id})
			lenses = append(lenses, protocol.CodeLens{Range: name, Command: command})
		}
		runs = append(runs, v.runLenses(function, id)...)
	}
	return slices.Concat(lenses, runs, v.toolLenses()), nil
}
