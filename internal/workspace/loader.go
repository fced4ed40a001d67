package workspace

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/lower/tool"
)

// NoTableGen stands in place of a folder to turn all reading of TableGen off.
const NoTableGen = "none"

// Request says whose dialects are wanted.
type Request struct {
	File     string
	Fallback string   // the project's root if nothing above the file marks one, such as the editor's folder
	Folders  []string // that the user named: MLIR's include folder, or more to search

	// OnlyFor is the text of a file that will not be edited, or "". Ops that it does not name may then stay unread.
	OnlyFor string
}

// Loader reads dialects from TableGen, and keeps them in memory. The zero value is ready, and safe for concurrent use.
type Loader struct {
	mu         sync.Mutex
	cache      fileCache
	projects   map[string]*project
	registries map[string]*dialect.Registry
}

// Needs are the dialects whose TableGen could tell more about a document.
type Needs struct {
	Foreign  []string // it has ops of theirs that are not built in
	Disputed []string // it has built-in ops of theirs that another MLIR may accept
}

// NeedsOf returns those of a snapshot, whatever its registry.
func NeedsOf(s *analysis.Snapshot) Needs { return Needs{s.ForeignDialects(), s.DisputedDialects()} }

// With returns the needs of both.
func (n Needs) With(other Needs) Needs {
	union := func(a, b []string) []string { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	return Needs{union(n.Foreign, other.Foreign), union(n.Disputed, other.Disputed)}
}

// Registry returns the built-in dialects with those of the needed ones that TableGen has. Until a [Loader.Refresh]
// finds a change, it returns the same registry for the same dialects. The error is [ErrNoMLIR] or nil.
func (l *Loader) Registry(request Request, needs Needs) (*dialect.Registry, error) {
	if len(needs.Foreign)+len(needs.Disputed) == 0 || slices.Contains(request.Folders, NoTableGen) {
		return dialect.Builtin(), nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	p, file := l.projectOf(request)
	added, err := p.dialects(needs.Foreign, file, request.OnlyFor)
	// A misspelt built-in op is no reason to read the document again.
	added = slices.DeleteFunc(added, func(loaded *Loaded) bool { return dialect.Builtin().Covers(loaded.Dialect) })
	var release []*Loaded
	if mlir := p.mlir; len(needs.Disputed) > 0 && mlir().Include != "" && mlir().Version != tool.ReferenceVersion {
		release, _ = p.dialects(needs.Disputed, file, "")
	}
	return l.registryOf(added, release), err
}

func (p *project) dialects(names []string, file, onlyFor string) (found []*Loaded, err error) {
	for _, name := range names {
		switch loaded := p.dialect(name, file, onlyFor); {
		case loaded == nil:
		case slices.Contains(loaded.Faults, ErrNoMLIR):
			err = ErrNoMLIR
		case len(loaded.Files) > 0:
			found = append(found, loaded)
		}
	}
	return found, err
}

func (l *Loader) registryOf(added, release []*Loaded) *dialect.Registry {
	if len(added)+len(release) == 0 {
		return dialect.Builtin()
	}
	key := fmt.Sprint(identities(added), identities(release))
	if l.registries[key] == nil {
		registry := dialect.Builtin().With(dialectsOf(added)...)
		if len(release) > 0 {
			registry.Release = dialect.ReleaseOf(dialectsOf(release))
		}
		l.registries[key] = registry
	}
	return l.registries[key]
}

func identities(all []*Loaded) (serials []uint64) {
	for _, loaded := range all {
		serials = append(serials, loaded.serial)
	}
	return serials
}

func dialectsOf(all []*Loaded) (dialects []dialect.Dialect) {
	for _, loaded := range all {
		dialects = append(dialects, loaded.Dialect)
	}
	return dialects
}

// projectOf also returns the absolute path of the file.
func (l *Loader) projectOf(request Request) (*project, string) {
	if l.projects == nil {
		l.cache, l.projects, l.registries = fileCache{}, map[string]*project{}, map[string]*dialect.Registry{}
	}
	root, file := request.Fallback, ""
	if request.File != "" {
		root = cmp.Or(Root(request.File), root)
		file, _ = filepath.Abs(request.File)
	}
	var folders []string
	for _, folder := range request.Folders {
		absolute, _ := filepath.Abs(folder)
		folders = append(folders, absolute)
	}
	key := strings.Join(append(folders, root), "\x00")
	if l.projects[key] == nil {
		l.projects[key] = newProject(root, folders, l.cache)
	}
	return l.projects[key], file
}

// Refresh forgets all if a file that was read has changed, and reports whether one has.
// With search, which costs more, it also looks for new files.
func (l *Loader) Refresh(search bool) (changed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for path, file := range l.cache {
		changed = changed || stampOf(path) != file.stamp
	}
	for _, p := range l.projects {
		changed = changed || search && p.hasOtherFiles()
	}
	if changed {
		l.cache, l.projects, l.registries = nil, nil, nil
	}
	return changed
}

// ExpandFolder makes a folder from a setting absolute. No shell has seen its ~, and it may start at a given folder.
func ExpandFolder(folder, base string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(folder), "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	if folder == NoTableGen || filepath.IsAbs(folder) {
		return folder
	}
	return filepath.Join(base, folder)
}
