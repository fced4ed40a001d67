package workspace

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"memref-lsp/analysis/dialect"
)

// Survey is what TableGen offers to a file.
type Survey struct {
	Root     string
	MLIR     MLIR
	Commands []string // each tablegen_compile_commands.yml
	Dialects []*Loaded
	Faults   []error // that are no one dialect's
}

// Selection says which dialects a [Survey] has.
type Selection struct {
	Names        []string // nil for all that the project declares
	WithUpstream bool     // all that MLIR declares too
}

var errUndeclared = errors.New("no .td file of the project or of MLIR declares it")

// Survey loads dialects to report on them.
func (l *Loader) Survey(request Request, selection Selection) Survey {
	l.mu.Lock()
	defer l.mu.Unlock()
	p, file := l.projectOf(request)
	s := Survey{Root: p.root, MLIR: p.mlir(), Commands: p.ownTree().commands}
	for _, name := range p.selected(selection) {
		loaded := p.dialect(name, file, "")
		if loaded == nil {
			loaded = &Loaded{Dialect: dialect.Dialect{Name: name}, Faults: []error{errUndeclared}}
		}
		s.Dialects = append(s.Dialects, loaded)
	}
	for _, searched := range p.searched {
		if searched.isCutShort() {
			fault := fmt.Errorf("the search of %s stopped after %d entries", searched.folder, mostEntries)
			s.Faults = append(s.Faults, fault)
		}
	}
	for _, folder := range p.folders {
		if !IsFolder(folder) {
			s.Faults = append(s.Faults, fmt.Errorf("%s is no folder", folder))
		}
	}
	return s
}

func (p *project) selected(selection Selection) []string {
	names := slices.Clone(selection.Names)
	var files []*tdFile
	if selection.WithUpstream {
		files = p.all().files
	} else if selection.Names == nil {
		files = p.own().files
	}
	for _, file := range files {
		for _, declared := range file.declares {
			names = append(names, declared.dialect)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
