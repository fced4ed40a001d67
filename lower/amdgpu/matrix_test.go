package amdgpu_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/lower/listing"
)

// The candidates come from a grid of shapes and types, not from package chip, so a hole in its tables shows.

func TestEveryMatrixInstructionIsThatOfUpstream(t *testing.T) {
	eachChip(t, func(t *testing.T, name string) {
		m, c := machine{chip: name}, chip.Named(name)
		code := compareProbes(t, m, matrixProbes())
		if len(code) != len(c.Matrices()) {
			t.Errorf("%d products are lowered, and the chip has %d", len(code), len(c.Matrices()))
		}
		checkMnemonics(t, m, code)
		t.Logf("%d of %d products are lowered", len(code), len(matrixProbes()))
	})
}

func TestMatrixInstructionsInWavesOf64(t *testing.T) {
	const op = "wmma 16x16x16 %a * %b + %c : $A, $B, $C"
	probes := []probe{
		product(op, "vector<16xf16>", "vector<16xf16>", "vector<4xf32>", "i32"),
		product(op, "vector<16xf16>", "vector<16xf16>", "vector<8xf32>", "i32"),
		product(op, "vector<4xf16>", "vector<4xf16>", "vector<4xf32>", "i32"),
		product(op, "vector<4xi8>", "vector<4xi8>", "vector<4xi32>", "i32"),
		product(op, "vector<8xf16>", "vector<8xf16>", "vector<8xf32>", "i32"),
	}
	for name, want := range map[string]int{"gfx1100": 1, "gfx1201": 2} {
		if code := compareProbes(t, machine{name, "+wavefrontsize64"}, probes); len(code) != want {
			t.Errorf("%s has %d of them, not %d", name, len(code), want)
		}
	}
}

var matrixMnemonic = regexp.MustCompile(`\bv_(mfma|smfmac|wmma)_\w+`)

// checkMnemonics holds the access form, which needs no llc, against the code of the probes.
func checkMnemonics(t *testing.T, m machine, code map[string][]string) {
	probes := slices.DeleteFunc(slices.Clone(matrixProbes()), func(p probe) bool { return code[p.name] == nil })
	text := m.module(probes)
	listed := mnemonicsByFunction(text, whole(t, text, m.chip, "access"))
	for _, p := range probes {
		if want := matrixMnemonic.FindString(strings.Join(code[p.name], "\n")); want == "" || listed[p.name] != want {
			t.Errorf("%sis listed as %q, and llc selects %q", p.text, listed[p.name], want)
		}
	}
}

func mnemonicsByFunction(text string, out *listing.Listing) map[string]string {
	all := map[string]string{}
	for _, line := range out.Lines {
		if mnemonic := matrixMnemonic.FindString(line.Text); mnemonic != "" {
			all[functionAround(text, line.From)] = mnemonic
		}
	}
	return all
}

// matrixProbes are the candidates that MLIR accepts, whether or not a chip has an instruction for them.
var matrixProbes = sync.OnceValue(func() []probe {
	all := slices.Concat(mfmaCandidates(), wmmaCandidates())
	text, isInvalid := machine{chip: "gfx942"}.module(all), map[string]bool{}
	for _, d := range analysis.New(text).Diagnostics() {
		if analysis.IsError(d) {
			isInvalid[functionAround(text, d.Span)] = true
		}
	}
	return slices.DeleteFunc(all, func(p probe) bool { return isInvalid[p.name] })
})

// factorPairs returns the elements of A and B. Only small floats can differ.
func factorPairs() (pairs [][2]string) {
	groups := []string{
		"f64", "f32", "f16", "bf16", "i8", "i4", "f8E4M3FNUZ f8E5M2FNUZ", "f8E4M3FN f8E5M2 f6E2M3FN f6E3M2FN f4E2M1FN",
	}
	for _, group := range groups {
		for a := range strings.FieldsSeq(group) {
			for b := range strings.FieldsSeq(group) {
				pairs = append(pairs, [2]string{a, b})
			}
		}
	}
	return pairs
}

func lanesOf(length int, element string) string {
	if length <= 1 {
		return element
	}
	return fmt.Sprintf("vector<%dx%s>", length, element)
}

const scales = "vector<4xf8E8M0FNU>"

var notInName = regexp.MustCompile(`\W+`)

// product makes a probe of an op that is spelt with $A, $B and $C for its types, and may use %s of type $S.
func product(op, a, b, c, s string) probe {
	op = strings.NewReplacer("$A", a, "$B", b, "$C", c, "$S", s).Replace(op)
	name := notInName.ReplaceAllString(op, "_")
	const function = "func.func @%s(%%a: %s, %%b: %s, %%c: %s, %%s: %s) -> %[4]s {\n" +
		"  %%d = amdgpu.%[6]s\n  return %%d : %[4]s\n}\n"
	return probe{name, fmt.Sprintf(function, name, a, b, c, s, op)}
}

func mfmaCandidates() (all []probe) {
	for _, pair := range factorPairs() {
		for _, size := range []int{4, 16, 32} {
			for k := 1; k <= 128; k *= 2 {
				for _, blocks := range []int{1, 2, 4, 16} {
					all = append(all, mfmasOf(pair, size, k, blocks)...)
				}
			}
		}
	}
	return all
}

func mfmasOf(pair [2]string, size, k, blocks int) (all []probe) {
	held, shape := blocks*size*k/64, fmt.Sprintf("%dx%[1]dx%d", size, k)
	if held == 0 || held > 32 || blocks*size > 64 {
		return nil
	}
	sum := map[string]string{"f64": "f64", "i8": "i32", "i4": "i32"}[pair[0]]
	if sum == "" {
		sum = "f32"
	}
	a, b, c := lanesOf(held, pair[0]), lanesOf(held, pair[1]), lanesOf(blocks*size*size/64, sum)
	attrs := fmt.Sprintf("blocks = %d : i32", blocks)
	if a == "vector<2xf32>" {
		attrs += ", reducePrecision"
	}
	all = append(all, product("mfma "+shape+" %a * %b + %c {"+attrs+"} blgp = none : $A, $B, $C", a, b, c, "i32"))
	if blocks > 1 {
		return all
	}
	indices := "vector<2xi16>"
	if strings.HasSuffix(pair[0], "f16") {
		indices = "vector<4xi8>"
	}
	scaled := "scaled_mfma " + shape + " (%s[1] * %a) * (%s[2] * %b) + %c : $S, $A, $S, $B, $C"
	sparse := "sparse_mfma " + shape + " %a * %b + %c sparse(%s : $S) : $A, $B, $C"
	return append(all, product(scaled, a, b, c, scales), product(sparse, lanesOf(held/2, pair[0]), b, c, indices))
}

func wmmaCandidates() (all []probe) {
	for _, pair := range factorPairs() {
		for _, k := range []int{4, 16, 32, 64, 128} {
			for _, sum := range []string{"f32", "f16", "bf16", "i32"} {
				all = append(all, wmmasOf(pair, k, sum)...)
			}
		}
		for _, m := range []int{16, 32} {
			op := fmt.Sprintf("scaled_wmma %dx16x128 (%%s * %%a) * (%%s * %%b) + %%c", m) +
				" {a_first_scale_lane = 0 : i32, b_first_scale_lane = 16 : i32} : $S, $A, $S, $B, $C"
			all = append(all, product(op, lanesOf(4*m, pair[0]), lanesOf(64, pair[1]), lanesOf(m/2, "f32"), scales))
		}
	}
	return all
}

func wmmasOf(pair [2]string, k int, sum string) []probe {
	holding := func(factors, sums int) probe {
		op := fmt.Sprintf("wmma 16x16x%d %%a * %%b + %%c : $A, $B, $C", k)
		return product(op, lanesOf(factors, pair[0]), lanesOf(factors, pair[1]), lanesOf(sums, sum), "i32")
	}
	// On gfx11, each half of the wave holds all of A and B, and each sum takes a whole register.
	switch {
	case k != 16:
		return []probe{holding(k/2, 8)}
	case strings.HasSuffix(sum, "16"):
		return []probe{holding(k/2, 8), holding(k, 16)}
	}
	return []probe{holding(k/2, 8), holding(k, 8)}
}
