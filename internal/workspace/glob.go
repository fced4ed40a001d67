package workspace

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"memref-lsp/parser/source"
)

// Glob is a pattern of paths, with forward slashes. One without a slash matches a name at any depth.
type Glob struct{ pattern string }

// UnmarshalText reads a glob from a flag or from memref-lsp.toml.
func (g *Glob) UnmarshalText(text []byte) error {
	pattern := filepath.ToSlash(string(text))
	if pattern == "" || !doublestar.ValidatePattern(pattern) {
		return fmt.Errorf("%s is not a glob, such as test/**/invalid*.mlir", source.Quote(pattern))
	}
	g.pattern = path.Clean(pattern)
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		g.pattern = "**/" + g.pattern
	}
	return nil
}

// Globs is a set of patterns.
type Globs []Glob

// Cover reports whether a pattern matches a path, or a folder on it.
func (globs Globs) Cover(file string) bool {
	file = filepath.ToSlash(filepath.Clean(file))
	return slices.ContainsFunc(globs, func(g Glob) bool {
		return doublestar.MatchUnvalidated(g.pattern, file) || doublestar.MatchUnvalidated(g.pattern+"/**", file)
	})
}
