package source_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"memref-lsp/analysis/oracle"
	"memref-lsp/parser/source"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// lumps makes texts whose lines are far shorter, and far longer, than a chunk.
var lumps = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"\n", "\r\n", "x", strings.Repeat("short\n", 3000), strings.Repeat("long", 3000), strings.Repeat("longer", 9000),
}), 0, 6), func(parts []string) string { return strings.Join(parts, "") })

func TestTextAgreesWithAString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := lumps.Draw(t, "text")
		text := source.NewText(want)
		place := func() int { return len(want) * rapid.IntRange(0, 16).Draw(t, "place") / 16 }
		for range 5 {
			from, to, typed := place(), place(), lumps.Draw(t, "typed")
			from, to = min(from, to), max(from, to)
			text = text.Edit(source.Edit{Span: source.Span{Start: from, End: to}, Text: typed})
			want = want[:from] + typed + want[to:]
			for _, at := range []int{place(), from, from + len(typed), len(want)} {
				line, start := strings.Count(want[:at], "\n"), strings.LastIndexByte(want[:at], '\n')+1
				row, _, _ := strings.Cut(want[start:], "\n")
				span := source.Span{Start: start, End: start + len(strings.TrimSuffix(row, "\r"))}
				if text.String() != want || text.LineOf(at) != line ||
					text.LineAround(at) != span || text.Line(line) != span {
					t.Fatalf("at %d: line %d at %v or %v, want line %d at %v",
						at, text.LineOf(at), text.LineAround(at), text.Line(line), line, span)
				}
			}
		}
	})
}

func TestClosest(t *testing.T) {
	candidates := []string{"memref.load", "memref.store", "memref.alloc", "memref.alloca", "%i", "%j"}
	for name, want := range map[string]string{
		"memref.laod": "memref.load", "memrf.lod": "memref.load",
		"memref.stoore": "memref.store", "emref.store": "memref.store",
		"memref.aloc": "memref.alloc", "memref.allocs": "", "%k": "", "memref.transpose": "", "%ii": "%i",
	} {
		if got := source.Closest(name, slices.Values(candidates)); got != want {
			t.Errorf("Closest(%s) = %q, want %q", name, got, want)
		}
	}
}
