package grammar

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// agrees reads the texts in order, so that later ones fill the templates of earlier ones.
func agrees[Production any](t *testing.T, rule *Rule[Production], texts ...string) {
	t.Helper()
	for _, text := range append(texts, texts...) {
		want, err := rule.parser().ParseString("", text)
		var diff string
		fault := rule.Read(text, func(got *Production) { diff = cmp.Diff(want, got) })
		if (err == nil) != (fault == nil) {
			t.Errorf("%s: participle says %v, and the template %v", text, err, fault)
		} else if diff != "" {
			t.Errorf("%s (-participle +template):\n%s", text, diff)
		}
	}
}

func TestATemplatedParseEqualsParticiples(t *testing.T) {
	agrees(t, Types,
		"f32", "index", "!a", "!llvm.ptr<8>", "!long.name<[1, 2]>", "complex<f64>", "tuple<>", "tuple<i1, tuple<f16>>",
		"memref<4xf32>", "memref< 400 x ?xi8 >", "vector<[4]x2xf16>", "tensor<*xf32>", "memref<f32, 3>",
		"memref<4x8xf32, strided<[8, 1], offset: 5>>", "memref<40x80xi1,strided<[-800, 10], offset: 0x10>>",
		"memref<4x8xf32, strided<[?, 1], offset: ?>>", "memref<2xf32, #map, #gpu.address_space<workgroup>>",
		"(i1, f32) -> index", "(i32, bf16) -> (f64)", "() -> ()",
		"memref<4xf32", "memref<4xf33>", "(i1) ->", "f32 f32", "memref<4xf32, \x01>",
	)
	agrees(t, Attributes,
		"1", "-25", "- 3", "-  4.5e3 : f32", "0x7F : i8", `"a"`, `"a \" b" : i1`, "true", "unit", "#a", "#d.e<f> : i1",
		"@a", `@"b c"::@d`, "@long_name::@e", "[1, [2.0, @f]]", "[100, [2.5, @gg]]", "[]", "{}",
		`{a = 1, "b c", f32 = i1}`, `{a = 200, "d", i8 = index}`, "{other = 1}",
		"dense<[1, 2]> : tensor<2xi8>", `dense<"0x00"> : vector<1xi8>`, "dense_resource<blob> : tensor<1xf32>",
		"array<i64>", "array<i64: 1, -2>", "array<i8: 100, 3>", "array<i1: true, false>", "distinct[3]<>",
		"affine_map<(d0, d1)[s0] -> (d0 * 4 + s0, -d1 floordiv (2 - 1))>",
		"affine_map<(d0, d1)[s0] -> (d0 * 128 + s0, -d1 floordiv (20 - 10))>", "affine_map<(i1) -> (i1)>",
		"affine_set<(d) : (d - 1 >= 0, d == 4)>", "affine_set<(d) : (d - 100 >= 7, d == 40)>",
		`loc("f":1:2)`, `loc("file":10:20 to :30)`, `loc(callsite("a"("b") at #c))`, `loc(fused<"m">[unknown, #l])`,
		"[1,", "{a = }", "affine_map<(d) -> (d +)>", "@a:@b",
	)
	agrees(t, BlockHeaders,
		"^a:", "^longer():", "^a(%x: i1, %y: memref<4xf32>):", "^bb10(%first : f32, %s: memref<400xi8> loc(#l)):",
		"^a(%x):",
	)
	agrees(t, GenericOps, `"a.b"()`, `"a.b"(%x, %y#1)`, `"long.name"(%first,%0)[^a, ^bb2]`, `"a.b"(%x,)`)
}
