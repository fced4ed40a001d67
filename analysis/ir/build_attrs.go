package ir

import (
	"slices"

	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// attributes collects those of the dictionaries and those that the custom form spells out.
func (b *Builder) attributes() {
	op := b.Op
	for i := range op.Node.Pieces {
		switch piece := &op.Node.Pieces[i]; {
		case piece.Role == parser.Dictionary || piece.Role == parser.Properties:
			b.addEntries(piece)
		case piece.Role == parser.Location:
			b.attrOf(piece)
		case piece.Role == parser.Attribute:
			b.SetAttr(op.Def.Syntax.Vars[piece.Slot].Name, b.attrOf(piece))
		case piece.Role == parser.Definition && piece.Slot != parser.NoSlot:
			b.SetAttr(op.Def.Syntax.Vars[piece.Slot].Name, StringAttr(lex.SymbolName(piece.Text)))
		}
	}
	if op.Node.Form == parser.Custom {
		for i := range op.Def.Attrs {
			b.assemble(&op.Def.Attrs[i], parser.Slot(op.Def.firstAttrSlot()+i))
		}
	}
}

func (b *Builder) addEntries(piece *parser.Piece) {
	op := b.Op
	attr := b.attrOf(piece)
	dict, isDict := attr.(*DictAttr)
	switch {
	case piece.Role == parser.Properties && op.Def != nil && !op.Def.hasProperties():
		b.Errorf(piece.Span(b.base), CodeAttribute, "%s has no properties; other attributes go in {...}", op.Name())
	case isDict:
		op.Attrs = append(op.Attrs, dict.Entries...)
	case attr != nil && op.Def != nil:
		b.Errorf(piece.Span(b.base), CodeAttribute, "the properties of %s must be a dictionary, not %s",
			op.Name(), attr)
	}
}

// hasProperties reports whether the op has attributes of its own, which the generic form writes in <{...}>.
func (d *Def) hasProperties() bool {
	isGroup := func(result ValueDef) bool { return result.Arity != parser.One }
	hasResultSegments := len(d.Results) > 1 && slices.ContainsFunc(d.Results, isGroup)
	return len(d.Attrs) > 0 || d.Has(AttrSizedOperandSegments) || hasResultSegments || d.OpaqueSyntax
}

func (b *Builder) assemble(def *AttrDef, slot parser.Slot) {
	if def.Assemble == nil {
		return
	}
	pieces := b.pieces[:0]
	for i := range b.Op.Node.Pieces {
		piece := &b.Op.Node.Pieces[i]
		isPart := piece.Role == parser.Keyword || piece.Role == parser.Integer || piece.Role == parser.Hole
		if isPart && piece.Slot == slot {
			pieces = append(pieces, *piece)
		}
	}
	b.pieces = pieces
	if len(pieces) == 0 && (!def.IsList || def.Optional || b.Op.Attr(def.Name) != nil) {
		return
	}
	value := def.Assemble(pieces)
	if value == nil {
		b.Errorf(b.Op.SpanOf(def.Name), CodeAttribute, "%s must be %s", source.Quote(def.Name), def.Noun)
		return
	}
	b.SetAttr(def.Name, value)
}

func (b *Builder) checkAttrs() {
	op := b.Op
	for i := range op.Def.Attrs {
		def := &op.Def.Attrs[i]
		switch value := op.Attr(def.Name); {
		case value == nil && !def.Optional:
			b.Errorf(op.NameSpan(), CodeAttribute, "%s needs the attribute %s, %s",
				op.Name(), source.Quote(def.Name), def.Noun)
		case value != nil && !def.Allows(value):
			b.Errorf(op.AttrSpan(def.Name), CodeAttribute, "%s must be %s, not %s",
				source.Quote(def.Name), def.Noun, value)
		}
	}
}

// AttrSpan returns where an attribute is written: in the custom syntax, or as a
// key of a dictionary. Failing that, it returns the op's name.
func (op *Op) AttrSpan(name string) source.Span {
	for piece, span := range op.Pieces(parser.Dictionary, parser.Properties) {
		l := lex.Lexer{Src: piece.Text}
		before := ""
		for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
			key := token.Text
			if token.Kind == lex.String {
				key, _ = lex.Unquote(key)
			}
			if key == name && (before == "{" || before == ",") {
				return token.Span().Shift(span.Start)
			}
			before = token.Text
		}
	}
	return op.SpanOf(name)
}
