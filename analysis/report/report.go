// Package report decides what the user is told about a snapshot. The command
// line and the editors both get their diagnostics here.
package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lint"
	"memref-lsp/analysis/lit"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Options are the user's choices.
type Options struct {
	Disabled     []source.Code // warnings and hints to leave out
	WithoutHints bool
	Chips        lanes.Options // for the hints about bank conflicts
}

func (o Options) hides(d *source.Diagnostic) bool {
	isDisabled := !analysis.IsError(d) && slices.Contains(o.Disabled, d.Code)
	return isDisabled || o.WithoutHints && d.Severity == source.Hint
}

// Quick returns the diagnostics that a snapshot already holds. It is cheap enough for every keystroke.
func Quick(snapshot *analysis.Snapshot, options Options) []*source.Diagnostic {
	return With(snapshot, nil, options)
}

// Full returns those of [Quick] and of [Slow].
func Full(ctx context.Context, snapshot *analysis.Snapshot, options Options) ([]*source.Diagnostic, error) {
	slow, err := Slow(ctx, snapshot, options.Chips)
	return With(snapshot, slow, options), err
}

// Slow returns the findings that take a pass over the whole file, for [With].
func Slow(ctx context.Context, snapshot *analysis.Snapshot, chips lanes.Options) ([]*source.Diagnostic, error) {
	found, err := lint.Run(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	inComments := slices.Concat(unmetExpectations(snapshot), lit.Read(snapshot.Text).Warnings())
	inKernels, err := lanes.Check(ctx, snapshot, chips)
	if err != nil {
		return nil, err
	}
	found = append(found, notAmong(found, inKernels, snapshot.Text)...)
	return slices.Concat(found, unchecked(snapshot), inComments), nil
}

// notAmong returns the findings that do not repeat the code and the line of a known one.
func notAmong(known, findings []*source.Diagnostic, text *source.Text) []*source.Diagnostic {
	return slices.DeleteFunc(findings, func(d *source.Diagnostic) bool {
		line := text.LineAround(d.Span.Start)
		return slices.ContainsFunc(known, func(k *source.Diagnostic) bool {
			return k.Code == d.Code && line.Touches(k.Span.Start)
		})
	})
}

// With merges slow findings into a snapshot's own, and applies the user's choices and the limit.
func With(snapshot *analysis.Snapshot, slow []*source.Diagnostic, options Options) []*source.Diagnostic {
	all := append(excuseExpected(snapshot), slow...)
	if len(all) == 0 {
		return nil
	}
	ignored := ignoreComments(snapshot.Text)
	all = slices.DeleteFunc(all, func(d *source.Diagnostic) bool {
		return options.hides(d) || ignored.covers(d)
	})
	return Capped(all, MaxDiagnostics)
}

// MaxDiagnostics is how many diagnostics of one file are shown.
const MaxDiagnostics = 1000

// Capped keeps the gravest, in the order of the text, and adds one that counts the rest.
func Capped(all []*source.Diagnostic, most int) []*source.Diagnostic {
	byPlace := func(a, b *source.Diagnostic) int { return a.Span.Start - b.Span.Start }
	if len(all) <= most {
		return slices.SortedStableFunc(slices.Values(all), byPlace)
	}
	all = slices.SortedStableFunc(slices.Values(all), func(a, b *source.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), byPlace(a, b))
	})
	next := all[most]
	rest := &source.Diagnostic{
		Span: next.Span, Severity: max(next.Severity, source.Information), Code: parser.CodeLimit,
		Message: fmt.Sprintf("%d more are not shown; the limit is %d for a file", len(all)-most, most),
	}
	return append(slices.SortedStableFunc(slices.Values(all[:most]), byPlace), rest)
}
