package lsp

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"
)

// editor is what the client can do.
type editor struct {
	utf8, markdown, snippets, nestedSymbols, labelOffsets bool
	actionLiterals, appliesEdits, versionedEdits          bool
	showsDocuments, ownPreview, ownTools                  bool
	progress, configuration, watchesConfiguration         bool
	refreshesInlays, refreshesLenses                      bool

	options json.RawMessage // settings given at the start
}

func editorOf(params *protocol.InitializeParams) editor {
	c := params.Capabilities
	workspace, document, window := orZero(c.Workspace), orZero(c.TextDocument), orZero(c.Window)
	signature := orZero(orZero(document.SignatureHelp).SignatureInformation)
	var experimental struct{ MemrefPreview, MemrefTools bool }
	_ = json.Unmarshal(c.Experimental, &experimental) // any other shape means no
	return editor{
		utf8:                 slices.Contains(orZero(c.General).PositionEncodings, protocol.PositionEncodingKindUTF8),
		markdown:             slices.Contains(orZero(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		snippets:             orZero(orZero(orZero(document.Completion).CompletionItem).SnippetSupport),
		nestedSymbols:        orZero(orZero(document.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		labelOffsets:         orZero(orZero(signature.ParameterInformation).LabelOffsetSupport),
		actionLiterals:       orZero(document.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		appliesEdits:         orZero(workspace.ApplyEdit),
		versionedEdits:       orZero(orZero(workspace.WorkspaceEdit).DocumentChanges),
		showsDocuments:       orZero(window.ShowDocument).Support,
		ownPreview:           experimental.MemrefPreview,
		ownTools:             experimental.MemrefTools,
		progress:             orZero(window.WorkDoneProgress),
		configuration:        orZero(workspace.Configuration),
		watchesConfiguration: orZero(orZero(workspace.DidChangeConfiguration).DynamicRegistration),
		refreshesInlays:      orZero(orZero(workspace.InlayHint).RefreshSupport),
		refreshesLenses:      orZero(orZero(workspace.CodeLens).RefreshSupport),
		options:              slices.Clone(json.RawMessage(params.InitializationOptions)),
	}
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
