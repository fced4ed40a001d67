package parser

import (
	"slices"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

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
		if v := &e.Vars[0]; v.Arity == Variadic && r.AtType() {
			r.Types(v.Name)
		} else if v.Arity == One || r.AtType() {
			r.Type(v.Name)
		}
	case FunctionalTypeElement:
		r.FunctionalType(e.Vars[0].Name, e.Vars[1].Name)
	case AttrDictElement:
		r.AttrDict()
	case KeywordAttrDictElement:
		r.KeywordAttrDict()
	case OptionalElement:
		if e.Branches[0].starts(r) {
			e.Branches[0].Read(r)
		} else if len(e.Branches) > 1 {
			e.Branches[1].Read(r)
		}
	case ClausesElement:
		readClauses(r, e.Branches)
	case CustomElement:
		names := make([]string, len(e.Vars))
		for i, v := range e.Vars {
			names[i] = v.Name
		}
		e.directive(r, names)
	}
}

func readVar(r *Reader, v *Var) {
	switch v.Kind {
	case OperandVar:
		if v.Arity == Variadic {
			r.Operands(v.Name)
		} else if v.Arity == One || r.AtValue() {
			r.Operand(v.Name)
		}
	case AttributeVar:
		if v.Spelling.Read == nil {
			r.Add(Keyword, v.Name, source.Span{Start: r.lastStart, End: r.lastEnd}, v.Name)
		} else if v.Arity == One || v.Spelling.Starts(r) {
			v.Spelling.Read(r, v.Name)
		}
	case RegionVar:
		r.Region(v.Name)
	case SuccessorVar:
		r.Successor(v.Name)
	}
}

// readClauses reads clauses in any order, each at most once.
func readClauses(r *Reader, clauses []Format) {
	for left := slices.Clone(clauses); ; {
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
	switch first := &f[0]; {
	case first.Kind == LiteralElement:
		return r.At(first.Text)
	case first.Kind == TypeElement:
		return r.AtType()
	case first.Vars[0].Kind == AttributeVar:
		return first.Vars[0].Spelling.Starts(r)
	case first.Vars[0].Kind == RegionVar:
		return r.At("{")
	case first.Vars[0].Kind == SuccessorVar:
		return r.token.Kind == lex.Block
	}
	return r.AtValue()
}
