package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"memref-lsp/analysis/dialect"
)

// project is the TableGen that serves the files below one root. Each part is looked for when it is first needed.
type project struct {
	root    string   // "" for a file that is in no project
	folders []string // that the user named
	cache   fileCache

	ownTree  func() *tree
	commands func() compileCommands
	mlir     func() MLIR
	own      func() *index // the project's files, and those in the named folders
	all      func() *index // MLIR's as well

	searched []*tree
	loaded   map[loadKey]*Loaded
}

type loadKey struct {
	dialect string
	home    *tdFile
}

func newProject(root string, folders []string, cache fileCache) *project {
	p := &project{root: root, folders: folders, cache: cache, loaded: map[loadKey]*Loaded{}}
	p.ownTree = sync.OnceValue(func() *tree { return p.search(root) })
	p.commands = sync.OnceValue(func() compileCommands { return readCompileCommands(p.ownTree().commands) })
	p.mlir = sync.OnceValue(p.findMLIR)
	p.own = sync.OnceValue(func() *index {
		paths := slices.Clone(p.ownTree().files)
		for _, folder := range folders {
			if mlirIncludeIn(folder) == "" {
				paths = append(paths, p.search(folder).files...)
			}
		}
		slices.Sort(paths)
		return newIndex(cache.glanceAt(slices.Compact(paths)))
	})
	p.all = sync.OnceValue(func() *index {
		own := p.own()
		paths := slices.DeleteFunc(p.upstreamFiles(), func(path string) bool { return own.byPath[path] != nil })
		return newIndex(slices.Concat(own.files, cache.glanceAt(paths)))
	})
	return p
}

func (p *project) search(folder string) *tree {
	if folder == "" {
		return &tree{}
	}
	found := searchTree(folder)
	p.searched = append(p.searched, found)
	return found
}

func (p *project) upstreamFiles() []string {
	include := p.mlir().Include
	if include == "" {
		return nil
	}
	return searchTree(filepath.Join(include, "mlir")).files
}

func (p *project) findMLIR() MLIR {
	if mlir, ok := firstMLIR(p.folders, "as named"); ok {
		return mlir
	}
	if mlir, ok := firstMLIR(p.commands().all, "from "+compileCommandsName); ok {
		return mlir
	}
	if mlir, ok := firstMLIR(p.ownTree().mlir, "in the project"); ok {
		return mlir
	}
	return mlirOnPath()
}

// dialect returns the dialect that a file means by a name, or nil if no TableGen declares it.
// The project's own comes before MLIR's, and the nearest before others.
func (p *project) dialect(name, file, onlyFor string) *Loaded {
	x := p.own()
	homes := x.declaring(name)
	if len(homes) == 0 {
		x = p.all()
		homes = x.declaring(name)
	}
	if len(homes) == 0 {
		return nil
	}
	slices.SortStableFunc(homes, func(a, b *tdFile) int { return compareDistance(file, a.Path, b.Path) })
	if len(homes) > 1 && compareDistance(file, homes[0].Path, homes[1].Path) == 0 && homes[0].Text != homes[1].Text {
		fault := fmt.Errorf("%s declares it too, and is as near; a file below either uses that one", homes[1].Path)
		return &Loaded{Dialect: dialect.Dialect{Name: name}, Path: homes[0].Path, Faults: []error{fault}}
	}
	key := loadKey{name, homes[0]}
	switch known := p.loaded[key]; {
	case known == nil:
		p.loaded[key] = p.load(name, homes[0], x, onlyFor)
	case known.isAbridged: // more documents may follow this second one
		p.loaded[key] = p.load(name, homes[0], x, "")
	}
	return p.loaded[key]
}

// hasOtherFiles searches again, and reports whether files have come or gone.
func (p *project) hasOtherFiles() bool {
	return slices.ContainsFunc(p.searched, func(old *tree) bool {
		now := searchTree(old.folder)
		return !slices.Equal(now.findings(), old.findings())
	})
}
