package lanes_test

import (
	"cmp"
	"fmt"
	"math"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/trace"
)

type fataler interface {
	Fatalf(format string, args ...any)
}

func read(t fataler, text string) *analysis.Snapshot {
	snapshot := analysis.New(text)
	if found := snapshot.Diagnostics(); len(found) > 0 {
		t.Fatalf("line %d: %s\n%s", snapshot.Text.LineOf(found[0].Span.Start)+1, found[0].Message, text)
	}
	return snapshot
}

func everySite(*trace.Site) bool { return true }

func measure(t *testing.T, snapshot *analysis.Snapshot, chip string) (figures []*lanes.Figure) {
	for _, kernel := range lanes.Kernels(snapshot) {
		figures = append(figures, kernel.Measure(t.Context(), lanes.Options{Chip: chip}, lanes.Thorough, everySite)...)
	}
	return figures
}

// probe is one access of a block at the byte address base + 16*(left xor right), which are affine in the lane l.
type probe struct {
	space, bytes, threads int
	writes                bool
	base, left, right     string
}

func (p probe) on(t *testing.T, chip string) *lanes.Figure {
	memref, vector := fmt.Sprintf("memref<65536xi8, %d>", cmp.Or(p.space, 3)), fmt.Sprintf("vector<%dxi8>", p.bytes)
	access := "%x = vector.load "
	if p.writes {
		access = "vector.store %v, "
	}
	return measure(t, read(t, fmt.Sprintf(`
		func.func @probe(%%m: %s, %%v: %s) attributes {gpu.known_block_size = array<i32: %d, 1, 1>} {
			%%l = gpu.thread_id x
			%%left = affine.apply affine_map<(l) -> (%s)>(%%l)
			%%right = affine.apply affine_map<(l) -> (%s)>(%%l)
			%%mixed = arith.xori %%left, %%right : index
			%%at = affine.apply affine_map<(l, mixed) -> (%s + 16 * mixed)>(%%l, %%mixed)
			%s%%m[%%at] {alignment = %d} : %[1]s, %[2]s
			return
		}`, memref, vector, cmp.Or(p.threads, 64), cmp.Or(p.left, "0"), cmp.Or(p.right, "0"), p.base, access, p.bytes,
	)), chip)[0]
}

// The figures are the counter readings of nod-ai/amd-shark-ai, docs/empirical-lds, for one instruction.
func TestExtraCyclesAreThoseMeasuredOnGFX942(t *testing.T) {
	for bytes, cycles := range map[int][]int{
		4: {0, 2, 6, 14, 30, 62, 62, 62}, 8: {0, 4, 12, 28, 60, 60, 60}, 16: {0, 8, 24, 56, 56, 56},
	} {
		for i, want := range cycles {
			stride := bytes << i
			got := probe{bytes: bytes, base: fmt.Sprint("l * ", stride)}.on(t, "gfx942").Banks.ExtraCycles
			if got != want {
				t.Errorf("%d bytes at a stride of %d: %d extra cycles, not %d", bytes, stride, got, want)
			}
		}
	}
}

func TestEachActiveLaneOfOneBankCostsACycleOnGFX90A(t *testing.T) {
	for n := 1; n <= 20; n++ {
		if got := (probe{bytes: 4, threads: n, base: "l * 128"}).on(t, "gfx90a").Banks.ExtraCycles; got != n-1 {
			t.Errorf("%d lanes: %d extra cycles", n, got)
		}
	}
}

func TestTheCostOnGFX950RisesUpToAStrideOf256(t *testing.T) {
	before := -1
	for stride := 8; stride <= 1024; stride *= 2 {
		now := probe{bytes: 8, base: fmt.Sprint("l * ", stride)}.on(t, "gfx950").Banks.ExtraCycles
		if now < before || (now > before) != (stride <= 256) {
			t.Errorf("%d extra cycles at a stride of %d, after %d", now, stride, before)
		}
		before = now
	}
}

const (
	r = "(l mod 16)"
	g = "(l floordiv 16)"
)

func TestWaysAreThosePublished(t *testing.T) {
	for _, row := range []struct {
		chips []string
		probe
		ways int
	}{
		{instinct, probe{writes: true, base: "l * 16"}, 1},
		{instinct, probe{base: r + " * 64", left: g}, 2},
		{instinct, probe{base: r + " floordiv 2 * 128", left: "l mod 2 * 4 + " + g, right: r + " floordiv 2"}, 1},
		{instinct, probe{base: r + " * 128", left: g}, 4},
		{instinct, probe{base: r + " * 128", left: g, right: "l mod 8"}, 1},
		{gfx950, probe{base: r + " * 128", left: g}, 4},
		{gfx950, probe{base: r + " * 128", left: g, right: "l mod 8"}, 1},
		{gfx950, probe{base: r + " * 128", left: g, right: r + " floordiv 2"}, 1},
		{gfx950, probe{base: r + " * 1056", left: g}, 1},
	} {
		row.bytes = 16
		for _, chip := range row.chips {
			if got := row.on(t, chip).Banks.Ways; got != row.ways {
				t.Errorf("%s, %+v: %d ways, not %d", chip, row.probe, got, row.ways)
			}
		}
	}
}

var instinct, gfx950 = []string{"gfx90a", "gfx942"}, []string{"gfx950"}

func TestTheCollidingLanesAreThosePublished(t *testing.T) {
	plain := probe{bytes: 16, base: r + " * 128", left: g}
	bank, colliding := plain.on(t, "gfx950").Banks.Worst.Busiest()
	if bank != 0 || colliding.String() != "lanes 0, 2, 12 and 14" {
		t.Errorf("%s collide in bank %d", colliding, bank)
	}
	const phases, ways = 8, 4
	if got := plain.on(t, "gfx942").Banks.ExtraCycles; got != phases*(ways-1) {
		t.Errorf("%d extra cycles, so not every phase has %d ways", got, ways)
	}
	plain.right = "l mod 8"
	var banks []int
	for _, word := range plain.on(t, "gfx950").Banks.Worst.Words() {
		if word.Lanes == 1<<1 {
			banks = append(banks, word.Bank)
		}
	}
	if fmt.Sprint(banks) != "[36 37 38 39]" {
		t.Errorf("lane 1 uses the banks %v", banks)
	}
}

func TestTheRightPaddingDependsOnTheChip(t *testing.T) {
	for _, row := range []struct {
		bytes, stride int
		ways          [4]int
	}{
		{16, 128, [4]int{4, 4, 4, 8}}, {16, 144, [4]int{2, 2, 2, 1}}, {16, 160, [4]int{1, 1, 1, 2}},
		{8, 128, [4]int{16, 8, 16, 16}}, {8, 136, [4]int{1, 2, 1, 1}},
	} {
		p := probe{bytes: row.bytes, base: fmt.Sprintf("%s * %d + %s * %d", r, row.stride, g, row.bytes)}
		for i, chip := range []string{"gfx942", "gfx950", "gfx1100", "gfx1201"} {
			if got := p.on(t, chip).Banks.Ways; got != row.ways[i] {
				t.Errorf("%s, %+v: %d ways, not %d", chip, p, got, row.ways[i])
			}
		}
	}
}

func TestCacheLines(t *testing.T) {
	for _, row := range []struct {
		bytes   int
		address string
		lines   int
		percent float64
	}{
		{4, "l * 4", 2, 100}, {4, "l * 4 + 4", 3, 66.7}, {4, "l * 8", 4, 50},
		{4, "l * 128", 64, 3.1}, {16, "l * 16", 8, 100},
	} {
		got := probe{space: 1, bytes: row.bytes, base: row.address}.on(t, "gfx942").Lines
		if got.Count != row.lines || math.Abs(100*got.Used()-row.percent) > 0.05 {
			t.Errorf("%+v: %d lines, of which %f is used", row, got.Count, got.Used())
		}
	}
}
