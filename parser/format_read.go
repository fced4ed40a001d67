package parser

import (
	"slices"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// ReadOp reads all that follows an op's name. If it comes to syntax that only C++ knows, the op is foreign.
func (f Format) ReadOp(r *Reader) {
	f.Read(r)
	r.SettleGuess()
}

// Read reads text of this format.
func (f Format) Read(r *Reader) {
	for i := range f {
		f[i].read(r)
	}
}

func (e *Element) read(r *Reader) {
	switch e.Kind {
	case LiteralElement:
		r.Expect(e.Text)
	case VarElement:
		readVar(r, &e.Vars[0])
	case TypeElement:
		readTypes(r, &e.Vars[0])
	case FunctionalTypeElement:
		r.FunctionalType(e.Vars[0].Name, e.Vars[1].Name)
	case AttrDictElement:
		r.AttrDict()
	case KeywordAttrDictElement:
		r.KeywordAttrDict()
	case PropDictElement:
		readPropDict(r)
	case NamedAttrsElement:
		readNamedAttrs(r, e.Vars)
	case OptionalElement:
		if e.Branches[0].starts(r) {
			e.Branches[0].Read(r)
		} else if len(e.Branches) > 1 {
			e.Branches[1].Read(r)
		}
	case ClausesElement:
		readClauses(r, e.Branches)
	case CustomElement:
		if e.directive == nil {
			r.GiveUp()
		} else {
			e.directive(r, e.names)
		}
	}
}

func readVar(r *Reader, v *Var) {
	switch {
	case v.Kind == AttributeVar:
		readAttribute(r, v)
	case v.IsNested:
		readNested(r, func() { r.Operand(v.Name) })
	case v.Arity == One || v.Kind == RegionVar && v.Arity == Optional:
		readOne(r, v)
	case v.starts(r):
		readOne(r, v)
		for v.Arity == Variadic && r.Accept(",") {
			readOne(r, v)
		}
	}
}

func readOne(r *Reader, v *Var) {
	switch v.Kind {
	case OperandVar:
		r.Operand(v.Name)
	case RegionVar:
		r.Region(v.Name)
	case SuccessorVar:
		r.Successor(v.Name)
	}
}

func readAttribute(r *Reader, v *Var) {
	if v.IsFlag() {
		r.Accept("unit")
		r.Add(Keyword, v.Name, source.Span{Start: r.lastStart, End: r.lastEnd}, v.Name)
	} else if v.Arity == One || v.Spelling.Starts(r) {
		v.Spelling.Read(r, v.Name)
	}
}

func readTypes(r *Reader, v *Var) {
	switch {
	case v.IsNested:
		readNested(r, func() { r.Type(v.Name) })
	case v.Arity == One && v.Spelling.Read != nil:
		v.Spelling.Read(r, v.Name)
	case v.Arity == Variadic && r.AtType():
		r.Types(v.Name)
	case v.Arity == One || r.AtType():
		r.Type(v.Name)
	}
}

// readNested reads any number of lists in parentheses, with commas between them.
func readNested(r *Reader, item func()) {
	for more := r.At("("); more; more = r.Accept(",") {
		r.List("(", ")", item)
	}
}

func readPropDict(r *Reader) {
	if r.At("<") && r.PeekSecond().Text == "{" {
		r.Expect("<")
		r.dictionary(Properties)
		r.Expect(">")
	} else if r.At("<") { // later MLIR writes <name = value>
		r.GiveUp()
	}
}

// NamedAttrs reads what later MLIR writes before the attribute dictionary, in an op that has no format.
// The attributes that its syntax has keywords for are left out.
func (r *Reader) NamedAttrs(except ...string) {
	if r.token.Kind != lex.Word || slices.Contains(except, r.token.Text) {
		return
	}
	isLeftOut := func(v Var) bool { return v.Kind != AttributeVar || slices.Contains(except, v.Name) }
	readNamedAttrs(r, slices.DeleteFunc(slices.Clone(r.syntax.Vars), isLeftOut))
}

// readNamedAttrs reads the attributes that MLIR after 22 has moved out of the braces.
func readNamedAttrs(r *Reader, attributes []Var) {
	for r.token.Kind == lex.Word {
		i := slices.IndexFunc(attributes, func(v Var) bool { return r.At(v.Name) })
		if i < 0 {
			return
		}
		v := &attributes[i]
		switch opening := r.PeekSecond().Text; {
		case opening == "(" || opening == "=":
			r.Skip()
			r.Skip()
			readNamedValue(r, v)
			if opening == "(" {
				r.Expect(")")
			}
		case v.IsFlag() && !r.token.LeadsLine: // or it may be the name of the next op
			r.Skip()
			readAttribute(r, v)
		default:
			return
		}
	}
}

func readNamedValue(r *Reader, v *Var) {
	if !v.IsFlag() && v.starts(r) {
		v.Spelling.Read(r, v.Name)
	} else {
		r.UntypedAttribute(v.Name)
	}
}

// readClauses reads clauses in any order, each at most once.
func readClauses(r *Reader, clauses []Format) {
	left := slices.Clone(clauses)
	for {
		i := slices.IndexFunc(left, func(clause Format) bool { return clause.starts(r) })
		if i < 0 {
			return
		}
		left[i].Read(r)
		left = slices.Delete(left, i, i+1)
	}
}

// starts reports whether an optional part is there.
func (f Format) starts(r *Reader) bool {
	switch first := &f[0]; first.Kind {
	case LiteralElement:
		return r.At(first.Text)
	case TypeElement:
		return r.AtType()
	case CustomElement:
		r.GiveUp() // only the directive can tell
		return false
	default:
		return first.Vars[0].starts(r)
	}
}

func (v *Var) starts(r *Reader) bool {
	switch {
	case v.Kind == AttributeVar && v.Spelling.Starts == nil:
		return r.At("unit")
	case v.Kind == AttributeVar:
		return v.Spelling.Starts(r)
	case v.Kind == RegionVar:
		return r.At("{")
	case v.Kind == SuccessorVar:
		return r.token.Kind == lex.Block
	case v.IsNested:
		return r.At("(")
	}
	return r.AtValue()
}
