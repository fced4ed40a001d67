package lanes_test

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser/source"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// waveAccess is one wave at one access, in one block and on one trip.
type waveAccess struct {
	*statement
	trips       string
	block, wave int64
}

// bruteForce returns the ways, or the lines, of each access that some thread makes.
func bruteForce(k *kernel) map[*statement]int {
	indices := map[waveAccess]map[int64]int64{}
	size := int64(k.chip.Wave)
	for block := range k.blocks {
		for thread := range k.x * k.y {
			values := map[string]int64{"%tx": thread % k.x, "%ty": thread / k.x, "%bx": block, "%lane": thread % size}
			follow(k.body, values, "", func(s *statement, trips string, index int64) {
				key := waveAccess{s, trips, block, thread / size}
				if indices[key] == nil {
					indices[key] = map[int64]int64{}
				}
				indices[key][thread%size] = index
			})
		}
	}
	worst := map[*statement]int{}
	for key, byLane := range indices {
		s := key.statement
		if s.isShared {
			worst[s] = max(worst[s], countWays(k.chip, s, byLane))
		} else {
			worst[s] = max(worst[s], countLines(k.chip, s, byLane))
		}
	}
	return worst
}

func countWays(c *chip.Chip, s *statement, byLane map[int64]int64) (ways int) {
	phases := c.Phases(chip.Piece{Bytes: 4 * s.elements}, s.writes, c.Wave)
	for _, members := range phases.Lanes {
		isWanted, load := map[int64]bool{}, map[int64]int{}
		for lane, index := range byLane {
			for word := index; word < index+s.elements && members&(1<<lane) != 0; word++ {
				isWanted[word] = true
			}
		}
		for word := range isWanted {
			load[word%int64(phases.Banks)]++
			ways = max(ways, load[word%int64(phases.Banks)])
		}
	}
	return ways
}

func countLines(c *chip.Chip, s *statement, byLane map[int64]int64) int {
	line, _ := c.CacheLine()
	touched := map[int64]bool{}
	for _, index := range byLane {
		for element := range s.elements {
			touched[4*(index+element)/line] = true
		}
	}
	return len(touched)
}

func TestFiguresAreThoseOfBruteForce(t *testing.T) {
	poor := 0
	rapid.Check(t, func(r *rapid.T) {
		k := (&generator{T: r, wraps: true}).kernel()
		text, byLine := k.print(keepAll)
		snapshot, want := read(r, text), bruteForce(k)
		for _, f := range measure(t, snapshot, "") {
			line, got := snapshot.Text.LineOf(f.Op.NameSpan().Start), 0
			if f.Banks != nil {
				got = f.Banks.Ways
			} else if f.Lines != nil {
				got = f.Lines.Count
			}
			if got != want[byLine[line]] || f.IsSampled {
				r.Fatalf("line %d: %d (%s), not %d\n%s", line+1, got, f.Reason, want[byLine[line]], text)
			}
			delete(want, byLine[line])
			poor += min(got/3, 1)
		}
		if len(want) > 0 {
			r.Fatalf("an access has no figure\n%s", text)
		}
	})
	if poor == 0 {
		t.Error("no kernel had a poor access")
	}
}

func warnings(t *testing.T, snapshot *analysis.Snapshot) []*source.Diagnostic {
	found, err := lanes.Check(t.Context(), snapshot, lanes.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(found, func(d *source.Diagnostic) bool { return d.Severity != source.Warning })
}

func faultOf(t *testing.T, text string) *source.Diagnostic {
	snapshot := read(t, text)
	function, err := interp.Find(snapshot, "k")
	if err != nil {
		t.Fatal(err)
	}
	request := interp.Request{Function: function, Stdout: io.Discard, Stderr: io.Discard}
	result, err := interp.Run(t.Context(), snapshot, request)
	if err != nil {
		t.Fatal(err)
	}
	return result.Fault
}

// A run stops at its first fault, so each warning is tried on the kernel without the accesses that it does not name.
func TestEachWarningIsAFaultOfARun(t *testing.T) {
	confirmed := map[source.Code]int{}
	rapid.Check(t, func(r *rapid.T) {
		g := &generator{T: r, onlyShared: true}
		g.wraps = pick(g, true, false)
		k := g.kernel()
		text, _ := k.print(keepAll)
		snapshot := read(r, text)
		found := warnings(t, snapshot)
		if fault := faultOf(t, text); fault != nil && len(found) == 0 {
			r.Fatalf("no warning of this: %s\n%s", fault.Message, text)
		}
		isFlawed := func(code source.Code) bool {
			return slices.ContainsFunc(found, func(d *source.Diagnostic) bool { return d.Code == code })
		}
		for _, d := range found {
			if d.Code == lanes.CodeDataRace && (isFlawed(lanes.CodeDivergentBarrier) || isFlawed("out-of-bounds")) {
				continue // the run may not get as far
			}
			named := []int{snapshot.Text.LineOf(d.Span.Start)}
			for _, note := range d.Related {
				named = append(named, snapshot.Text.LineOf(note.Span.Start))
			}
			alone, _ := k.print(func(line int, s *statement) bool {
				return slices.Contains(named, line) || s.kind == "barrier" && d.Code == lanes.CodeDataRace
			})
			if d.Code == "out-of-bounds" {
				alone = withOnlyLoads(alone)
			}
			if fault := faultOf(t, alone); fault == nil || fault.Code != d.Code {
				r.Fatalf("line %d: %s, but a run gives %v\n%s", named[0]+1, d.Message, fault, alone)
			}
			confirmed[d.Code]++
		}
	})
	if len(confirmed) != 3 {
		t.Errorf("not each kind of warning was tried: %v", confirmed)
	}
	t.Log(confirmed)
}

// withOnlyLoads keeps a store from racing with itself before it overruns.
func withOnlyLoads(text string) string {
	before, after, isStore := strings.Cut(text, "vector.store ")
	if !isStore {
		return text
	}
	_, place, _ := strings.Cut(after, ",")
	return before + "%loaded = vector.load" + place
}

func TestOnlyALargeKernelIsCostly(t *testing.T) {
	for text, want := range map[string]bool{readFile(t, transpose): false, gemm(t): true} {
		snapshot := read(t, text)
		if found := warnings(t, snapshot); len(found) > 0 || lanes.IsCostly(snapshot) != want {
			t.Errorf("costly: %t, with %d warnings", !want, len(found))
		}
	}
}

// The cases of the checker have every op, valid and broken.
func TestEachAccessOfAnyFunctionHasAFigureOrAReason(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/check/*/*.mlir")
	measured := 0
	for _, path := range paths {
		snapshot := analysis.New(readFile(t, path))
		for _, section := range snapshot.Sections {
			for _, function := range dialect.FunctionsIn(section.Root) {
				if function.Def == nil || snapshot.Invalid(function) || function.Regions[0].Entry() == nil {
					continue
				}
				kernel := lanes.AsKernel(snapshot, function)
				for _, f := range kernel.Measure(t.Context(), lanes.Options{}, lanes.Casual, everySite) {
					hasFigure := f.Banks != nil || f.Lines != nil
					if hasFigure == (f.Reason != "") || len(explain.Access(f, f.Cure(t.Context()))) == 0 {
						t.Errorf("%s:%d: %s", path, snapshot.Text.LineOf(f.Op.Span().Start)+1, explain.Summary(f))
					}
					measured++
				}
			}
		}
	}
	if measured == 0 {
		t.Error("no access was found")
	}
}

func TestAnEditGivesWhatAFreshReadingDoes(t *testing.T) {
	text := readFile(t, "../../testdata/check/lanes/bounds.mlir") + "// -----\n" + readFile(t, transpose)
	snapshot := analysis.New(text)
	for _, change := range [][2]string{
		{"func.func @by_thread", "\n\nfunc.func @by_thread"}, {"i32: 256, 1, 1", "i32: 64, 1, 1"},
		{`chip = "gfx942"`, `chip = "gfx1100"`}, {"arith.addi %c64, %c64", "arith.addi %c64, %c1"},
		{"%threads = arith.addi %c64, %c1", "%threads = arith.addi %c64, %c100"},
		{"memref.load %m[%i] : memref<?xf32>", "arith.constant 0.0 : f32"},
		{"block * 32 + thread", "block * 32 + thread - 1"}, {"%c4 = arith.constant 4", "%c4 = arith.constant 3"},
		{"gpu.barrier\n\n", "\n"},
	} {
		before, _ := lanes.Check(t.Context(), snapshot, lanes.Options{})
		at := strings.Index(snapshot.Text.String(), change[0])
		snapshot = snapshot.Edit(source.Edit{Span: source.Span{Start: at, End: at + len(change[0])}, Text: change[1]})
		got, _ := lanes.Check(t.Context(), snapshot, lanes.Options{})
		want, _ := lanes.Check(t.Context(), analysis.New(snapshot.Text.String()), lanes.Options{})
		if diff := cmp.Diff(want, got); diff != "" || cmp.Equal(before, got) {
			t.Errorf("after writing %q, nothing has changed, or (-want +got)\n%s", change[1], diff)
		}
	}
}
