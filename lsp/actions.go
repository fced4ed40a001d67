package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"memref-lsp/analysis/mend"
	"memref-lsp/analysis/report"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// mostMended is for how many diagnostics of a selection fixes are worked out.
const mostMended = 10

func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) (actions []protocol.CommandOrCodeAction, err error) {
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
			actions = append(actions, &protocol.CodeAction{Title: title, Command: v.showLowering(title, target.Name, span)})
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
	fixes := mend.Fixes(v.Snapshot, d)
	for i, fix := range slices.Concat(fixes, report.Silence(v.Text, d)) {
		actions = append(actions, &protocol.CodeAction{
			Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(i == 0 && len(fixes) > 0),
			Diagnostics: []protocol.Diagnostic{v.diagnostic(d)}, Edit: v.workspaceEdit(fix.Edits),
		})
	}
	return actions
}

// mostLenses is how many functions get their lenses, as editors ask for all of them after each edit.
const mostLenses = 500

func (s *server) CodeLens(ctx context.Context, params *protocol.CodeLensParams) (lenses []protocol.CodeLens, err error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil || !v.settings.CodeLens.Enabled {
		return nil, err
	}
	functions := ide.Functions(v.Snapshot)
	for _, function := range functions[:min(len(functions), mostLenses)] {
		for _, target := range lower.Targets {
			lenses = append(lenses, protocol.CodeLens{Range: v.rangeOf(function.NameSpan()), Command: v.showLowering(target.Title, target.Name, function.Span())})
		}
	}
	return lenses, nil
}
