package ide_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/report"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// ring is a made-up dialect, defined as data alone.
func ring() dialect.Dialect {
	memRef := ir.Constraint{Noun: "a memref", Predicate: ir.IsA[*ir.MemRef]{}}
	index := ir.Constraint{Derivation: ir.Exactly{Type: ir.Index}}
	buffer := ir.ValueDef{Name: "buffer", Constraint: memRef}
	arithmetic := func(name string, computes ir.Computation) *ir.Def {
		return &ir.Def{
			Name: name, Format: "$a `,` $b attr-dict", Traits: ir.Pure,
			Operands:   []ir.ValueDef{{Name: "a", Constraint: index}, {Name: "b", Constraint: index}},
			Results:    []ir.ValueDef{{Name: "result", Constraint: index}},
			Interfaces: ir.Interfaces{Computes: computes},
		}
	}
	return dialect.Dialect{Name: "ring", Complete: true, Ops: []*ir.Def{
		arithmetic("ring.add", ""), // modulo the ring's size, whatever its name suggests
		arithmetic("ring.advance", ir.Add),
		{
			Name: "ring.make", Format: "attr-dict `:` type($buffer)", Results: []ir.ValueDef{buffer},
			Interfaces: ir.Interfaces{Effects: []ir.Effect{{Kind: ir.Allocate, On: "buffer"}}},
		}, {
			Name: "ring.drop", Format: "$buffer attr-dict `:` type($buffer)", Operands: []ir.ValueDef{buffer},
			Interfaces: ir.Interfaces{Effects: []ir.Effect{{Kind: ir.Free, On: "buffer"}}},
		}, {
			Name: "ring.peek", Summary: "Looks at a slot.", Format: "$buffer `at` $slot attr-dict `:` type($buffer)",
			Operands: []ir.ValueDef{buffer, {Name: "slot", Arity: parser.Variadic, Constraint: index}},
			Results:  []ir.ValueDef{{Name: "item", Constraint: ir.Constraint{Derivation: ir.ElementTypeOf("buffer")}}},
			Interfaces: ir.Interfaces{
				Effects: []ir.Effect{{Kind: ir.Read, On: "buffer"}},
				Access:  &ir.Access{MemRef: "buffer", Indices: "slot"},
			},
		},
		{Name: "ring.spin", Summary: "Turns the ring.", OpaqueSyntax: true, Operands: []ir.ValueDef{buffer}},
	}}
}

const ringProgram = `func.func @f(%x: i32) {
  %c3 = arith.constant 3 : index
  %r = ring.make : memref<4xf32>
  %wrapped = ring.add %c3, %c3
  %fine = ring.peek %r at %wrapped : memref<4xf32>
  %six = ring.advance %c3, %c3
  %far = ring.peek %r at %six : memref<4xf32> // out-of-bounds
  %sum = arith.addi %fine, %x : i32 // use-type
  ring.drop %x : i32 // op-type
  ring.peek %r by %c3 : memref<4xf32> // syntax
  ring.dorp %r : memref<4xf32> // unknown-op
  ring.spin whichever <way> it likes
  "ring.spin"(%x) : (i32) -> () // op-type
  ring.drop %r : memref<4xf32>
  %late = ring.peek %r at %c3 : memref<4xf32> // use-after-free
  return
}`

func TestADialectOfDataAloneIsServedInFull(t *testing.T) {
	registry := dialect.Builtin().With(ring())
	if dialect.Builtin().Has("ring") {
		t.Fatal("extending the registry changes the old one")
	}
	s := analysis.Read(source.NewText(ringProgram), registry)
	found, _ := report.Full(t.Context(), s, report.Options{WithoutHints: true})
	var got, want []string
	for _, d := range found {
		got = append(got, fmt.Sprint(s.Text.LineOf(d.Span.Start), " ", d.Code))
	}
	for n, line := range strings.Split(ringProgram, "\n") {
		if _, code, marked := strings.Cut(line, "// "); marked {
			want = append(want, fmt.Sprint(n, " ", code))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for at, want := range map[string]string{
		"ring.peek": "ring.peek %buffer at %slot", "ring.spin": "Turns the ring.", "%r =": "on the heap", "%fine": "f32",
	} {
		page, _ := ide.Hover(t.Context(), s, strings.Index(ringProgram, at)+1, lower.Request{})
		if shown := fmt.Sprint(page); !strings.Contains(shown, want) {
			t.Errorf("the hover of %s lacks %q: %s", at, want, shown)
		}
	}
}
