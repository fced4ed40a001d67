package workspace

import (
	"path/filepath"
	"strings"
)

// compileCommandsName is the file in which LLVM's CMake lists the include folders of each .td file that it builds.
const compileCommandsName = "tablegen_compile_commands.yml"

// compileCommands has the include folders of .td files, by their paths.
type compileCommands struct {
	byFile map[string][]string
	all    []string // each folder once, in the order of the file
}

func readCompileCommands(paths []string) compileCommands {
	c := compileCommands{byFile: map[string][]string{}}
	seen := map[string]bool{}
	for _, path := range paths {
		file := ""
		for line := range strings.Lines(readSmall(path)) {
			key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
			value = strings.Trim(value, `" `)
			switch key {
			case "filepath":
				file = filepath.Clean(value)
			case "includes":
				c.add(file, strings.Split(value, ";"), seen)
			}
		}
	}
	return c
}

func (c *compileCommands) add(file string, folders []string, seen map[string]bool) {
	for _, folder := range folders {
		if !filepath.IsAbs(folder) {
			continue
		}
		c.byFile[file] = append(c.byFile[file], folder)
		if !seen[folder] {
			seen[folder] = true
			c.all = append(c.all, folder)
		}
	}
}
