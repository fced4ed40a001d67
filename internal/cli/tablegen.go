package cli

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/internal/workspace"
	"memref-lsp/parser/source"
)

// tableGenFlags say where the definitions of other dialects come from.
type tableGenFlags struct {
	TableGen []string `name:"tablegen" placeholder:"DIR" sep:"none" help:"A folder of .td files, or none."`

	loader   workspace.Loader
	warnOnce sync.Once
}

// tableGenRequest prefers the flag to the project's configuration.
// Standard input counts as a file in the current folder.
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
	needs := workspace.NeedsOf(s)
	if len(needs.Foreign) > 0 {
		ballast()
	}
	request.OnlyFor = s.Text.String()
	read := f.readWith(s, request, needs)
	isUnknownOp := func(d *source.Diagnostic) bool { return d.Code == dialect.CodeUnknownOp }
	if read != s && slices.ContainsFunc(read.Diagnostics(), isUnknownOp) {
		request.OnlyFor = "" // the op that was meant may be one that the file does not name
		return f.readWith(s, request, needs)
	}
	return read
}

func (f *tableGenFlags) readWith(s *analysis.Snapshot, r workspace.Request, needs workspace.Needs) *analysis.Snapshot {
	registry, err := f.loader.Registry(r, needs)
	if err != nil {
		f.warnOnce.Do(func() { fmt.Fprintln(os.Stderr, "memref-lsp:", workspace.MissingMLIR) })
	}
	if registry == s.Registry {
		return s
	}
	return analysis.Read(s.Text, registry)
}

// ballast is never touched, so it takes no memory. It makes the heap seem large, which spares
// the collections that would otherwise be a third of the time that reading TableGen takes.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 32<<20) })
