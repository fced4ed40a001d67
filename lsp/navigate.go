package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if span, ok := ide.Definition(v.Snapshot, offset); ok {
		return protocol.LocationSlice{v.location(span)}, nil
	}
	if loaded := ide.Declaration(v.Snapshot, offset); loaded != nil {
		start := protocol.Position{Line: uint32(loaded.Line)}
		at := protocol.Range{Start: start, End: start}
		return protocol.LocationSlice{{URI: uri.File(loaded.Path), Range: at}}, nil
	}
	return protocol.LocationSlice{}, nil
}

func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	all := ide.References(v.Snapshot, offset)
	if !params.Context.IncludeDeclaration {
		all = slices.DeleteFunc(all, func(r ide.Reference) bool { return r.Defines })
	}
	return convert(all, func(r ide.Reference) protocol.Location { return v.location(r.Span) }), nil
}

func (s *server) DocumentHighlight(
	ctx context.Context, params *protocol.DocumentHighlightParams,
) ([]protocol.DocumentHighlight, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	return convert(ide.References(v.Snapshot, offset), func(r ide.Reference) protocol.DocumentHighlight {
		if r.Defines {
			return protocol.DocumentHighlight{Range: v.rangeOf(r.Span), Kind: protocol.DocumentHighlightKindWrite}
		}
		return protocol.DocumentHighlight{Range: v.rangeOf(r.Span), Kind: protocol.DocumentHighlightKindRead}
	}), nil
}

func (s *server) PrepareRename(
	ctx context.Context, params *protocol.PrepareRenameParams,
) (protocol.PrepareRenameResult, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	span, err := ide.Renamable(v.Snapshot, offset)
	return new(v.rangeOf(span)), err
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	v, offset, err := viewAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	edits, err := ide.Rename(v.Snapshot, offset, params.NewName)
	return v.workspaceEdit(edits), err
}

var symbolKinds = map[ide.Kind]protocol.SymbolKind{
	ide.SectionKind:   protocol.SymbolKindNamespace,
	ide.ModuleKind:    protocol.SymbolKindModule,
	ide.FunctionKind:  protocol.SymbolKindFunction,
	ide.GlobalKind:    protocol.SymbolKindVariable,
	ide.TypeKind:      protocol.SymbolKindStruct,
	ide.AttributeKind: protocol.SymbolKindConstant,
}

func (s *server) DocumentSymbol(
	ctx context.Context, params *protocol.DocumentSymbolParams,
) (protocol.DocumentSymbolResult, error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	if !v.editor.nestedSymbols {
		return v.flatSymbols(ide.Outline(v.Snapshot), nil), nil
	}
	return protocol.DocumentSymbolSlice(convert(ide.Outline(v.Snapshot), v.documentSymbol)), nil
}

func (v view) documentSymbol(item ide.Item) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name: item.Name, Detail: &item.Detail, Kind: symbolKinds[item.Kind],
		Range: v.rangeOf(item.Span), SelectionRange: v.rangeOf(item.NameSpan),
		Children: convert(item.Children, v.documentSymbol),
	}
}

func (v view) flatSymbols(items []ide.Item, container *string) protocol.SymbolInformationSlice {
	all := protocol.SymbolInformationSlice{}
	for _, item := range items {
		base := protocol.BaseSymbolInformation{Name: item.Name, Kind: symbolKinds[item.Kind], ContainerName: container}
		all = append(all, protocol.SymbolInformation{BaseSymbolInformation: base, Location: v.location(item.NameSpan)})
		all = append(all, v.flatSymbols(item.Children, &item.Name)...)
	}
	return all
}

func (s *server) FoldingRanges(
	ctx context.Context, params *protocol.FoldingRangeParams,
) ([]protocol.FoldingRange, error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	return convert(ide.Folds(v.Snapshot), func(span source.Span) protocol.FoldingRange {
		first, last := v.Text.LineOf(span.Start), v.Text.LineOf(span.End)
		return protocol.FoldingRange{StartLine: uint32(first), EndLine: uint32(last)}
	}), nil
}

func (s *server) SelectionRange(
	ctx context.Context, params *protocol.SelectionRangeParams,
) ([]protocol.SelectionRange, error) {
	v, err := viewOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	return convert(params.Positions, func(p protocol.Position) protocol.SelectionRange {
		var selection *protocol.SelectionRange
		for _, span := range slices.Backward(ide.Selections(v.Snapshot, v.offsetOf(p))) {
			selection = &protocol.SelectionRange{Range: v.rangeOf(span), Parent: selection}
		}
		return *selection
	}), nil
}
