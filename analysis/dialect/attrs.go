package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// The vocabulary for declaring attributes.

type attrs = []ir.AttrDef

func required(name string, kind ir.AttrKind) ir.AttrDef {
	return ir.AttrDef{Name: name, AttrKind: kind}
}

func maybe(name string, kind ir.AttrKind) ir.AttrDef {
	return ir.AttrDef{Name: name, Optional: true, AttrKind: kind}
}

var (
	anyAttr = ir.AttrKind{
		Noun:     "an attribute",
		Spelling: parser.Spelling{Starts: (*parser.Reader).AtAttribute, Read: (*parser.Reader).Attribute},
	}
	boolAttr                    = suchAs(untypedAttr("true or false", isBool), "true", "false")
	stringAttr                  = startingWith(lex.String, untypedAttr("a string", ir.IsA[ir.StringAttr]{}))
	typeAttr                    = untypedAttr("a type", ir.IsA[ir.TypeAttr]{})
	arrayAttr                   = untypedAttr("a list", ir.IsA[*ir.ArrayAttr]{})
	affineMapAttr               = untypedAttr("an affine map", ir.IsA[*ir.AffineMap]{})
	symbolRefAttr               = startingWith(lex.Symbol, untypedAttr("a symbol", ir.IsA[*ir.SymbolRef]{}))
	flatRefAttr                 = startingWith(lex.Symbol, untypedAttr("a symbol without '::'", isFlatRef))
	i32Attr, i64Attr, indexAttr = integerAttr(ir.I32), integerAttr(ir.I64), integerAttr(ir.Index)
	i64ListAttr                 = listOf("integers of type i64", i64Attr.Predicate)
	i32ArrayAttr, i64ArrayAttr  = denseArrayAttr(ir.I32), denseArrayAttr(ir.I64)

	// unitAttr is set by a keyword: "(`kernel` $kernel^)?" in a format, or [parser.Reader.Flag].
	unitAttr = ir.AttrKind{
		Noun: "a flag without a value", Predicate: ir.IsA[ir.UnitAttr]{},
		Assemble: func([]parser.Piece) ir.Attr { return ir.UnitAttr{} },
		Examples: []string{"unit"},
	}
	symbolNameAttr = ir.AttrKind{
		Noun: "a string", Predicate: ir.IsA[ir.StringAttr]{},
		Spelling: parser.Spelling{Starts: atKind(lex.Symbol), Read: (*parser.Reader).Definition},
	}
)

var (
	isBool    = isIntegerOf(ir.I1)
	isFlatRef = ir.All{ir.IsA[*ir.SymbolRef]{}, ir.Length(1)}
)

func isIntegerOf(t ir.Type) ir.Predicate {
	return ir.All{ir.IsA[ir.IntAttr]{}, ir.Typed{Is: ir.OneOf{t}}}
}

func suchAs(kind ir.AttrKind, examples ...string) ir.AttrKind {
	kind.Examples = examples
	return kind
}

func withItemsSuchAs(list ir.AttrKind, examples ...string) ir.AttrKind {
	list.Examples, list.ExamplesAreItems = examples, true
	return list
}

// spelt returns a text for each word.
func spelt(words []string, spell func(word string) string) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = spell(word)
	}
	return texts
}

func atKind(kind lex.Kind) func(*parser.Reader) bool {
	return func(r *parser.Reader) bool { return r.Peek().Kind == kind }
}

func startingWith(first lex.Kind, kind ir.AttrKind) ir.AttrKind {
	kind.Spelling.Starts = atKind(first)
	return kind
}

// untypedAttr is written as any attribute is, but with no ": type" after it.
func untypedAttr(noun string, conditions ...ir.Predicate) ir.AttrKind {
	starts := func(r *parser.Reader) bool { return r.AtAttribute() && !r.At("{") }
	spelling := parser.Spelling{Starts: starts, Read: (*parser.Reader).UntypedAttribute}
	return ir.AttrKind{Noun: noun, Predicate: allOf(conditions), Spelling: spelling}
}

// integerAttr is written as a bare integer.
func integerAttr(t ir.Type) ir.AttrKind {
	return ir.AttrKind{
		Noun:      "an integer of type " + t.String(),
		Predicate: isIntegerOf(t),
		Spelling:  parser.Spelling{Starts: (*parser.Reader).AtInteger, Read: (*parser.Reader).Integer},
		Assemble: func(pieces []parser.Piece) ir.Attr {
			if n, ok := resolve.ParseInt(pieces[0].Text); ok && (t != ir.I32 || -1<<31 <= n && n < 1<<32) {
				return ir.IntAttr{Value: n, Type: t}
			}
			return nil
		},
	}
}

// denseArrayAttr is written as [1, 2], or by custom<DynamicIndexList> as [1, %n].
func denseArrayAttr(t ir.Type) ir.AttrKind {
	return ir.AttrKind{
		Noun:      "an array<" + t.String() + ": ...>",
		Predicate: ir.All{ir.IsA[*ir.DenseArray]{}, ir.Typed{Is: ir.OneOf{t}}},
		Spelling: parser.Spelling{
			Starts: func(r *parser.Reader) bool { return r.At("[") },
			Read:   func(r *parser.Reader, name string) { r.List("[", "]", func() { r.Integer(name) }) },
		},
		IsList: true,
		Assemble: func(pieces []parser.Piece) ir.Attr {
			array := &ir.DenseArray{Element: t, Values: make([]int64, len(pieces))}
			for i, piece := range pieces {
				n, ok := int64(ir.DynamicMarker), true
				if piece.Role == parser.Integer {
					n, ok = resolve.ParseInt(piece.Text)
				}
				if !ok {
					return nil
				}
				array.Values[i] = n
			}
			return array
		},
	}
}

// enumAttr is written as a word, and stored as its position in cases, an integer of type t.
func enumAttr(t ir.Type, cases ...string) ir.AttrKind {
	kind := keywordAttr(cases, func(word string) ir.Attr {
		return ir.IntAttr{Value: int64(slices.Index(cases, word)), Type: t}
	})
	kind.Cases = cases
	return kind
}

// dialectEnumAttr is written as a word, and stored as in #gpu.dim<x>.
func dialectEnumAttr(name string, cases ...string) ir.AttrKind {
	kind := keywordAttr(cases, func(word string) ir.Attr { return ir.DialectAttr{Name: name, Body: word} })
	opening := strings.Replace(name, ".", "<", 1)
	kind.Examples = spelt(cases, func(word string) string { return opening + " " + word + ">" })
	return kind
}

func keywordAttr(cases []string, stored func(word string) ir.Attr) ir.AttrKind {
	var allowed ir.OneOf
	for _, word := range cases {
		allowed = append(allowed, stored(word))
	}
	return ir.AttrKind{
		Noun:      "one of " + strings.Join(cases, ", "),
		Examples:  spelt(cases, func(word string) string { return stored(word).String() }),
		Predicate: allowed,
		Spelling: parser.Spelling{
			Starts: func(r *parser.Reader) bool { return slices.Contains(cases, r.Peek().Text) },
			Read:   func(r *parser.Reader, name string) { r.Keyword(name, cases...) },
		},
		Assemble: func(pieces []parser.Piece) ir.Attr { return stored(pieces[0].Text) },
	}
}

// angledAttr is written as <a, b>, and stored as in #arith.fastmath<a, b>. Each word must be one of cases.
func angledAttr(name string, cases ...string) ir.AttrKind {
	return ir.AttrKind{
		Noun:      name + "<...> with any of " + strings.Join(cases, ", "),
		Examples:  spelt(cases, func(word string) string { return name + "<" + word + ">" }),
		Predicate: ir.Flags{Name: name, Cases: cases},
		Spelling: parser.Spelling{
			Starts: func(r *parser.Reader) bool { return r.At("<") },
			Read:   func(r *parser.Reader, variable string) { r.Angled(variable, name) },
		},
	}
}

// listOf is a list whose items are all of one kind.
func listOf(items string, each ir.Predicate) ir.AttrKind {
	return untypedAttr("a list of "+items, ir.Items{Are: each})
}

// eitherWord is a boolean that is written as one of two words.
func eitherWord(no, yes string) ir.AttrKind {
	return keywordAttr([]string{no, yes}, func(word string) ir.Attr { return ir.Bool(word == yes) })
}

// buildLists makes a list attribute of the entries that were read one by one under each name.
func buildLists(b *ir.Builder, names ...string) {
	for _, name := range names {
		if list := b.Attrs(name); len(list) > 0 {
			b.SetAttr(name, ir.NewArray(list))
		}
	}
}
