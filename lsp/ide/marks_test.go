package ide_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/workspace/workspacetest"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/lsp/ide/format"
	"memref-lsp/parser/source"
)

var update = flag.Bool("update", false, "rewrite the answers in testdata/ide")

func TestMain(m *testing.M) { oracle.Main(m) }

// TestMarks answers the marks that testdata/ide/README.md describes.
func TestMarks(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/ide/*.mlir")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := read(t, path)
			if *update {
				want = answered(t, want, "", "\n")
				if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(want, answered(t, want, "", "\n")); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
			if diff := cmp.Diff(want, answered(t, want, "\uFEFF", "\r\n")); diff != "" {
				t.Errorf("as saved on Windows (-want +got)\n%s", diff)
			}
		})
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// answered returns a case with fresh answers, got from its code as saved with the given start and line end.
func answered(t *testing.T, content, start, lineEnd string) string {
	isMark := func(line string) bool { return strings.HasPrefix(line, "//@ ") }
	lines := slices.DeleteFunc(
		strings.Split(strings.TrimSuffix(content, "\n"), "\n"),
		func(line string) bool { return strings.HasPrefix(line, "//|") },
	)
	code := strings.Join(slices.DeleteFunc(slices.Clone(lines), isMark), lineEnd)
	s := workspacetest.Analyse(t, "../../testdata", start+strings.ReplaceAll(code, "·", " "))
	var out strings.Builder
	row := -1
	for _, line := range lines {
		out.WriteString(line + "\n")
		if !isMark(line) {
			row++
			continue
		}
		feature, place, _ := strings.Cut(strings.ReplaceAll(line[len("//@ "):], "·", " "), " ")
		place, argument, _ := strings.Cut(place, " => ")
		before, after, hasCursor := strings.Cut(place, "|")
		at := strings.Index(s.Text.Slice(s.Text.Line(row)), before+after)
		if at < 0 || features[feature] == nil {
			t.Fatalf("bad mark: %s", line)
		} else if hasCursor {
			at += len(before)
		}
		answer := strings.Join(features[feature](query{t, s, s.Text.Line(row).Start + at, argument}), "\n")
		for line := range strings.SplitSeq(strings.NewReplacer("\uFEFF", "", "\r", "").Replace(answer), "\n") {
			if answer == "" {
				line = "nothing"
			}
			out.WriteString(strings.TrimRight("//| "+line, " ") + "\n")
		}
	}
	return out.String()
}

type query struct {
	*testing.T
	s        *analysis.Snapshot
	offset   int
	argument string
}

// show returns the line on which a span starts, with the span marked.
func (q query) show(span source.Span) string {
	text := func(start, end int) string { return q.s.Text.Slice(source.Span{Start: start, End: end}) }
	first, last := q.s.Text.LineAround(span.Start), q.s.Text.LineAround(span.End)
	inner := text(span.Start, span.End)
	if first != last {
		inner = text(span.Start, first.End) + " … " + strings.TrimSpace(text(last.Start, span.End))
	}
	return strings.TrimLeft(text(first.Start, span.Start), " \uFEFF") + "«" + inner + "»" + text(span.End, last.End)
}

// changed returns the lines that edits change, as they are afterwards.
func (q query) changed(edits []source.Edit) (lines []string) {
	old := strings.Split(q.s.Text.String(), "\n")
	for i, line := range strings.Split(q.s.Text.Apply(edits), "\n") {
		if line != old[i] {
			lines = append(lines, strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")))
		}
	}
	return lines
}

func each[T any](items []T, show func(T) string) (lines []string) {
	for _, item := range items {
		lines = append(lines, show(item))
	}
	return lines
}

var kindNames = []string{"section", "module", "function", "global", "type", "attribute", "value", "block", "op"}

func when(set bool, text string) string {
	if set {
		return text
	}
	return ""
}

var features = map[string]func(q query) []string{
	"hover": func(q query) []string {
		page, _ := ide.Hover(q.Context(), q.s, q.offset, lower.Request{Target: q.argument})
		return []string{strings.ReplaceAll(page.Markdown(), "```\n\n", "```\n")}
	},
	"lanes": func(q query) []string {
		page, _ := ide.Hover(q.Context(), q.s, q.offset, lower.Request{Chip: q.argument})
		top, _, _ := strings.Cut(page.Markdown(), "```mlir")
		return []string{strings.TrimSuffix(strings.ReplaceAll(top, "```\n\n", "```\n"), "\n\n---\n\n")}
	},
	"complete": func(q query) []string {
		all := ide.Complete(q.s, q.offset)
		return each(all[:min(len(all), 3)], func(c ide.Completion) string {
			return when(
				c.Replaces.Len() > 0,
				q.s.Text.Slice(c.Replaces)+" → ",
			) + c.Label + when(
				c.Detail != "" && c.Snippet == "",
				"  ("+c.Detail+")",
			) + when(
				c.Snippet != "",
				"  ⇥ "+c.Snippet,
			)
		})
	},
	"signature": func(q query) []string {
		signature := ide.SignatureAt(q.s, q.offset)
		if signature == nil {
			return nil
		} else if signature.Active < 0 {
			return []string{signature.Label}
		}
		return []string{query{s: analysis.New(signature.Label)}.show(signature.Parts[signature.Active])}
	},
	"declaration": func(q query) []string {
		loaded := ide.Declaration(q.s, q.offset)
		if loaded == nil {
			return nil
		}
		return []string{filepath.Base(loaded.Path) + ": " + strings.Split(read(q.T, loaded.Path), "\n")[loaded.Line]}
	},
	"definition": func(q query) []string {
		span, ok := ide.Definition(q.s, q.offset)
		return []string{when(ok, q.show(span))}
	},
	"references": func(q query) []string {
		return each(
			ide.References(q.s, q.offset),
			func(r ide.Reference) string { return q.show(r.Span) + when(r.Defines, "  (defines)") },
		)
	},
	"rename": func(q query) []string {
		edits, err := ide.Rename(q.s, q.offset, q.argument)
		if err != nil {
			return []string{"refused: " + err.Error()}
		}
		span, err := ide.Renamable(q.s, q.offset)
		if err != nil {
			q.Error(err)
		}
		return append([]string{"was " + q.s.Text.Slice(span)}, q.changed(edits)...)
	},
	"select": func(q query) []string { return each(ide.Selections(q.s, q.offset), q.show) },
	"colours": func(q query) []string {
		return []string{
			strings.Join(each(ide.Colours(q.s, source.Span{Start: q.offset, End: q.offset}), func(c ide.Colour) string {
				return q.s.Text.Slice(
					c.Span,
				) + " " + kindNames[c.Kind] + when(
					c.Defines,
					"+defines",
				) + when(
					c.Argument,
					"+argument",
				) + when(
					c.Constant,
					"+constant",
				)
			}), ", "),
		}
	},
	"inlays": func(q query) []string {
		choice := ide.InlayChoice{Bytes: q.argument != "owners", Owners: q.argument != "bytes"}
		line := q.s.Text.LineAround(q.offset)
		inlays := append(ide.Inlays(q.s, line, choice), ide.LaneInlays(q.Context(), q.s, line, lower.Request{})...)
		return each(inlays, func(inlay ide.Inlay) string {
			return q.s.Text.Slice(
				source.Span{Start: q.s.Text.LineAround(inlay.Offset).Start, End: inlay.Offset},
			) + " «" + inlay.Text + "»"
		})
	},
	"target": func(q query) []string {
		return []string{ide.ChooseTarget(q.s, q.argument, q.s.Text.LineAround(q.offset))}
	},
	"outline": func(q query) []string { return q.outline(ide.Outline(q.s), "") },
	"functions": func(q query) (names []string) {
		for _, id := range ide.Functions(q.s) {
			names = append(names, id.Name)
		}
		return names
	},
	"folds": func(q query) []string { return each(ide.Folds(q.s), q.show) },
	"format": func(q query) []string {
		return []string{
			strings.NewReplacer(" \r\n", "·\n", " \n", "·\n").Replace(q.s.Text.Apply(format.Edits(q.s, "  "))),
		}
	},
}

func (q query) outline(items []ide.Item, indent string) (lines []string) {
	for _, item := range items {
		if !item.Span.Contains(item.NameSpan) {
			q.Errorf("the name of %s is outside it, which editors reject", item.Name)
		}
		lines = append(lines, fmt.Sprint(indent, kindNames[item.Kind], " ", item.Name, "  ", item.Detail))
		lines = append(lines, q.outline(item.Children, indent+"  ")...)
	}
	return lines
}
