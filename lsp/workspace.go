package lsp

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	project "memref-lsp/internal/workspace"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// Limits of the search for symbols in files that are not open.
const (
	mostSymbols    = 500
	largestIndexed = 2 << 20 // bytes of one file
)

// workspace remembers the symbols of the .mlir files below the editor's folders.
type workspace struct {
	mu      sync.Mutex
	folders []string
	files   map[string]indexedFile

	dialects dialects
}

// folderOf returns the editor's folder that holds a file, or the first for a text that has no file; or else "".
// The folders are set before any document is open, so this takes no lock.
func (w *workspace) folderOf(file string) string {
	for _, folder := range w.folders {
		if file == "" || strings.HasPrefix(file, folder) {
			return filepath.Clean(folder)
		}
	}
	return ""
}

type indexedFile struct {
	modified time.Time
	symbols  protocol.SymbolInformationSlice
}

func (w *workspace) open(params *protocol.InitializeParams) {
	w.mu.Lock()
	defer w.mu.Unlock()
	folders, _ := params.WorkspaceFolders.Get()
	roots := convert(folders, func(f protocol.WorkspaceFolder) uri.URI { return f.URI })
	root := params.RootURI //nolint:staticcheck // clients without folders still send it
	if len(roots) == 0 && root != nil {
		roots = append(roots, *root)
	}
	for _, root := range roots {
		if root.IsFile() {
			// The final separator makes a walk follow a root that is a link.
			w.folders = append(w.folders, root.FsPath()+string(filepath.Separator))
		}
	}
	w.files = map[string]indexedFile{}
}

func (s *server) Symbols(
	ctx context.Context, params *protocol.WorkspaceSymbolParams,
) (protocol.WorkspaceSymbolResult, error) {
	st, found := pinned(ctx), protocol.SymbolInformationSlice{}
	add := func(symbols protocol.SymbolInformationSlice) (more bool) {
		for _, symbol := range symbols {
			isSection := symbol.Kind == protocol.SymbolKindNamespace
			if len(found) < mostSymbols && !isSection && source.Matches(symbol.Name, params.Query) {
				found = append(found, symbol)
			}
		}
		return len(found) < mostSymbols
	}
	for _, file := range slices.Sorted(maps.Keys(st.documents)) {
		v := st.view(st.documents[file])
		add(v.flatSymbols(ide.Outline(v.Snapshot), nil))
	}
	ctx, done := s.track(ctx, params.WorkDoneToken, "Reading the workspace")
	defer done()
	s.eachClosedFile(ctx, st, add)
	return found, ctx.Err()
}

func (s *server) eachClosedFile(
	ctx context.Context, st *state, visit func(protocol.SymbolInformationSlice) (more bool),
) {
	s.workspace.mu.Lock()
	defer s.workspace.mu.Unlock()
	for _, folder := range s.workspace.folders {
		// The walk is told of no error: what cannot be read has no symbols.
		_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
			switch {
			case ctx.Err() != nil || entry == nil:
				return fs.SkipAll
			case entry.IsDir() && path != folder && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
				return fs.SkipDir
			case !entry.Type().IsRegular() || !project.IsMLIR(path) || st.documents[uri.File(path)] != nil:
				return nil
			}
			if more := visit(s.symbolsOnDisk(st, path, entry)); !more {
				return fs.SkipAll
			}
			return nil
		})
	}
}

func (s *server) symbolsOnDisk(st *state, path string, entry fs.DirEntry) protocol.SymbolInformationSlice {
	info, err := entry.Info()
	if err != nil || info.Size() > largestIndexed {
		return nil
	}
	if known := s.workspace.files[path]; known.modified.Equal(info.ModTime()) {
		return known.symbols
	}
	text, err := project.ReadText(path)
	if err != nil {
		return nil
	}
	v := st.view(&document{uriAsSent: uri.File(path), Snapshot: s.read(text)})
	symbols := v.flatSymbols(ide.Outline(v.Snapshot), nil)
	s.workspace.files[path] = indexedFile{info.ModTime(), symbols}
	return symbols
}
