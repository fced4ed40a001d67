package lanes_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/lower"
)

var figureMark = regexp.MustCompile(`// lanes: (.*)`)

func readFile(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A mark "// lanes: A; B" says that the summaries and assumptions of its line hold A and B.
func TestMarkedFigures(t *testing.T) {
	text := readFile(t, "../../testdata/lanes/figures.mlir")
	snapshot := read(t, text)
	said := map[int]string{}
	for _, f := range measure(t, snapshot, "") {
		line := snapshot.Text.LineOf(f.Op.NameSpan().Start)
		said[line] += explain.Summary(f) + ". " + strings.Join(explain.Assumptions(f), " ")
	}
	for line, row := range strings.Split(text, "\n") {
		mark := figureMark.FindStringSubmatch(row)
		if mark == nil {
			continue
		}
		for want := range strings.SplitSeq(mark[1], "; ") {
			want, isDenied := strings.CutPrefix(want, "not ")
			if strings.Contains(said[line], want) == isDenied {
				t.Errorf("line %d: %q does not fit %q", line+1, mark[1], said[line])
			}
		}
	}
}

// everyWidth returns a kernel with loads and stores of many widths and alignments.
func everyWidth() string {
	var text strings.Builder
	text.WriteString(`func.func @k(%a: memref<64x64xi8, 3>, %b: memref<64x64xf16, 3>, %c: memref<64x64xf32, 3>,
			%d: memref<64x64xf64, 3>, %e: memref<64x64xvector<4xf32>, 3>, %pad: f16)
			attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
		%t = gpu.thread_id x
		%z = arith.constant 0 : index
		%whole = memref.load %e[%t, %z] : memref<64x64xvector<4xf32>, 3>
		%row = vector.transfer_read %b[%t, %z], %pad : memref<64x64xf16, 3>, vector<8xf16>
		vector.transfer_write %row, %b[%z, %t] {in_bounds = [true]} : vector<8xf16>, memref<64x64xf16, 3>
		vector.transfer_write %row, %b[%z, %t] : vector<8xf16>, memref<64x64xf16, 3>
	`)
	loadAndStore := func(dialect, place string) {
		fmt.Fprintf(&text, "%%%d = %s.load %s\n%[2]s.store %%%[1]d, %[3]s\n", text.Len(), dialect, place)
	}
	for name, element := range map[string]string{"%a": "i8", "%b": "f16", "%c": "f32", "%d": "f64"} {
		place, memref := name+"[%t, %z]", fmt.Sprintf(" : memref<64x64x%s, 3>", element)
		loadAndStore("memref", place+memref)
		for _, shape := range []string{"2", "4", "8", "2x4"} {
			for _, promise := range []string{"", " {alignment = 8}", " {alignment = 16}"} {
				loadAndStore("vector", fmt.Sprintf("%s%s%s, vector<%sx%s>", place, promise, memref, shape, element))
			}
		}
	}
	return text.String() + "return\n}"
}

func TestInstructionsAreThoseOfThePreview(t *testing.T) {
	snapshot := read(t, everyWidth())
	for _, c := range []*chip.Chip{chip.GFX942, chip.GFX1100} {
		listing, err := lower.Lower(t.Context(), snapshot, lower.Request{Target: "amdgpu", Chip: c.Name})
		if err != nil || listing.HasGaps() {
			t.Fatal(err, listing.Notes)
		}
		selected := map[int][]string{}
		for _, line := range listing.Lines {
			if words := strings.Fields(line.Text); len(words) > 0 && strings.HasPrefix(words[0], "ds_") {
				at := snapshot.Text.LineOf(line.From.Start)
				selected[at] = append(selected[at], words[0])
			}
		}
		figures := measure(t, snapshot, c.Name)
		for _, f := range figures {
			at := snapshot.Text.LineOf(f.Op.NameSpan().Start)
			// Of a transfer that goes element by element, the preview lists only one.
			isRepeated := f.Op.Attr("in_bounds") != nil && len(selected[at]) == 1
			hasAsMany := len(selected[at]) == f.Banks.Instructions || isRepeated
			if !slices.Contains(selected[at], f.Instruction()) || !hasAsMany {
				t.Errorf("%s: %s is %d of %s, but the preview has %v",
					c.Name, snapshot.Text.Slice(f.Op.Span()), f.Banks.Instructions, f.Instruction(), selected[at])
			}
		}
		if len(figures) != len(selected) {
			t.Errorf("%d figures for %d accesses", len(figures), len(selected))
		}
	}
}

func TestTheSwizzleOfAHoverCuresItsConflict(t *testing.T) {
	kernel := func(mask string) *lanes.Figure {
		return measure(t, read(t, `gpu.module @m {
			gpu.func @k() workgroup(%s: memref<16x32xf16, 3>) kernel
					attributes {known_block_size = array<i32: 64, 1, 1>} {
				%l = gpu.thread_id x
				%row = affine.apply affine_map<(l) -> (l mod 16)>(%l)
				%column = affine.apply affine_map<(l) -> (l floordiv 16 * 8)>(%l)
				%mask = affine.apply affine_map<(row) -> (`+mask+`)>(%row)
				%mixed = arith.xori %column, %mask : index
				%x = vector.load %s[%row, %mixed] : memref<16x32xf16, 3>, vector<8xf16>
				gpu.return
			}
		}`), "gfx942")[0]
	}
	plain := kernel("0")
	s := plain.Cure(t.Context()).Swizzle
	if plain.Banks.Ways != 2 || s == nil {
		t.Fatalf("%d ways, and the swizzle %v", plain.Banks.Ways, s)
	}
	got := kernel(fmt.Sprintf("row floordiv %d mod %d * %d", s.Rows, s.Period, s.Chunk)).Banks.Ways
	if got != 1 || s.Ways != 1 {
		t.Errorf("%+v leaves %d ways", s, got)
	}
}
