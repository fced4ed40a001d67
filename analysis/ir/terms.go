package ir

import (
	"strings"

	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// termReader resolves the types and attributes of one node, and keeps the first fault.
type termReader struct {
	section *Section
	at      *Op // the node's op, or the op around it
	base    int // where the node starts
	fault   *source.Diagnostic
	failed  bool // set without a fault when the blame lies elsewhere
}

func (t *termReader) typeOf(piece *parser.Piece) Type {
	resolved, fault := t.section.terms.Type(piece.Text, t.topLevel())
	if resolved == nil {
		t.failIn(piece, fault)
	}
	return resolved
}

func (t *termReader) attrOf(piece *parser.Piece) Attr {
	resolved, fault := t.section.terms.Attr(piece.Text, t.topLevel())
	if resolved == nil {
		t.failIn(piece, fault)
	}
	return resolved
}

func (t *termReader) topLevel() int {
	op := t.at
	for op.Block != nil && op.Parent().Block != nil {
		op = op.Parent()
	}
	return op.Index()
}

// bindings makes the arguments that the pieces of a slot name.
func (t *termReader) bindings(pieces []parser.Piece, slot parser.Slot) (args []Value) {
	for i := range pieces {
		switch piece := &pieces[i]; {
		case piece.Slot != slot:
		case piece.Role == parser.Binding:
			args = append(args, Value{name: piece, base: int32(t.base), index: int32(len(args))})
		case piece.Role == parser.BindingType:
			args[len(args)-1].Type, args[len(args)-1].written = t.typeOf(piece), piece
		}
	}
	return args
}

func (t *termReader) failIn(piece *parser.Piece, fault *source.Diagnostic) {
	span := piece.Span(t.base)
	if fault != nil {
		// Offsets into a text that the syntax spelt out mean nothing in the file, unless it only added a type.
		fault = fault.Shift(span.Start)
		addsType := strings.HasPrefix(piece.Text[min(span.Len(), len(piece.Text)):], " : ") && span.Contains(fault.Span)
		if len(piece.Text) != span.Len() && !addsType {
			fault.Span, fault.Fixes = span, nil
		}
	}
	t.fail(fault)
}

func (t *termReader) fail(fault *source.Diagnostic) {
	if !t.failed {
		t.fault, t.failed = fault, true
	}
}

func countRole(pieces []parser.Piece, role parser.Role) (count int) {
	for i := range pieces {
		if pieces[i].Role == role {
			count++
		}
	}
	return count
}
