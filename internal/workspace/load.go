package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/dialect/ods"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/tablegen"
)

// Loaded is one dialect from TableGen, or the attempt at it.
type Loaded struct {
	dialect.Dialect
	Path   string   // of the file that declares it
	Line   int      // from 0
	Files  []string // through which it was read
	OpenBy string   // what shows that it may have ops that no TableGen defines
	Faults []error

	serial     uint64 // tells it from every other
	isAbridged bool   // it has only the ops of one document
}

var serials atomic.Uint64

// ErrNoMLIR is the fault of each dialect of a project for which MLIR's own files were not found.
var ErrNoMLIR = errors.New("MLIR's own TableGen files were not found")

// loading reads one dialect.
type loading struct {
	*project
	Loaded
	index *index

	onlyFor   string
	cppClass  string
	converted map[tablegen.Place]bool // the definitions that an earlier file has brought
}

func (p *project) load(name string, home *tdFile, x *index, onlyFor string) *Loaded {
	l := loading{project: p, index: x, Loaded: Loaded{Dialect: dialect.Dialect{Name: name}, Path: home.Path}}
	l.serial = serials.Add(1)
	l.onlyFor, l.isAbridged = onlyFor, onlyFor != ""
	l.converted = map[tablegen.Place]bool{}
	if p.mlir().Include == "" {
		l.Faults = []error{ErrNoMLIR}
		return &l.Loaded
	}
	contributors := x.contributors(home, home.recordOf(name))
	for wanted := slices.Clone(contributors); len(wanted) > 0; {
		wanted = l.readSome(wanted)
	}
	if l.cppClass == "" && len(l.Faults) == 0 {
		l.Faults = []error{fmt.Errorf("%s does not define it after all", home.Path)}
	}
	l.addWhatCppDefines(contributors)
	l.Complete = len(l.Faults) == 0 && l.OpenBy == "" && len(l.Ops)+len(l.Unread) > 0
	loaded := l.Loaded
	return &loaded
}

func isBelow(path, folder string) bool {
	return strings.HasPrefix(path, folder+string(filepath.Separator))
}

// attempt is the result of reading through one file.
type attempt struct {
	ods.Result
	entry *tdFile
	read  []*tablegen.File
}

// readSome reads the last of the wanted files, with any others that come along, and returns the rest.
func (l *loading) readSome(wanted []*tdFile) (rest []*tdFile) {
	const mostAttempts = 5
	goal := wanted[len(wanted)-1]
	entries := l.index.entryPoints(goal, wanted)
	if i := slices.Index(entries, goal); i >= mostAttempts {
		entries[mostAttempts-1] = goal
	}
	var best *attempt
	for _, entry := range entries[:min(len(entries), mostAttempts)] {
		next := l.readThrough(entry)
		if slices.Contains(next.read, &goal.File) && (best == nil || len(next.Faults) < len(best.Faults)) {
			best = next
		}
		if best != nil && len(best.Faults) == 0 {
			break
		}
	}
	l.add(best)
	return slices.DeleteFunc(wanted, func(file *tdFile) bool { return slices.Contains(best.read, &file.File) })
}

func (l *loading) readThrough(entry *tdFile) *attempt {
	records := tablegen.Read(&entry.File, l.includerFor(entry))
	options := ods.Options{Dialect: l.Name, Skip: l.converted, OnlyFor: l.onlyFor, UpstreamFolder: l.mlir().Include}
	return &attempt{ods.Convert(records, options), entry, records.Files}
}

// includerFor looks where the build says, then among the project's files, then in the folders that were named or found.
func (l *loading) includerFor(entry *tdFile) tablegen.Includer {
	include := l.mlir().Include
	fromBuild := l.commands().byFile[entry.Path]
	ofLLVM := filepath.Join(include, "../../llvm/include")
	fallbacks := slices.Concat([]string{include}, l.folders, l.commands().all, []string{ofLLVM})
	return func(from *tablegen.File, name string) *tablegen.File {
		found := l.firstIn(fromBuild, name)
		if found == nil {
			found = l.index.resolve(from.Path, name)
		}
		if found == nil {
			found = l.firstIn(fallbacks, name)
		}
		if found == nil {
			found = l.firstIn(l.foldersAbove(from.Path), name)
		}
		if found == nil {
			return nil
		}
		return &found.File
	}
}

// foldersAbove lists those of a file up to the project's root, for an include that is not named *.td.
func (l *loading) foldersAbove(path string) []string {
	folders := []string{filepath.Dir(path)}
	for last := folders[0]; l.root != "" && isBelow(last, l.root); {
		last = filepath.Dir(last)
		folders = append(folders, last)
	}
	return folders
}

func (l *loading) firstIn(folders []string, name string) *tdFile {
	for _, folder := range folders {
		if file := l.cache.get(filepath.Join(folder, name)); file.stamp != (stamp{}) {
			return file
		}
	}
	return nil
}

func (l *loading) add(a *attempt) {
	l.Files = append(l.Files, a.entry.Path)
	for _, place := range a.Converted {
		l.converted[place] = true
	}
	l.Terms = append(l.Terms, a.Terms...)
	l.Unread = append(l.Unread, a.Unread...)
	l.Faults = append(l.Faults, a.Faults...)
	for _, def := range a.Ops {
		// Files that are built apart may each define an op of one name. Then neither is sure to be meant.
		if i := slices.IndexFunc(l.Ops, func(other *ir.Def) bool { return other.Name == def.Name }); i >= 0 {
			l.Ops = slices.Delete(l.Ops, i, i+1)
			l.Unread = append(l.Unread, def.Name)
		} else if !slices.Contains(l.Unread, def.Name) {
			l.Ops = append(l.Ops, def)
		}
	}
	if a.Declaration != nil {
		l.Line, l.cppClass = a.Declaration.Line, a.CppClass
	}
	if a.IsOpen {
		l.OpenBy = "its declaration"
	}
}
