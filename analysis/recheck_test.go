package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// What an edit may check, of the thousand or so ops in these files.
const (
	few         = 30
	oneFunction = 60
)

// step replaces the first old text after an anchor, and says what that must cost and find.
type step struct {
	after, old, typed string
	mostChecked       int
	want              source.Code // of some diagnostic, or "" for none at all
}

func (s step) take(t *testing.T, before *analysis.Snapshot) *analysis.Snapshot {
	t.Helper()
	text := before.Text.String()
	anchor := strings.Index(text, s.after)
	at := strings.Index(text[max(anchor, 0):], s.old)
	if anchor < 0 || at < 0 {
		t.Fatalf("there is no %q after %q", s.old, s.after)
	}
	span := source.Span{End: len(s.old)}.Shift(anchor + at)
	after := editAndCompare(t, before, source.Edit{Span: span, Text: s.typed})
	if checked := analysis.Checked(before, after); checked > s.mostChecked {
		t.Errorf("typing %q checked %d ops, not at most %d", s.typed, checked, s.mostChecked)
	}
	found := after.Diagnostics()
	isFound := s.want == "" && len(found) == 0
	for _, d := range found {
		isFound = isFound || d.Code == s.want
	}
	if !isFound {
		t.Errorf("typing %q gave %v, not %q", s.typed, found, s.want)
	}
	return after
}

func takeSteps(t *testing.T, text string, steps ...step) {
	t.Helper()
	snapshot := analysis.New(text)
	for _, s := range steps {
		snapshot = s.take(t, snapshot)
	}
}

func TestAnEditOfALargeFileChecksFewOps(t *testing.T) {
	const function = "func.func @scale0("
	for name, steps := range map[string][]step{
		"an op": {
			{"%add40 =", "[", "[%one, ", few, "index-count"},
			{"%add40 =", "%one, ", "", few, ""},
		},
		"a result": {
			{"", "%copy40 =", "%other =", few, "undefined"},
			{"", "%other =", "%copy40 =", few, ""},
		},
		"a signature, key by key": {
			{function, ")", ",)", oneFunction, "syntax"},
			{function, ")", " %more)", oneFunction, "syntax"},
			{function, ")", ": memref<4xf3>)", oneFunction, "syntax"},
			{"%add1 =", "%bias", "%more", few, "syntax"},
			{function, "f3>", "f32>", oneFunction, "use-type"},
			{"%add1 =", "%more", "%bias", few, ""},
			{function, ") {", ") -> f32 {", oneFunction, "signature"},
		},
		"a result type, key by key": {
			{function, ") {", ") - {", oneFunction, "syntax"},
			{function, "- {", "-> {", oneFunction, "syntax"},
			{function, "-> {", "-> () {", oneFunction, ""},
			{function, "() {", "() attr {", oneFunction, "syntax"},
			{function, "attr {", "attributes {", oneFunction, "syntax"},
		},
		"an op before a function": {
			{"", function, "%x =\n" + function, oneFunction, "syntax"},
			{"", "%x =", "%x = arith.constant true", oneFunction, ""},
		},
		"a brace": {
			{"%old40 =", "      %add40", "      scf.execute_region {\n      %add40", few, "syntax"},
			{"%add20 =", "%bias", "%gone", few, "undefined"},
			{"%add20 =", "%gone", "%bias", few, "syntax"},
			{"%old40 =", "      scf.execute_region {\n", "", few, ""},
			{"%add40 =", "    }\n", "", few, "syntax"},
			{"%add40 =", "  }\n", "    }\n  }\n", few, ""},
			{"%add40 =", "      %sum40", "      }\n      %sum40", few, "syntax"},
		},
		"a new alias": {
			{"", "module {", "!tile = memref<4xf33> module {", few, "syntax"},
			{"", "f33", "f32", few, ""},
			{"%old40 =", "memref<?x?xf32>", "!tile", few, "use-type"},
			{"", "4xf32", "?x?xf32", few, ""},
			{"", "!tile", "!tiles", few, "alias"},
		},
	} {
		for _, shape := range oracle.Shapes {
			t.Run(name+"/"+shape, func(t *testing.T) { takeSteps(t, oracle.Generate(shape, 1000), steps...) })
		}
	}
}

// A check that is given up leaves no count of ops, so allocations stand for the work.
func TestAMuchUsedAliasCostsAboutAsMuchAsOpening(t *testing.T) {
	for _, shape := range oracle.Shapes {
		text := oracle.Generate(shape, 10_000)
		snapshot := analysis.New(text)
		at := strings.Index(text, "xf32>")
		edit := source.Edit{Span: source.Span{Start: at, End: at}, Text: " "}
		opening := testing.AllocsPerRun(1, func() { analysis.New(text) })
		editing := testing.AllocsPerRun(1, func() { snapshot.Edit(edit) })
		if editing > 1.2*opening {
			t.Errorf("%s: the edit made %.0f allocations, and opening %.0f", shape, editing, opening)
		}
	}
}

func manyFunctions(count int) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, "func.func @f%d(%%x: i32) {\n  %%y = arith.addi %%x, %%x : i32\n  return\n}\n", n)
	}
	return text.String()
}

func TestAnEditOfASymbolChecksOnlyItsUsers(t *testing.T) {
	text := "#callee = @f7\n" + manyFunctions(500) + `func.func @main(%x: i32) {
  call @f300(%x) : (i32) -> ()
  "func.call"(%x) <{callee = #callee}> : (i32) -> ()
  return
}
`
	takeSteps(t, text,
		step{"@f300(", "i32)", "i32, %z: i1)", few, "signature"},
		step{"@f300(", ", %z: i1", "", few, ""},
		step{"func.func @f7(", "@f7", "@seven", few, "symbol"},
		step{"", "@seven", "@f7", few, ""},
		step{"", "@f2(", "@f400(", few, "redefined"},
	)
}

func TestAnOpenBraceStaysInItsFunction(t *testing.T) {
	takeSteps(t, manyFunctions(500),
		step{"@f200(", "  %y", "scf.execute_region {\n  %y", few, "syntax"},
		step{"@f200(", "region {", "region { ", few, "syntax"},
	)
}

// The load does not name what is edited, but its index is computed from that.
func TestAnEditReachesAffineUsers(t *testing.T) {
	takeSteps(t, manyFunctions(100)+`func.func @g(%m: memref<8xindex>, %p: memref<index>) {
  affine.for %i = 0 to 8 {
    %a = arith.constant 1 : index
    %b = affine.apply affine_map<(d) -> (d + 1)>(%a)
    %c = affine.apply affine_map<(d) -> (d + 1)>(%b)
    %d = affine.apply affine_map<(d) -> (d + 1)>(%c)
    affine.store %i, %m[%i] : memref<8xindex>
    %x = affine.load %m[symbol(%d)] : memref<8xindex>
    affine.store %i, %m[%i] : memref<8xindex>
  }
  return
}
`, step{"%b =", "(%a)", "(%i)", few, "affine-operand"})
}

// What a broken header excuses in a wide body must be found when it is mended.
func TestMendingAHeaderFindsWhatItExcused(t *testing.T) {
	filler := strings.Repeat("  cf.assert %c, \"\"\n", parser.ChunkWidth/10)
	text := "%outer = arith.constant true\n" +
		"func.func @f(%c: i1) {\n  cf.assert %outer, \"\"\n" + filler + "  return\n}\n"
	takeSteps(t, text,
		step{"@f(", "i1", "i1,", few, "syntax"},
		step{"@f(", "i1,", "i1", few, "isolation"},
		step{"@f(", "i1", "i1,", few, "syntax"},
		step{"@f(", "%outer", "%c", few, "syntax"},
		step{"@f(", "%c, \"\"\n", "%late, \"\"\n  %late = arith.constant true\n", few, "syntax"},
		step{"@f(", "i1,", "i1", few, "dominance"},
	)
}

func TestALongChainOfAliasesIsFollowedFromItsEnd(t *testing.T) {
	var text strings.Builder
	text.WriteString("!t0 = i32\n")
	for n := range 1000 {
		fmt.Fprintf(&text, "!t%d = !t%d\n", n+1, n)
	}
	text.WriteString("%x = arith.constant 1 : !t1000\n")
	takeSteps(t, text.String(), step{"%x =", "1", "1.5", few, "literal"})
}
