package ods

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// How an op's format writes its attributes and properties.

func (o *opConverter) attribute(name string, constraint *record) ir.AttrDef {
	def := ir.AttrDef{Name: name}
	hasDefault := constraint.Text("defaultValue") != ""
	def.Optional = hasDefault || constraint.Flag("isOptional") || constraint.IsA("DerivedAttr")
	def.Noun = nounOf(constraint)
	def.Predicate = o.predicateOf(constraint, o.scope)
	base := baseOf(constraint, "baseAttr")
	storage := strings.TrimSpace(constraint.Text("storageType"))
	switch own := o.terms[o.scope.Class(storage)]; {
	case base.IsA("EnumAttrInfo"):
		integerEnum(&def.AttrKind, enumOf(base), o.valueType(base))
	case own != nil:
		own.spell(&def.AttrKind)
	case base != nil && base.Name == "SymbolNameAttr" || name == "sym_name" && strings.HasSuffix(storage, "StringAttr"):
		def.Spelling = symbolName
	case strings.HasSuffix(storage, "::UnitAttr"):
		def.Assemble = func([]parser.Piece) ir.Attr { return ir.UnitAttr{} }
		def.Examples = []string{"unit"}
	default:
		def.Spelling = o.attributeSpelling(constraint, storage)
	}
	if isReference(storage) {
		o.references = append(o.references, name)
	}
	if strings.HasSuffix(storage, "::BoolAttr") {
		def.Noun, def.Examples = "true or false", []string{"true", "false"}
	}
	return def
}

// baseOf looks through OptionalAttr, DefaultValuedProp and the like.
func baseOf(constraint *record, field string) *record {
	const deepest = 16
	for range deepest {
		if inner := constraint.Record(field); inner != nil {
			constraint = inner
		}
	}
	return constraint
}

// valueType returns the type that an attribute's values have, or "".
func (o *opConverter) valueType(constraint *record) string {
	builder := constraint.Record("valueType").Text("builderCall")
	if t := o.expr(builder, o.scope).Type(nil); t != nil && t != ir.None {
		return t.String()
	}
	return ""
}

// integerEnum is written as a word, and stored as an integer.
func integerEnum(kind *ir.AttrKind, e *enum, valueType string) {
	stored := func(value int64) string { return strings.TrimSuffix(fmt.Sprint(value, " : ", valueType), " : ") }
	kind.Noun = e.noun()
	kind.Predicate = ir.Any{ir.IsA[ir.IntAttr]{}, ir.IsA[ir.DialectAttr]{}}
	kind.Spelling.Starts = e.starts
	kind.Spelling.Read = func(r *parser.Reader, variable string) {
		first := r.Peek()
		if r.AtInteger() || first.Kind == lex.Hash { // an enum with no builder is written as any attribute is
			r.Guess()
			r.AttributeOfType(variable, valueType)
			return
		}
		_, value := e.read(r, false)
		r.Add(parser.Attribute, variable, r.Since(first), stored(value))
	}
	for _, value := range e.values {
		kind.Examples = append(kind.Examples, stored(value))
	}
}

// symbolName is written as @name, or as a string if it is declared one.
var symbolName = parser.Spelling{
	Starts: func(r *parser.Reader) bool { return r.Peek().Kind == lex.Symbol || r.Peek().Kind == lex.String },
	Read: func(r *parser.Reader, variable string) {
		switch next := r.Peek(); {
		case variable == "sym_name" && next.Kind == lex.String:
			r.Take(parser.Definition, variable)
		case variable != "sym_name" && next.Kind == lex.Symbol:
			r.Add(parser.Attribute, variable, r.Skip().Span(), lex.Quote(lex.SymbolName(next.Text)))
		default:
			r.Definition(variable)
		}
	},
}

var denseArrayElements = map[string]string{
	"DenseBoolArrayAttr": "i1", "DenseI8ArrayAttr": "i8", "DenseI16ArrayAttr": "i16", "DenseI32ArrayAttr": "i32",
	"DenseI64ArrayAttr": "i64", "DenseF32ArrayAttr": "f32", "DenseF64ArrayAttr": "f64",
}

// firstTokens tell whether an optional attribute of these classes is there.
var firstTokens = map[string]func(lex.Token) bool{
	"StringAttr":        func(t lex.Token) bool { return t.Kind == lex.String },
	"SymbolRefAttr":     func(t lex.Token) bool { return t.Kind == lex.Symbol },
	"FlatSymbolRefAttr": func(t lex.Token) bool { return t.Kind == lex.Symbol },
	"ArrayAttr":         func(t lex.Token) bool { return t.Text == "[" },
	"DictionaryAttr":    func(t lex.Token) bool { return t.Text == "{" },
}

func atAttribute(r *parser.Reader) bool { return r.AtAttribute() && !r.At("{") }

// readAttribute also reads the type after a dialect's attribute that has no body.
func readAttribute(r *parser.Reader, variable string) {
	if r.Peek().Kind == lex.Hash {
		r.AttributeOfType(variable, "")
	} else {
		r.Attribute(variable)
	}
}

func (o *opConverter) attributeSpelling(constraint *record, storage string) parser.Spelling {
	class := storage[strings.LastIndex(storage, ":")+1:]
	if element := denseArrayElements[class]; element != "" {
		return denseArray(element)
	}
	spelling := parser.Spelling{Starts: atAttribute, Read: readAttribute}
	if class == "Attribute" || class == "" {
		spelling.Starts = (*parser.Reader).AtAttribute
	} else if isFirst := firstTokens[class]; isFirst != nil {
		spelling.Starts = func(r *parser.Reader) bool { return isFirst(r.Peek()) || r.Peek().Kind == lex.Hash }
	}
	if constraint.Record("valueType").Text("builderCall") != "" {
		implied := o.valueType(constraint)
		spelling.Read = func(r *parser.Reader, variable string) { r.AttributeOfType(variable, implied) }
	}
	if storage != "" && !cxx.IsBuiltin(storage) {
		return ownParserUnless(atAttribute, spelling)
	}
	return spelling
}

// ownParserUnless is for a C++ class that may have a parser of its own, for what is not written in full.
func ownParserUnless(isUsual func(*parser.Reader) bool, usual parser.Spelling) parser.Spelling {
	return parser.Spelling{
		Starts: func(r *parser.Reader) bool {
			starts := usual.Starts(r)
			if !starts {
				r.Guess()
			}
			return starts
		},
		Read: func(r *parser.Reader, variable string) {
			if kind := r.Peek().Kind; kind != lex.Hash && kind != lex.Bang {
				r.Guess()
			}
			if !isUsual(r) {
				r.GiveUp()
			}
			usual.Read(r, variable)
		},
	}
}

// denseArray is written as [1, 2], or in full.
func denseArray(element string) parser.Spelling {
	return parser.Spelling{
		Starts: func(r *parser.Reader) bool { return r.At("[") || r.At("array") || r.Peek().Kind == lex.Hash },
		Read: func(r *parser.Reader, variable string) {
			first := r.Peek()
			if !r.At("[") {
				r.UntypedAttribute(variable)
				return
			}
			var items []string
			r.List("[", "]", func() { items = append(items, readNumber(r)) })
			r.Add(parser.Attribute, variable, r.Since(first), arrayText(element, items))
		},
	}
}

func arrayText(element string, items []string) string {
	if len(items) == 0 {
		return "array<" + element + ">"
	}
	return "array<" + element + ": " + strings.Join(items, ", ") + ">"
}

func readNumber(r *parser.Reader) (text string) {
	if r.Accept("-") {
		text = "-"
	}
	if kind := r.Peek().Kind; kind != lex.Int && kind != lex.Float && !r.At("true") && !r.At("false") {
		r.Fail("a number")
	}
	return text + r.Skip().Text
}

// property declares a property as an attribute that takes any value, since C++ converts between the two.
func (o *opConverter) property(name string, declared *record) ir.AttrDef {
	def := ir.AttrDef{Name: name, Optional: true}
	def.Noun = nounOf(declared)
	base := baseOf(declared, "baseProperty")
	isAs := func(classes ...string) bool { return slices.ContainsFunc(classes, base.IsA) }
	switch {
	case base == nil || declared.Text("parser") != base.Text("parser"):
		def.Spelling = unknownSpelling
	case isAs("_cls_UnitProp") || strings.HasPrefix(base.Name, "UnitProp"):
		def.Assemble = func([]parser.Piece) ir.Attr { return ir.UnitAttr{} }
	case isAs("NamedEnumProp", "NamedEnumPropWithAttrForm"):
		def.Spelling = o.guessedDownstream(namedEnum(base.Text("mnemonic"), enumOf(base.Record("enum"))))
	case isAs("EnumProp"):
		def.Spelling = o.guessedDownstream(enumWords(enumOf(base.Record("enum"))))
	case isAs("IntProp", "IntProperty", "_cls_StringProp", "IntArrayProp"):
		def.Spelling = guessed(parser.Spelling{Starts: atAttribute, Read: (*parser.Reader).UntypedAttribute})
	default:
		def.Spelling = unknownSpelling
	}
	return def
}

func enumWords(e *enum) parser.Spelling {
	return parser.Spelling{Starts: e.starts, Read: func(r *parser.Reader, variable string) {
		first := r.Peek()
		text, _ := e.read(r, true)
		r.Add(parser.Attribute, variable, r.Since(first), lex.Quote(text))
	}}
}

// namedEnum is written as in overflow<nsw, nuw>.
func namedEnum(mnemonic string, e *enum) parser.Spelling {
	return parser.Spelling{
		Starts: func(r *parser.Reader) bool { return r.At(mnemonic) },
		Read: func(r *parser.Reader, variable string) {
			r.Expect(mnemonic)
			r.Expect("<")
			enumWords(e).Read(r, variable)
			r.Expect(">")
		},
	}
}

// guessedDownstream allows for a project that has given one of MLIR's properties another parser.
func (o *opConverter) guessedDownstream(spelling parser.Spelling) parser.Spelling {
	if o.isUpstream {
		return spelling
	}
	return guessed(spelling)
}

func guessed(spelling parser.Spelling) parser.Spelling {
	return parser.Spelling{
		Starts: func(r *parser.Reader) bool {
			r.Guess()
			return spelling.Starts(r)
		},
		Read: func(r *parser.Reader, variable string) {
			r.Guess()
			spelling.Read(r, variable)
		},
	}
}

var unknownSpelling = parser.Spelling{
	Starts: func(*parser.Reader) bool { return true },
	Read:   func(r *parser.Reader, _ string) { r.GiveUp() },
}
