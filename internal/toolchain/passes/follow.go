package passes

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/report"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// Origin says which line of the source the op on a line of a step comes from. Both count from 0.
type Origin struct {
	Line   int `json:"line"`
	Source int `json:"source"`
}

var (
	placeInSource = lazyregexp.New(`"<stdin>":(\d+):`)
	// notOfOp matches the lines that only one of the two ways of printing has.
	notOfOp = lazyregexp.New(`^(?:[#!]|\s*$)`)
)

// Origins follows the ops of a step back by their locations.
func (s Step) Origins(registry *dialect.Registry) (origins []Origin) {
	snapshot := analysis.Read(source.NewText(s.Text), registry)
	plain, located := strings.Split(s.Text, "\n"), strings.Split(s.located, "\n")
	plainRows, locatedRows := rowsOfOps(plain), rowsOfOps(located)
	if len(plainRows) != len(locatedRows) {
		return nil
	}
	for i, row := range plainRows {
		line := located[locatedRows[i]]
		at := strings.LastIndex(line, " loc(")
		if at < 0 || !strings.HasSuffix(line, ")") {
			continue // the head of an op with regions, whose location comes after them
		}
		op := snapshot.OpAt(snapshot.Text.Line(row).End - 1)
		for _, place := range placeInSource.FindAllStringSubmatch(line[at:], -1) {
			number, _ := strconv.Atoi(place[1])
			origin := Origin{snapshot.Text.LineOf(op.Span().Start), number - 1}
			if number > 0 && op.Block != nil {
				origins = append(origins, origin)
			}
		}
	}
	return slices.Compact(origins)
}

func rowsOfOps(lines []string) (rows []int) {
	inResources := false
	for row, line := range lines {
		inResources = inResources || line == "{-#"
		if !inResources && !notOfOp.MatchString(line) {
			rows = append(rows, row)
		}
		inResources = inResources && line != "#-}"
	}
	return rows
}

// NewWarnings returns, for each step, a warning of a kind that no earlier step had, or "".
func (r *Result) NewWarnings(ctx context.Context, registry *dialect.Registry, options report.Options) []string {
	seen := map[source.Code]bool{}
	firstNew := func(step Step) (warning string) {
		snapshot := analysis.Read(source.NewText(step.Text), registry)
		found, _ := report.Full(ctx, snapshot, options) // if cancelled, nobody waits for the answer
		for _, d := range found {
			if d.Severity == source.Warning && !seen[d.Code] {
				seen[d.Code] = true
				line := snapshot.Text.LineOf(d.Span.Start) + 1
				warning = cmp.Or(warning, fmt.Sprintf("line %d: %s [%s]", line, d.Message, d.Code))
			}
		}
		return warning
	}
	firstNew(r.Input)
	warnings := make([]string, len(r.Steps))
	for i, step := range r.Steps {
		if step.Changed {
			warnings[i] = firstNew(step)
		}
	}
	return warnings
}
