package resolve

import (
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

func (x *reading) attrOf(a *grammar.Attribute) ir.Attr {
	var of ir.Type
	if a.Of != nil {
		of = x.typeOf(a.Of)
		if x.failed {
			return nil
		}
	}
	switch at := a.Offset(); {
	case a.Strided != nil:
		return x.strided(a.Strided, at)
	case a.Number != "":
		return x.number(a.Number, of, at)
	case a.String != "":
		return ir.StringAttr(x.unquote(a.String, at))
	case a.Named != nil && isAlias(a.Named):
		aliased, _ := x.alias(a.Named.Name, at, false).(ir.Attr)
		return aliased
	case a.Named != nil:
		name, body := dialectTerm(a.Named)
		return ir.DialectAttr{Name: name, Body: body, Type: of}
	case a.Elements != nil:
		return x.elements(a.Elements, of, at)
	case a.Dict != nil:
		return x.dictionary(a.Dict)
	case a.List != nil:
		if items := x.attrsOf(a.List.Items); !x.failed {
			return ir.NewArray(items)
		}
		return nil
	case a.Word == "unit":
		return ir.UnitAttr{}
	case a.Word != "":
		return ir.Bool(a.Word == "true")
	case a.Symbol != nil:
		return symbolRef(a.Symbol)
	case a.Array != nil:
		return x.denseArray(a.Array, at)
	case a.Map != nil:
		return x.affineMap(a.Map, at)
	case a.Set != nil:
		return x.integerSet(a.Set, at)
	case a.Location != nil:
		x.location(a.Location)
		return ir.Location
	case a.Distinct != nil:
		return ir.Opaque("distinct[" + a.Distinct.ID + "]<>")
	}
	return ir.TypeAttr{Type: x.typeOf(a.Type)}
}

func (x *reading) attrsOf(list []*grammar.Attribute) []ir.Attr {
	attrs := make([]ir.Attr, len(list))
	for i, a := range list {
		attrs[i] = x.attrOf(a)
	}
	return attrs
}

func (x *reading) unquote(token string, at int) string {
	text, ok := lex.Unquote(token)
	if !ok {
		x.failf(at, CodeLiteral, `the escapes of a string are \", \\, \n, \t and two hex digits`)
	}
	return text
}

func symbolRef(tokens []string) *ir.SymbolRef {
	ref := &ir.SymbolRef{}
	for _, token := range tokens {
		ref.Path = append(ref.Path, lex.SymbolName(token))
	}
	return ref
}

func (x *reading) strided(s *grammar.Strided, at int) *ir.Strided {
	extent := func(text string) ir.Extent {
		if text == "?" {
			return ir.Dynamic
		}
		return ir.Static(x.int64(text, at))
	}
	layout := &ir.Strided{Strides: make([]ir.Extent, len(s.Strides)), Offset: ir.Static(0)}
	for i, stride := range s.Strides {
		layout.Strides[i] = extent(stride)
	}
	if s.Offset != "" {
		layout.Offset = extent(s.Offset)
	}
	return layout
}

func (x *reading) int64(text string, at int) int64 {
	n, ok := ParseInt(text)
	if !ok {
		x.failf(at, CodeLiteral, "%s does not fit in 64 bits", source.Quote(text))
	}
	return n
}

// ParseInt reads a decimal or hexadecimal literal. Leading zeros do not make it octal.
func ParseInt(text string) (n int64, ok bool) {
	n, err := strconv.ParseInt(text, base(text), 64)
	return n, err == nil
}

func (x *reading) dictionary(d *grammar.Dictionary) ir.Attr {
	entries, seen := make([]ir.NamedAttr, len(d.Entries)), map[string]bool{}
	for i, entry := range d.Entries {
		name := entry.Name
		if name[0] == '"' {
			name = x.unquote(name, entry.Offset())
		}
		if seen[name] {
			x.failf(entry.Offset(), grammar.CodeSyntax, "%s is given twice", source.Quote(name))
		}
		seen[name] = true
		entries[i] = ir.NamedAttr{Name: name, Value: ir.UnitAttr{}}
		if entry.Value != nil {
			entries[i].Value = x.attrOf(entry.Value)
		}
	}
	if x.failed {
		return nil
	}
	return ir.NewDict(entries)
}

func (x *reading) denseArray(a *grammar.DenseArray, at int) ir.Attr {
	array := &ir.DenseArray{Element: x.typeOf(a.Element)}
	// MLIR after 22 also has arrays of i0.
	if width := ir.BitWidth(array.Element); width == 0 && !ir.Is[ir.Int](array.Element) || width > 1 && width%8 != 0 {
		x.failf(a.Element.Offset(), CodeLiteral, "an array holds i1, or integers or floats of whole bytes, not %s",
			array.Element)
		return nil
	}
	for _, text := range a.Values {
		if ir.Is[ir.Int](array.Element) || text == "true" || text == "false" {
			n, _ := x.number(text, array.Element, at).(ir.IntAttr)
			array.Values = append(array.Values, n.Value)
		}
	}
	return array
}

func (x *reading) location(l *grammar.Location) {
	if l.Alias != nil && isAlias(l.Alias) {
		x.alias(l.Alias.Name, l.Offset(), true)
	}
	for _, part := range append(l.Parts, l.Fused...) {
		x.location(part)
	}
}
