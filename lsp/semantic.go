package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

var legend = protocol.SemanticTokensLegend{
	TokenTypes: []string{
		ide.SectionKind: "comment", ide.ModuleKind: "namespace", ide.FunctionKind: "function",
		ide.GlobalKind: "property", ide.TypeKind: "type", ide.AttributeKind: "macro",
		ide.ValueKind: "variable", ide.BlockKind: "label", ide.OpKind: "keyword", parameterToken: "parameter",
	},
	TokenModifiers: []string{"declaration", "readonly"},
}

const (
	parameterToken = ide.OpKind + 1
	// mostColoured is the size in bytes past which editors must ask for the part that they show.
	mostColoured = 1 << 20
)

func (s *server) SemanticTokensFull(
	ctx context.Context, params *protocol.SemanticTokensParams,
) (*protocol.SemanticTokens, error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil || v.Text.Len() > mostColoured {
		return nil, err
	}
	return v.semanticTokens(source.Span{End: v.Text.Len()}), nil
}

func (s *server) SemanticTokensRange(
	ctx context.Context, params *protocol.SemanticTokensRangeParams,
) (*protocol.SemanticTokens, error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	span := v.spanOf(params.Range)
	span.End = min(span.End, span.Start+mostColoured)
	return v.semanticTokens(span), nil
}

func (v view) semanticTokens(span source.Span) *protocol.SemanticTokens {
	tokens := &protocol.SemanticTokens{}
	var last protocol.Position
	for _, c := range ide.Colours(v.Snapshot, span) {
		at, modifiers := v.rangeOf(c.Span), uint32(0)
		if at.Start.Line != last.Line {
			last.Character = 0
		}
		if c.Argument {
			c.Kind = parameterToken
		}
		for bit, set := range []bool{c.Defines, c.Constant} {
			if set {
				modifiers |= 1 << bit
			}
		}
		down, right := at.Start.Line-last.Line, at.Start.Character-last.Character
		tokens.Data = append(tokens.Data, down, right, at.End.Character-at.Start.Character, uint32(c.Kind), modifiers)
		last = at.Start
	}
	return tokens
}
