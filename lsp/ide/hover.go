package ide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide/describe"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Hover describes what is at offset, and returns the span that it is about.
// The hover of an op's name shows the op lowered as the request says.
func Hover(ctx context.Context, s *analysis.Snapshot, offset int, request lower.Request) (p *Page, about source.Span) {
	token, op := tokenAt(s, offset), s.OpAt(offset)
	p = new(Page)
	switch e, section := entityOf(s, token), s.SectionAt(offset); {
	case token.Kind == lex.Comment, token.Kind == lex.String && e.symbol == nil && op.NameSpan() != token.Span():
	case op.Block != nil && op.NameSpan() == token.Span() && token.Kind != lex.EOF:
		p.op(ctx, s, op, request)
	case loadedTerm(s, token) != nil:
		p.loadedTerm(loadedTerm(s, token))
	case e.value != nil:
		v := e.value
		if strings.Contains(token.Text, "#") {
			v = op.Lookup(token.Text)
		}
		if v != nil && v.Ref() != v.Name() && v.Span() == token.Span() {
			p.group(v)
		} else if v != nil {
			p.value(s, v, usedAs(op, token))
			p.placement(s, v, laneOptions(request))
		}
	case e.block != nil:
		label := e.block.Region.Node.Search(e.block.Span().End - e.block.Region.Span().Start)
		p.code("mlir", clip(s.Text, e.block.Region.NodeSpan(label)))
	case e.symbol != nil:
		p.symbol(s, e.symbol)
		p.kernel(s, e.symbol, laneOptions(request))
	case e.alias != nil:
		p.definition(s.Text, section.Body().NodeSpan(e.alias.Node))
		p.typeAt(s, op, token.Span(), e.alias.Term)
	default:
		span, t := memRefTypeAt(s, offset)
		if t != nil {
			p.code("mlir", brief(t.String()))
			p.typeAt(s, op, span, t)
		}
		return p, span
	}
	return p, token.Span()
}

// usedAs returns the type that op gives an operand, which is all that is known of a foreign op's result.
func usedAs(op *ir.Op, token lex.Token) ir.Type {
	if i := slices.IndexFunc(op.Uses, func(u ir.Use) bool { return u.Span() == token.Span() }); i >= 0 {
		return op.Uses[i].Type
	}
	return nil
}

func (p *Page) value(s *analysis.Snapshot, v *ir.Value, usedAs ir.Type) {
	switch {
	case v.Type == nil && usedAs == nil:
		p.code("mlir", v.Ref())
		p.text(fmt.Sprintf("Defined on line %d, by an op whose types are not known.", s.Text.LineOf(v.Span().Start)+1))
	case v.Type == nil:
		p.code("mlir", v.Ref()+" : "+brief(usedAs.String()))
		p.layout(describe.Type(usedAs))
	case ir.Is[ir.IntAttr](v.Constant()) || ir.Is[ir.FloatAttr](v.Constant()):
		number, _, _ := strings.Cut(v.Constant().String(), " : ")
		p.code("mlir", fmt.Sprintf("%s : %s = %s", v.Ref(), v.Type, brief(number)))
	default:
		p.code("mlir", v.Ref()+" : "+brief(v.Type.String()))
		p.layout(describe.New(s).Value(v))
	}
}

// group lists the results that one name stands for.
func (p *Page) group(first *ir.Value) {
	const most = 8
	var lines []string
	for _, v := range first.Op.Results[first.Index():] {
		if v.Name() != first.Name() {
			break
		}
		if len(lines) == most {
			lines = append(lines, "…")
			break
		}
		line := v.Ref()
		if v.Type != nil {
			line += " : " + brief(v.Type.String())
		}
		lines = append(lines, line)
	}
	p.code("mlir", strings.Join(lines, "\n"))
}

// typeAt describes a written type; as that of a value, if it is a result's or an operand's.
func (p *Page) typeAt(s *analysis.Snapshot, op *ir.Op, span source.Span, term any) {
	t, _ := term.(ir.Type)
	if v := valueTypedAt(op, span); v != nil && v.Type == t {
		p.layout(describe.New(s).Value(v))
	} else {
		p.layout(describe.Type(t))
	}
}

func valueTypedAt(op *ir.Op, span source.Span) *ir.Value {
	for i := range op.Results {
		if at, written := op.Results[i].TypeSpan(); written && at == span {
			return &op.Results[i]
		}
	}
	for i := range op.Uses {
		if at, written := op.Uses[i].TypeSpan(); written && at == span {
			return op.Uses[i].Value()
		}
	}
	return nil
}

var testDirective = lazyregexp.New(`^//\s*([A-Z][\w-]*[A-Z\d]:|expected-|-----|\*\*\*)`)

// definition shows the head of a definition under the comment lines right above it, unless they direct a test.
func (p *Page) definition(text *source.Text, head source.Span) {
	const mostCommentLines = 12
	lines := []string{clip(text, head)}
	for start := text.LineAround(head.Start).Start; start > 0 && len(lines) <= mostCommentLines; {
		line := text.LineAround(start - 1)
		comment := strings.Trim(text.Slice(line), " \t"+byteOrderMark)
		if !strings.HasPrefix(comment, "//") || testDirective.MatchString(comment) {
			break
		}
		lines = append(lines, brief(comment))
		start = line.Start
	}
	slices.Reverse(lines)
	p.code("mlir", strings.Join(lines, "\n"))
}

// memRefTypeAt returns the innermost memref type that is written around an offset, or nil.
func memRefTypeAt(s *analysis.Snapshot, offset int) (span source.Span, t ir.Type) {
	line, section := s.Text.LineAround(offset), s.SectionAt(offset)
	line = source.Span{Start: max(line.Start, offset-reach), End: min(line.End, offset+reach)}
	text := s.Text.Slice(line)
	for before := min(offset-line.Start+len("memref<"), len(text)); before > 0; {
		before = strings.LastIndex(text[:before], "memref<")
		if before < 0 {
			break
		}
		l := lex.Lexer{Src: text, Pos: before + len("memref")}
		if l.SkipGroup(lex.Builtin) == lex.Closed && offset-line.Start < l.Pos {
			t, _ = section.Terms.Type(text[before:l.Pos], section.Body().Node.Len())
			return source.Span{Start: before, End: l.Pos}.Shift(line.Start), t
		}
	}
	return span, nil
}

func (p *Page) symbol(s *analysis.Snapshot, op *ir.Op) {
	p.definition(s.Text, Head(op))
	if op.Has(ir.GlobalLike) {
		p.layout(describe.Type(dialect.GlobalType(op)))
	}
}
