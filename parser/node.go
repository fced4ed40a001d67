package parser

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// MaxResults is how many results one name may stand for.
const MaxResults = 1 << 16

func (r *Reader) op() {
	r.form = Foreign
	r.results()
	if r.Failed() {
		r.resume(r.failedAt)
	}
	name := r.token
	if name.Kind != lex.Word && name.Kind != lex.String || r.atNextOp() {
		r.notAnOp()
		return
	}
	r.take(Name, NoSlot)
	r.checkpoint()
	r.identify(name)
	switch {
	case r.fault != nil:
		r.stop()
	case name.Kind == lex.String:
		r.form = Generic
		r.generic(name)
	case r.syntax != nil:
		r.form = Custom
		r.syntax.Read(r)
	default:
		r.skipOp()
	}
	r.OptionalLocation()
	r.recover()
}

// atNextOp reports whether the results just read lack their op, as the name on the next line cannot be theirs.
func (r *Reader) atNextOp() bool {
	if !r.token.LeadsLine || r.token.Start == r.start {
		return false
	}
	if r.fault != nil {
		return true
	}
	isResult := func(v Var) bool { return v.Kind == ResultVar }
	syntax := r.table.Syntax(r.token.Text)
	return syntax != nil && !slices.ContainsFunc(syntax.Vars, isResult)
}

func (r *Reader) results() {
	if r.token.Kind != lex.Value {
		return
	}
	for more := true; more; more = r.Accept(",") {
		r.definedValue(Result, NoSlot)
		if r.Accept(":") {
			r.resultCount()
		}
	}
	r.Expect("=")
}

func (r *Reader) resultCount() {
	switch n, err := strconv.Atoi(r.token.Text); {
	case r.token.Kind != lex.Int || n < 1:
		r.Fail("a number of results")
	case err != nil || n > MaxResults:
		r.fault = source.Errorf(r.Skip().Span(), CodeLimit,
			"a name stands for more than %d results, which is the limit", MaxResults)
	default:
		r.take(ResultCount, NoSlot)
	}
}

// notAnOp skips text that names no op.
func (r *Reader) notAnOp() {
	if r.token.Start != r.start {
		r.checkpoint()
		r.Fail("the name of an op")
	} else {
		r.fault = source.Errorf(r.token.Span(), grammar.CodeSyntax, "expected an op, found %s", r.token.Describe())
		r.checkpoint()
		r.stop()
	}
	r.recover()
	if r.name == "" && !r.hasPiece(Result) && r.inForeignOp() {
		r.fault = nil
	}
}

// identify finds the op's full name and, if it is known, its syntax.
func (r *Reader) identify(name lex.Token) {
	r.name = name.Text
	if name.Kind == lex.String {
		r.name, _ = lex.Unquote(name.Text)
	} else if !strings.Contains(r.name, ".") && r.dialect() != "" {
		r.name = r.dialect() + "." + r.name
	}
	r.syntax = r.table.Syntax(r.name)
	if r.syntax != nil {
		r.name = r.syntax.Name
	}
}

// generic reads what follows the name in the generic form.
func (r *Reader) generic(name lex.Token) {
	if !r.At("(") {
		r.Fail("'('")
	}
	r.skipGroup(lex.WithValues)
	if r.At("[") {
		r.skipGroup(lex.WithValues)
	}
	parseFrom(r, name.Start, grammar.GenericOps, func(head *grammar.GenericOp) {
		for _, operand := range head.Operands {
			r.addText(Operand, AllOperands, name.Start+operand.Offset(), operand.Name)
		}
		for _, successor := range head.Successors {
			r.addText(Successor, NoSlot, name.Start+successor.Offset(), successor.Name)
		}
	})
	if r.Accept("<") {
		r.properties()
		r.Expect(">")
	}
	if r.At("(") {
		r.List("(", ")", func() { r.expectRegion(NoSlot, r.scope.dialect) })
	}
	r.AttrDict()
	r.Expect(":")
	r.FunctionalType(EveryOperand, EveryResult)
}

// properties may be any attribute, though the known ops take only a dictionary or its alias.
func (r *Reader) properties() {
	if r.At("{") {
		r.dictionary(Properties)
	} else {
		r.term(Properties, NoSlot, r.skipAttribute)
	}
}

func (r *Reader) label() {
	r.form, r.name = Label, r.token.Text
	r.take(Name, NoSlot)
	r.checkpoint()
	if r.At("(") {
		r.skipGroup(lex.WithValues)
	}
	r.Expect(":")
	parseFrom(r, r.start, grammar.BlockHeaders, func(header *grammar.BlockHeader) {
		for _, argument := range header.Arguments {
			from, to := argument.Type.Bounds()
			r.addText(Binding, NoSlot, r.start+argument.Offset(), argument.Name)
			r.addText(BindingType, NoSlot, r.start+from, r.lexer.Src[r.start+from:r.start+to])
		}
	})
	r.recover()
}

// parseFrom gives the text from start to the last token read to the grammar.
func parseFrom[P any](r *Reader, start int, rule *grammar.Rule[P], use func(*P)) {
	if r.Failed() {
		return
	}
	if fault := rule.Read(r.lexer.Src[start:r.lastEnd], use); fault != nil {
		fault.Span = fault.Span.Shift(start)
		r.failWith(fault)
	}
}

func (r *Reader) alias() {
	r.form, r.name = Alias, r.token.Text
	r.take(Name, NoSlot)
	r.checkpoint()
	r.Expect("=")
	if r.name[0] == '!' {
		r.term(Type, NoSlot, r.skipType)
	} else {
		r.term(Attribute, NoSlot, r.skipAttribute)
	}
	r.recover()
}

// recover skips the rest of a node that could not be read. It goes back no
// further than the last region, so no region is ever read twice.
func (r *Reader) recover() {
	if !r.Failed() {
		return
	}
	r.pieces = r.pieces[:r.saved.pieces]
	r.resume(r.saved.position)
	r.skipOp()
	if r.fault.Span.End <= r.lastEnd {
		return
	}
	// Reading ran on into the next op, which is not to blame.
	if r.fault.Span.Start > r.token.Start {
		r.fault.Message = "this ends too early: something is missing after it"
	}
	r.fault.Span = source.Span{Start: min(r.lastStart, r.fault.Span.Start), End: r.lastEnd}
}

// ReadStart returns the pieces of an op's custom form up to where the text ends or
// goes wrong. The text starts after the op's name. It serves a half-typed op.
func ReadStart(text string, syntax *Syntax, table Table) []Piece {
	r := newReader(text, table)
	r.syntax = syntax
	syntax.Read(r)
	return r.pieces
}
