package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"memref-lsp/analysis/parallel"
)

// index is the .td files below some folders, and how they include each other.
type index struct {
	files     []*tdFile
	byPath    map[string]*tdFile
	byName    map[string][]*tdFile // by the last part of their paths
	includes  map[*tdFile][]*tdFile
	includers map[*tdFile][]*tdFile
}

func newIndex(files []*tdFile) *index {
	x := &index{
		files:     files,
		byPath:    map[string]*tdFile{},
		byName:    map[string][]*tdFile{},
		includes:  map[*tdFile][]*tdFile{},
		includers: map[*tdFile][]*tdFile{},
	}
	for _, file := range files {
		name := filepath.Base(file.Path)
		x.byPath[file.Path] = file
		x.byName[name] = append(x.byName[name], file)
	}
	for _, file := range files {
		for _, name := range file.includes {
			if included := x.resolve(file.Path, name); included != nil {
				x.includes[file] = append(x.includes[file], included)
				x.includers[included] = append(x.includers[included], file)
			}
		}
	}
	return x
}

// resolve infers which file an include line means: the nearest whose path ends with that name.
func (x *index) resolve(from, name string) (nearest *tdFile) {
	if strings.HasPrefix(name, ".") {
		return x.byPath[filepath.Join(filepath.Dir(from), name)]
	}
	suffix := string(filepath.Separator) + filepath.FromSlash(name)
	for _, file := range x.byName[filepath.Base(name)] {
		isCandidate := strings.HasSuffix(file.Path, suffix) && file.Path != from
		if isCandidate && (nearest == nil || compareDistance(from, file.Path, nearest.Path) < 0) {
			nearest = file
		}
	}
	return nearest
}

// compareDistance orders two paths by how many folders they share with a third, and then by their depth.
func compareDistance(from, a, b string) int {
	depth := func(path string) int { return strings.Count(path, string(filepath.Separator)) }
	shared := func(path string) int {
		n := 0
		for n < min(len(path), len(from)) && path[n] == from[n] {
			n++
		}
		return depth(path[:n])
	}
	return cmp.Or(shared(b)-shared(a), depth(a)-depth(b))
}

// reach returns the given files and all that edges lead to from them, nearest first.
func reach(edges map[*tdFile][]*tdFile, from ...*tdFile) []*tdFile {
	all := slices.Clone(from)
	seen := map[*tdFile]bool{}
	for _, file := range all {
		seen[file] = true
	}
	for i := 0; i < len(all); i++ {
		for _, next := range edges[all[i]] {
			if !seen[next] {
				seen[next] = true
				all = append(all, next)
			}
		}
	}
	return all
}

// declaring returns the files that seem to declare a dialect.
func (x *index) declaring(dialect string) (files []*tdFile) {
	for _, file := range x.files {
		if file.recordOf(dialect) != "" {
			files = append(files, file)
		}
	}
	return files
}

func (f *tdFile) recordOf(dialect string) string {
	for _, declared := range f.declares {
		if declared.dialect == dialect {
			return declared.record
		}
	}
	return ""
}

// contributors returns the files with defs that build on a dialect's record, directly or through classes.
func (x *index) contributors(home *tdFile, record string) []*tdFile {
	near := reach(x.includes, reach(x.includers, home)...)
	names := map[string]bool{record: true}
	contributes := map[*tdFile]bool{home: true}
	for fresh := []string{record}; len(fresh) > 0; {
		sought := fresh
		fresh = nil
		for _, file := range near {
			if !slices.ContainsFunc(sought, func(name string) bool { return strings.Contains(file.Text, name) }) {
				continue
			}
			uses := file.Uses(names)
			contributes[file] = contributes[file] || uses.Defines
			for _, class := range uses.Classes {
				if !names[class] {
					names[class] = true
					fresh = append(fresh, class)
				}
			}
		}
	}
	return slices.DeleteFunc(near, func(file *tdFile) bool { return !contributes[file] })
}

// entryPoints returns the files through which one may be read, as many are fragments that need what their
// includer has. Those that bring the most of the wanted files come first, and then the smallest.
func (x *index) entryPoints(file *tdFile, wanted []*tdFile) []*tdFile {
	type rank struct{ wanted, size int }
	ranks := map[*tdFile]rank{}
	entries := reach(x.includers, file)
	for _, entry := range entries {
		var r rank
		for _, included := range reach(x.includes, entry) {
			r.size += len(included.Text)
			if slices.Contains(wanted, included) {
				r.wanted++
			}
		}
		ranks[entry] = r
	}
	slices.SortStableFunc(entries, func(a, b *tdFile) int {
		return cmp.Or(ranks[b].wanted-ranks[a].wanted, ranks[a].size-ranks[b].size)
	})
	return entries
}

// fileCache holds each .td file that was read, so that it is read and parsed once.
type fileCache map[string]*tdFile

func (c fileCache) get(path string) *tdFile {
	if c[path] == nil {
		c[path] = readTD(path)
	}
	return c[path]
}

// glanceAt reads files for an index.
func (c fileCache) glanceAt(paths []string) []*tdFile {
	files := make([]*tdFile, len(paths))
	parallel.Each(len(paths), func(i int) {
		files[i] = c[paths[i]]
		if files[i] == nil {
			files[i] = readTD(paths[i])
		}
		files[i].glance()
	})
	for _, file := range files {
		c[file.Path] = file
	}
	return files
}
