package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"memref-lsp/lsp/ide"
	"memref-lsp/lsp/ide/format"
	"memref-lsp/parser/source"
)

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	page, about := ide.Hover(ctx, v.Snapshot, offset, s.request(v.settings))
	if page.IsEmpty() || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: page.PlainText()}
	if v.editor.markdown {
		content = &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: page.Markdown()}
	}
	return &protocol.Hover{Contents: content, Range: new(v.rangeOf(about))}, nil
}

var completionKinds = map[ide.Kind]protocol.CompletionItemKind{
	ide.ModuleKind: protocol.CompletionItemKindModule, ide.FunctionKind: protocol.CompletionItemKindFunction,
	ide.GlobalKind: protocol.CompletionItemKindField, ide.TypeKind: protocol.CompletionItemKindStruct,
	ide.AttributeKind: protocol.CompletionItemKindConstant, ide.ValueKind: protocol.CompletionItemKindVariable,
	ide.BlockKind: protocol.CompletionItemKindReference, ide.OpKind: protocol.CompletionItemKindMethod,
}

// completionData is for the Neovim plugin, as Neovim replaces only what is before the cursor.
type completionData struct {
	Rest string `json:"rest"`
}

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	all := ide.Complete(v.Snapshot, offset)
	// An empty list may fill up once the TableGen of the dialect that is being typed has loaded.
	list := &protocol.CompletionList{IsIncomplete: len(all) == ide.MaxCompletions || len(all) == 0}
	// A blank is worth interrupting for only before a type; else each indentation would list all ops.
	if orZero(params.Context.TriggerCharacter) == " " && len(all) > 0 && all[0].Kind == ide.OpKind {
		return list, nil
	}
	for rank, c := range all {
		edit := &protocol.TextEdit{Range: v.rangeOf(c.Replaces), NewText: c.Label}
		item := protocol.CompletionItem{
			Label: c.Label, Kind: completionKinds[c.Kind], Detail: protocol.NewOptional(c.Detail),
			SortText: protocol.NewOptional(fmt.Sprintf("%04d", rank)), TextEdit: edit,
		}
		if c.Replaces.End > offset {
			item.Data = marshal(completionData{Rest: v.Text.Slice(source.Span{Start: offset, End: c.Replaces.End})})
		}
		if c.Summary != "" {
			item.Documentation = protocol.String(c.Summary)
		}
		if c.Snippet != "" && v.editor.snippets {
			edit.NewText, item.InsertTextFormat = c.Snippet, protocol.InsertTextFormatSnippet
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *server) SignatureHelp(
	ctx context.Context, params *protocol.SignatureHelpParams,
) (*protocol.SignatureHelp, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	signature := ide.SignatureAt(v.Snapshot, offset)
	if signature == nil {
		return nil, nil
	}
	information := protocol.SignatureInformation{Label: signature.Label}
	information.Documentation = protocol.String(signature.Summary)
	help := &protocol.SignatureHelp{}
	if signature.Active >= 0 { // given parameters but no active one, editors would mark the first
		help.ActiveParameter = protocol.NewNullable(uint32(signature.Active))
		information.Parameters = convert(signature.Parts, func(part source.Span) protocol.ParameterInformation {
			if !v.editor.labelOffsets {
				return protocol.ParameterInformation{Label: protocol.String(signature.Label[part.Start:part.End])}
			}
			offsets := protocol.ParameterInformationLabelTuple{uint32(part.Start), uint32(part.End)}
			return protocol.ParameterInformation{Label: offsets}
		})
	}
	help.Signatures = []protocol.SignatureInformation{information}
	return help, nil
}

func (s *server) InlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	span := v.spanOf(params.Range)
	inlays := ide.Inlays(v.Snapshot, span, v.settings.InlayHints)
	if v.settings.InlayHints.Lanes {
		inlays = append(inlays, ide.LaneInlays(ctx, v.Snapshot, span, s.request(v.settings))...)
	}
	return convert(inlays, func(inlay ide.Inlay) protocol.InlayHint {
		return protocol.InlayHint{
			Position: v.position(inlay.Offset), Label: protocol.String(inlay.Text),
			Kind: protocol.InlayHintKindType, PaddingLeft: new(true),
		}
	}), nil
}

func (s *server) Formatting(
	ctx context.Context, params *protocol.DocumentFormattingParams,
) ([]protocol.TextEdit, error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	unit := "\t"
	if params.Options.InsertSpaces {
		unit = strings.Repeat(" ", int(min(max(params.Options.TabSize, 1), 16)))
	}
	return v.edits(format.Edits(v.Snapshot, unit)), nil
}
