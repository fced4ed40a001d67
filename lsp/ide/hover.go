package ide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide/describe"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Hover returns Markdown about what is at offset, and the span that it is about; "" if there is nothing
// to say. The hover of an op's name shows the op lowered as the request says.
func Hover(ctx context.Context, s *analysis.Snapshot, offset int, request lower.Request) (markdown string, about source.Span) {
	token, op := tokenAt(s, offset), s.OpAt(offset)
	var p page
	switch e, section := entityOf(s, token), s.SectionAt(offset); {
	case token.Kind == lex.Comment:
	case op.Block != nil && op.NameSpan() == token.Span() && token.Kind != lex.EOF:
		p.op(ctx, s, op, request)
	case e.value != nil:
		v := e.value
		if member := op.Lookup(token.Text); strings.Contains(token.Text, "#") && member != nil {
			v = member
		}
		p.value(s, v, usedAs(op, token))
	case e.block != nil:
		label := e.block.Region.Node.Search(e.block.Span().End - e.block.Region.Span().Start)
		p.code("mlir", clip(s.Text, e.block.Region.NodeSpan(label)))
	case e.symbol != nil:
		p.symbol(s, e.symbol)
	case e.alias != nil:
		p.code("mlir", clip(s.Text, section.Body().NodeSpan(e.alias.Node)))
		p.typeAt(s, op, token.Span(), e.alias.Term)
	default:
		span, t := memRefTypeAt(s, offset)
		if t != nil {
			p.code("mlir", t.String())
			p.typeAt(s, op, span, t)
		}
		return p.String(), span
	}
	return p.String(), token.Span()
}

// usedAs returns the type that op gives an operand, which is all that is known of a foreign op's result.
func usedAs(op *ir.Op, token lex.Token) ir.Type {
	if i := slices.IndexFunc(op.Uses, func(u ir.Use) bool { return u.Span() == token.Span() }); i >= 0 {
		return op.Uses[i].Type
	}
	return nil
}

func (p *page) value(s *analysis.Snapshot, v *ir.Value, usedAs ir.Type) {
	switch {
	case v.Type == nil && usedAs == nil:
		p.code("mlir", v.Ref())
		p.text(fmt.Sprintf("Defined on line %d, by an op whose types are not known.", s.Text.LineOf(v.Span().Start)+1))
	case v.Type == nil:
		p.code("mlir", v.Ref()+" : "+usedAs.String())
		p.layout(describe.Type(usedAs))
	case ir.Is[ir.IntAttr](v.Constant()) || ir.Is[ir.FloatAttr](v.Constant()):
		number, _, _ := strings.Cut(v.Constant().String(), " : ")
		p.code("mlir", fmt.Sprintf("%s : %s = %s", v.Ref(), v.Type, number))
	default:
		p.code("mlir", v.Ref()+" : "+v.Type.String())
		p.layout(describe.New(s).Value(v))
	}
}

// typeAt describes a written type; as that of a value, if it is a result's.
func (p *page) typeAt(s *analysis.Snapshot, op *ir.Op, span source.Span, term any) {
	for i := range op.Results {
		if at, written := op.Results[i].TypeSpan(); written && at == span && op.Def != nil {
			p.layout(describe.New(s).Value(&op.Results[i]))
			return
		}
	}
	if t, ok := term.(ir.Type); ok {
		p.layout(describe.Type(t))
	}
}

// memRefTypeAt returns the innermost memref type that is written around an offset, or nil.
func memRefTypeAt(s *analysis.Snapshot, offset int) (span source.Span, t ir.Type) {
	const reach = 4 << 10
	line, section := s.Text.LineAround(offset), s.SectionAt(offset)
	line = source.Span{Start: max(line.Start, offset-reach), End: min(line.End, offset+reach)}
	text := s.Text.Slice(line)
	for before := min(offset-line.Start+len("memref<"), len(text)); before > 0; {
		if before = strings.LastIndex(text[:before], "memref<"); before < 0 {
			break
		}
		l := lex.Lexer{Src: text, Pos: before + len("memref")}
		if l.SkipGroup(lex.Builtin) == lex.Closed && offset-line.Start < l.Pos {
			t, _ = section.Terms.Type(text[before:l.Pos], len(section.Body().Node.Nodes))
			return source.Span{Start: before, End: l.Pos}.Shift(line.Start), t
		}
	}
	return span, nil
}

func (p *page) symbol(s *analysis.Snapshot, op *ir.Op) {
	head := op.Span()
	if len(op.Node.Regions) > 0 {
		head.End = head.Start + int(op.Node.Regions[0].Start)
	}
	if p.code("mlir", clip(s.Text, head)); op.Is("memref.global") {
		p.layout(describe.Type(op.Attr("type").(ir.TypeAttr).Type))
	}
}

func (p *page) op(ctx context.Context, s *analysis.Snapshot, op *ir.Op, request lower.Request) {
	def := dialect.Lookup(op.Name())
	if def == nil {
		p.code("mlir", clip(s.Text, op.NameSpan()))
		p.text("This op is not known, so it is not checked. Known ops inside it are.")
		return
	}
	p.code("mlir", usageOf(def, true).text)
	if p.text(def.Summary); op.Def != nil && !op.Has(ir.SymbolTable) && !s.Invalid(op) {
		p.lowering(ctx, s, op, request)
	}
}

// mostHoverLines is how much lowered code a hover shows.
const mostHoverLines = 40

func (p *page) lowering(ctx context.Context, s *analysis.Snapshot, op *ir.Op, request lower.Request) {
	request.Span, request.Engine = op.NameSpan(), lower.Native // a hover does not wait for a program
	request.Target = ChooseTarget(s, request.Target, request.Span)
	lowered, err := lower.Lower(ctx, s, request)
	if err != nil {
		p.text("No preview: " + err.Error())
		return
	}
	p.rule()
	p.strong(TargetTitle(request.Target))
	var lines []string
	for _, line := range lowered.Lines[:min(len(lowered.Lines), mostHoverLines)] {
		lines = append(lines, strings.ToValidUTF8(strings.TrimPrefix(line.Text[:min(len(line.Text), 300)], "  "), ""))
	}
	if rest := len(lowered.Lines) - len(lines); rest > 0 {
		lines = append(lines, lowered.Comment(source.Count(rest, "more line")+" in the preview"))
	}
	if len(lines) == 0 {
		p.text("This op needs no instruction of its own.")
	} else if !lowered.HasGaps() {
		p.code(lowered.Language, strings.Join(lines, "\n"))
	}
	for _, note := range lowered.Notes {
		p.text(note.Message)
	}
}
