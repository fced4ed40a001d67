package resolve

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

const maxIntWidth = 1<<24 - 1

func (x *reading) typeOf(t *grammar.Type) ir.Type {
	switch {
	case t.Scalar != "":
		return x.scalarType(t.Scalar, t.Offset())
	case t.Shaped != nil:
		return x.shaped(t.Shaped, t.Offset())
	case t.Named != nil && isAlias(t.Named):
		aliased, _ := x.alias(t.Named.Name, t.Offset(), false).(ir.Type)
		return aliased
	case t.Named != nil:
		name, body := dialectTerm(t.Named)
		return ir.DialectType{Name: name, Body: body}
	case t.Function != nil:
		if inputs, results := x.typesOf(t.Function.Inputs), x.typesOf(t.Function.Results); !x.failed {
			return ir.NewFunction(inputs, results)
		}
	case t.Complex != nil:
		element := x.typeOf(t.Complex)
		if x.checkElement("complex", element, t.Complex, ir.BitWidth(element) > 0 || ir.Is[ir.Int](element)) {
			return ir.Complex{Element: element}
		}
	default:
		if members := x.typesOf(t.Tuple.Members); !x.failed {
			return ir.NewTuple(members)
		}
	}
	return nil
}

func (x *reading) typesOf(list []*grammar.Type) []ir.Type {
	types := make([]ir.Type, len(list))
	for i, t := range list {
		types[i] = x.typeOf(t)
	}
	return types
}

func (x *reading) scalarType(word string, at int) ir.Type {
	prefix := strings.TrimRight(word, "0123456789")
	sign := slices.Index([]string{ir.Signless: "i", ir.Signed: "si", ir.Unsigned: "ui"}, prefix)
	switch {
	case prefix == word && !slices.Contains(lex.FloatTypes, word):
		return ir.Keyword(word)
	case sign < 0:
		return ir.Float(word)
	}
	width, err := strconv.Atoi(word[len(prefix):])
	if err != nil || width > maxIntWidth {
		x.failf(at, CodeInvalidType, "an integer type is at most %d bits wide", maxIntWidth)
		return nil
	}
	return ir.Int{Width: width, Sign: ir.Sign(sign)}
}

func (x *reading) shaped(t *grammar.ShapedType, at int) ir.Type {
	shape, element := x.shape(t, at), x.typeOf(t.Element)
	extras := x.attrsOf(t.Extras)
	if !x.checkElement(t.Kind, element, t.Element, allowsElement(t.Kind, element)) {
		return nil
	}
	switch {
	case t.Kind == "memref":
		return x.memRef(t, shape, element, extras)
	case t.Kind == "vector" && len(extras) == 0:
		return ir.NewVector(shape.static, shape.scalable, element)
	case shape.unranked && len(extras) == 0:
		return ir.NewUnrankedTensor(element)
	case t.Kind == "tensor" && !shape.unranked && len(extras) <= 1:
		return ir.NewTensor(ir.Extents(shape.static), element, append(extras, nil)[0])
	}
	x.failf(t.Extras[len(extras)-1].Offset(), CodeInvalidType,
		"this %s takes nothing more after its element type", t.Kind)
	return nil
}

func allowsElement(kind string, element ir.Type) bool {
	switch element.(type) {
	case ir.Int, ir.Float, ir.DialectType:
		return true
	case ir.Complex, *ir.Vector:
		return kind != "vector"
	case *ir.MemRef, *ir.UnrankedMemRef:
		return kind == "memref"
	}
	return element == ir.Index
}

func (x *reading) checkElement(kind string, element ir.Type, syntax *grammar.Type, allowed bool) bool {
	if !allowed && !ir.Is[ir.DialectType](element) {
		x.failf(syntax.Offset(), CodeInvalidType, "a %s cannot have elements of type %s", kind, element)
	}
	return !x.failed
}

type dimensions struct {
	static   []int64 // with ir.DynamicMarker
	scalable []bool
	unranked bool
}

func (x *reading) shape(t *grammar.ShapedType, at int) (shape dimensions) {
	text, isVector := strings.Map(withoutBlank, t.Shape), t.Kind == "vector"
	shape.unranked = text == "*x" && !isVector
	if shape.unranked || text == "" {
		return shape
	}
	shape.static = make([]int64, 0, strings.Count(text, "x"))
	for dim := range strings.SplitSeq(strings.TrimSuffix(text, "x"), "x") {
		scalable := isVector && strings.HasPrefix(dim, "[") && strings.HasSuffix(dim, "]")
		if scalable {
			dim = dim[1 : len(dim)-1]
		}
		size, err := strconv.ParseInt(dim, 10, 64)
		switch {
		case dim == "?" && !isVector:
			size = ir.DynamicMarker
		case isVector && (err != nil || size == 0):
			x.failf(at, CodeInvalidType, "a vector's sizes are positive constants, not %s", source.Quote(dim))
		case err != nil:
			x.failf(at, CodeInvalidType, "a size is '?' or a number below 2^63, not %s", source.Quote(dim))
		}
		shape.static = append(shape.static, size)
		if isVector {
			shape.scalable = append(shape.scalable, scalable)
		}
	}
	return shape
}

func withoutBlank(r rune) rune {
	if r <= ' ' {
		return -1
	}
	return r
}

// memRef sorts what follows the element type into a layout and a memory space.
func (x *reading) memRef(t *grammar.ShapedType, shape dimensions, element ir.Type, extras []ir.Attr) ir.Type {
	var layout, space ir.Attr
	for i, extra := range extras {
		at := t.Extras[i].Offset()
		rank, isLayout := layoutRank(extra)
		switch {
		case space != nil:
			x.failf(at, CodeInvalidType, "a memref has one memory space, and it comes last")
		case isLayout && shape.unranked:
			x.failf(at, CodeInvalidType, "an unranked memref has no layout")
		case isLayout && rank != len(shape.static):
			x.failf(at, CodeInvalidType,
				"this layout is for rank %d, but the memref has rank %d", rank, len(shape.static))
		case isLayout, ir.Is[ir.DialectAttr](extra) && i+1 < len(extras):
			layout = extra
		case mayBeSpace(extra):
			space = extra
		default:
			x.failf(at, CodeInvalidType, "%s is neither a layout nor a memory space", extra)
		}
	}
	if shape.unranked {
		return ir.NewUnrankedMemRef(element, space)
	}
	return ir.NewMemRef(ir.Extents(shape.static), element, layout, space)
}

func mayBeSpace(a ir.Attr) bool {
	switch a.(type) {
	case ir.IntAttr, ir.StringAttr, *ir.DictAttr, ir.DialectAttr:
		return true
	}
	return false
}

func layoutRank(a ir.Attr) (rank int, isLayout bool) {
	switch a := a.(type) {
	case *ir.Strided:
		return len(a.Strides), true
	case *ir.AffineMap:
		return a.Dims, true
	}
	return 0, false
}

func isAlias(n *grammar.Named) bool { return n.Body == "" && !strings.Contains(n.Name, ".") }

// dialectTerm gives a dialect's type or attribute one spelling, as far as that needs no knowledge of it.
func dialectTerm(n *grammar.Named) (name, body string) {
	name = n.Name
	if n.Body == "" {
		return name, ""
	}
	l := lex.Lexer{Src: n.Body[1 : len(n.Body)-1]}
	token := l.Next()
	if !strings.Contains(name, ".") && token.Kind == lex.Word {
		name, l.Src, l.Pos = name+"."+token.Text, strings.TrimSpace(l.Src[l.Pos:]), 0
		if strings.HasPrefix(l.Src, "<") && strings.HasSuffix(l.Src, ">") {
			l.Src = l.Src[1 : len(l.Src)-1]
		}
		token = l.Next()
	}
	var out strings.Builder
	for last := (lex.Token{Kind: lex.Punct}); token.Kind != lex.EOF; last, token = token, l.Next() {
		if last.Text == "," || last.Kind != lex.Punct && token.Kind != lex.Punct && last.End() < token.Start {
			out.WriteByte(' ')
		}
		out.WriteString(token.Text)
	}
	return name, out.String()
}
