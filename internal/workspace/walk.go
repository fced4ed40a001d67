package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// extensions are those of MLIR as text. Triton has its own for two of its stages.
var extensions = []string{".mlir", ".ttir", ".ttgir"}

// IsMLIR reports whether a file's name says that it holds MLIR as text.
func IsMLIR(name string) bool { return slices.Contains(extensions, filepath.Ext(name)) }

// Files returns the files that some paths name, and the MLIR files below those that are folders.
// It leaves out what the globs or a project's configuration exclude, and in a folder what git ignores.
// A folder that cannot be read does not hide the others.
func Files(ctx context.Context, paths []string, exclude Globs) ([]string, error) {
	w := walker{exclude: exclude}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			w.start = path
			w.walkFrom(ctx, path)
		} else {
			w.addNamed(path)
		}
	}
	return w.files, errors.Join(append(w.failures, ctx.Err())...)
}

type walker struct {
	exclude  Globs
	start    string // the folder that the user named
	files    []string
	failures []error
}

func (w *walker) fail(err error) {
	isKnown := func(other error) bool { return other.Error() == err.Error() }
	if !slices.ContainsFunc(w.failures, isKnown) {
		w.failures = append(w.failures, err)
	}
}

// addNamed applies the exclusions to a file too, as a commit hook names each file that has changed.
func (w *walker) addNamed(path string) {
	config, err := ConfigOf(path)
	if err != nil {
		w.fail(err)
	} else if !config.Excludes(path) && !w.exclude.Cover(path) {
		w.files = append(w.files, path)
	}
}

// folder is a place of the walk, with the rules that hold there.
type folder struct {
	path, absolute string
	config         Config
	ignored        ignoreRules
}

func (w *walker) walkFrom(ctx context.Context, path string) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		w.fail(err)
		return
	}
	config, err := configAt(nearestWith(absolute, ".git", ConfigName))
	if err != nil {
		w.fail(err)
		return
	}
	w.walk(ctx, folder{path, absolute, config, rulesAbove(absolute)})
}

func (w *walker) walk(ctx context.Context, at folder) {
	entries, err := os.ReadDir(at.path)
	if err != nil {
		w.fail(err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	if has(".git") || has(ConfigName) {
		at.config, err = configAt(at.absolute)
		if err != nil {
			w.fail(err)
			return
		}
	}
	if has(".git") {
		at.ignored = rulesOfRepository(at.absolute)
	} else if has(".gitignore") {
		at.ignored.add(at.absolute)
	}
	for _, entry := range entries {
		if ctx.Err() == nil {
			w.visit(ctx, at, entry)
		}
	}
}

func (w *walker) visit(ctx context.Context, parent folder, entry fs.DirEntry) {
	if !entry.IsDir() && !IsMLIR(entry.Name()) || entry.Name() == ".git" {
		return
	}
	at := parent
	at.path = filepath.Join(parent.path, entry.Name())
	at.absolute = filepath.Join(parent.absolute, entry.Name())
	switch {
	case at.ignored.cover(at.absolute, entry.IsDir()) || at.config.Excludes(at.absolute) || w.excludes(at.path):
	case entry.IsDir():
		w.walk(ctx, at)
	case isRegular(at.path):
		w.files = append(w.files, at.path)
	}
}

// excludes lets a glob start at the current folder, or at the one that is walked.
func (w *walker) excludes(path string) bool {
	below, err := filepath.Rel(w.start, path)
	return w.exclude.Cover(path) || err == nil && w.exclude.Cover(below)
}

// isRegular follows links. An editor's lock is one that leads nowhere, and reading a FIFO would never end.
func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
