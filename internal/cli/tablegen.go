package cli

import (
	"fmt"
	"os"
	"sync"

	"memref-lsp/analysis"
	"memref-lsp/internal/workspace"
)

// tableGenFlags say where the definitions of other dialects come from.
type tableGenFlags struct {
	TableGen []string `name:"tablegen" placeholder:"DIR" sep:"none" help:"MLIR's include folder, another folder with .td files, or none. May be repeated."`

	loader   workspace.Loader
	warnOnce sync.Once
}

// tableGenRequest prefers the flag to the project's configuration. Standard input counts as a file in the current folder.
func (f *tableGenFlags) tableGenRequest(path string, project workspace.Config) workspace.Request {
	request := workspace.Request{File: path, Folders: f.TableGen}
	if len(request.Folders) == 0 {
		request.Folders = project.TableGen
	}
	return request
}

// checkFolders refuses a folder that is not there, which would otherwise turn checks off in silence.
func (f *tableGenFlags) checkFolders() error {
	for _, folder := range f.TableGen {
		if folder != workspace.NoTableGen && !workspace.IsFolder(folder) {
			return fmt.Errorf("--tablegen: %s is no folder", folder)
		}
	}
	return nil
}

// withDialects reads a document again if TableGen has any of the dialects that it needs.
func (f *tableGenFlags) withDialects(s *analysis.Snapshot, request workspace.Request) *analysis.Snapshot {
	registry, err := f.loader.Registry(request, workspace.NeedsOf(s))
	if err != nil {
		f.warnOnce.Do(func() { fmt.Fprintln(os.Stderr, "memref-lsp:", workspace.MissingMLIR) })
	}
	if registry == s.Registry {
		return s
	}
	return analysis.Read(s.Text, registry)
}
