package lint_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/lint"
	"memref-lsp/parser/source"
)

const seeds = 400

// warnedLines returns the lines of a valid text that get a warning.
func warnedLines(t *testing.T, text string) (lines []int) {
	t.Helper()
	snapshot := analysis.New(text)
	for _, d := range snapshot.Diagnostics() {
		t.Fatalf("line %d: %s\n%s", snapshot.Text.LineOf(d.Span.Start), d.Message, text)
	}
	found, err := lint.Run(t.Context(), snapshot)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range found {
		if d.Severity == source.Warning {
			lines = append(lines, snapshot.Text.LineOf(d.Span.Start))
		}
	}
	return lines
}

func TestProgramsInBoundsGetNoWarning(t *testing.T) {
	for seed := range uint64(seeds) {
		text := newProgram(seed, seed%8 == 0).text(func(*probe) (front, back int64) { return 0, 0 })
		if lines := warnedLines(t, text); len(lines) > 0 {
			t.Fatalf("seed %d: warnings on lines %v, from 0, of\n%s", seed, lines, text)
		}
	}
}

func TestPlainProgramsOutOfBoundsGetOne(t *testing.T) {
	for seed := range uint64(seeds) {
		var want []int
		p := newProgram(seed, true)
		text := p.text(func(a *probe) (front, back int64) {
			if p.IntN(2) == 0 {
				return 0, 0
			}
			want = append(want, a.line+1)
			front = p.Int64N(2)
			return front, 1 - front
		})
		if got := warnedLines(t, text); !slices.Equal(got, want) {
			t.Fatalf("seed %d: warnings on lines %v, not %v, from 0, of\n%s", seed, got, want, text)
		}
	}
}

func warnsAtTheCall(t *testing.T, text string) bool {
	t.Helper()
	return slices.Contains(warnedLines(t, text), strings.Count(text, "\n"))
}

func TestCallsInBoundsGetNoWarning(t *testing.T) {
	for seed := range uint64(seeds / 2) {
		text := newProgram(seed, false).textWithCaller(func(*probe) int64 { return 0 })
		if warnsAtTheCall(t, text) {
			t.Fatalf("seed %d: a warning at the call of\n%s", seed, text)
		}
	}
}

func TestPlainCallsOutOfBoundsGetOne(t *testing.T) {
	const summarized = 30 // a summary keeps only the first requirements
	for seed := range uint64(seeds / 4) {
		p := newProgram(seed, true)
		short := p.accesses[p.IntN(min(len(p.accesses), summarized))]
		text := p.textWithCaller(func(a *probe) int64 {
			if a == short {
				return 1
			}
			return 0
		})
		if !warnsAtTheCall(t, text) {
			t.Fatalf("seed %d: no warning of line %d, from 0, at the call of\n%s", seed, short.line+1, text)
		}
	}
}

// TestFreesAgreeWithPaths compares the warnings in a random graph of blocks with a search of its paths.
func TestFreesAgreeWithPaths(t *testing.T) {
	const blocks, buffers = 8, 3
	for seed := range uint64(seeds) {
		random, cyclic := rand.New(rand.NewPCG(seed, 11)), seed%2 == 0
		var next [blocks][2]int
		var loaded, freed [blocks]int
		lines := []string{"func.func @f(%c: i1, %m0: memref<f32>, %m1: memref<f32>, %m2: memref<f32>) {", "cf.br ^b0"}
		for b := range blocks {
			for i := range next[b] {
				next[b][i] = min(blocks, b+1+random.IntN(3))
				if cyclic && random.IntN(4) == 0 {
					next[b][i] = random.IntN(blocks)
				}
			}
			loaded[b], freed[b] = random.IntN(buffers), random.IntN(buffers)
			lines = append(lines, fmt.Sprintf("^b%d: %%x%[1]d = memref.load %%m%d[] : memref<f32>", b, loaded[b]),
				fmt.Sprintf("memref.dealloc %%m%d : memref<f32>  cf.cond_br %%c, ^b%d, ^b%d",
					freed[b], next[b][0], next[b][1]))
		}
		text := strings.Join(lines, "\n") + fmt.Sprintf("\n^b%d: return\n}", blocks)

		reachedWith := func(alive int) (seen [blocks + 1]bool) {
			for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
				if b := queue[0]; !seen[b] {
					seen[b] = true
					if b < blocks && freed[b] != alive {
						queue = append(queue, next[b][:]...)
					}
				}
			}
			return seen
		}
		var want []int
		for b := range blocks {
			for line, buffer := range []int{loaded[b], freed[b]} {
				if reachedWith(-1)[b] && !reachedWith(buffer)[b] {
					want = append(want, 2+2*b+line)
				}
			}
		}
		got := warnedLines(t, text)
		isFalse := func(line int) bool { return !slices.Contains(want, line) }
		if slices.ContainsFunc(got, isFalse) || !cyclic && len(got) != len(want) {
			t.Fatalf("seed %d: warnings on lines %v, not %v, from 0, of\n%s", seed, got, want, text)
		}
	}
}
