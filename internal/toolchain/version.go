package toolchain

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"time"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/tool"
)

// The versions that are looked for in a program's name, as in llc-19.
const (
	oldestVersion = 16
	newestVersion = 30
)

// candidate is a program on PATH.
type candidate struct {
	path    string
	version int // 0 if its name does not say
}

// candidatesFor returns the programs on PATH that have a tool's name: the plain one, then the newest first.
func candidatesFor(t tool.Tool) (found []candidate) {
	if path, err := exec.LookPath(t.Name + "-" + strconv.Itoa(tool.ReferenceVersion)); err == nil {
		return []candidate{{path, tool.ReferenceVersion}}
	}
	if path, err := exec.LookPath(t.Name); err == nil {
		found = append(found, candidate{path: path})
	}
	for version := newestVersion; version >= oldestVersion; version-- {
		if path, err := exec.LookPath(t.Name + "-" + strconv.Itoa(version)); err == nil {
			found = append(found, candidate{path, version})
		}
	}
	return found
}

// nearest returns the path of the first candidate whose version is nearest to the reference.
func nearest(ctx context.Context, candidates []candidate) string {
	if len(candidates) == 1 {
		return candidates[0].path
	}
	distance := func(c candidate) int {
		version := c.version
		if version == 0 {
			version = versionOf(ctx, c.path, Limits{})
		}
		return max(version-tool.ReferenceVersion, tool.ReferenceVersion-version)
	}
	return slices.MinFunc(candidates, func(a, b candidate) int { return distance(a) - distance(b) }).path
}

// build is a program's file as it was at one time. People who work on LLVM rebuild it while the server runs.
type build struct {
	path     string
	modified time.Time
}

var (
	versions      sync.Map // of int, by build
	versionReport = lazyregexp.New(`(?i)LLVM version (\d+)`)
)

// versionOf asks a program for its version, once. One that does not say counts as the reference version.
func versionOf(ctx context.Context, path string, limits Limits) int {
	key := build{path: path}
	if info, err := os.Stat(path); err == nil {
		key.modified = info.ModTime()
	}
	if known, ok := versions.Load(key); ok {
		return known.(int)
	}
	limits.Time = cmp.Or(limits.Time, 10*time.Second)
	output, _ := Command{Path: path, Args: []string{"--version"}, Limits: limits}.Run(ctx)
	version := tool.ReferenceVersion
	if match := versionReport.FindStringSubmatch(output.Stdout); match != nil {
		version, _ = strconv.Atoi(match[1])
	}
	if ctx.Err() == nil {
		versions.Store(key, version)
	}
	return version
}
