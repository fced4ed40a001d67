package workspace

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// C++ can give a dialect ops that its TableGen lacks. A glance at it keeps those from being called misspelt.

// upstreamAllowingUnknown are those of MLIR's dialects that take any op in the generic form.
// Their C++ is not installed.
var upstreamAllowingUnknown = []string{"llvm", "nvvm", "rocdl", "shape", "spirv"}

func (l *loading) addWhatCppDefines(contributors []*tdFile) {
	l.AllowsUnknown = slices.Contains(upstreamAllowingUnknown, l.Name)
	var folders []string
	for _, file := range contributors {
		if folder := filepath.Dir(file.Path); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
			l.addOpsInHeaders(folder)
		}
	}
	for _, path := range l.ownTree().dialectCpp {
		name := filepath.Base(path)
		isNamedForIt := strings.EqualFold(name, l.cppClass+".cpp") || name == "Dialect.cpp"
		if isNamedForIt || slices.Contains(folders, filepath.Dir(path)) {
			l.glanceAtSource(path)
		}
	}
}

func (l *loading) glanceAtSource(path string) {
	text := readSmall(path)
	if !strings.Contains(text, l.cppClass) {
		return
	}
	l.AllowsUnknown = l.AllowsUnknown || strings.Contains(text, "allowUnknownOperations")
	if strings.Contains(text, "getParseOperationHook") {
		l.OpenBy = path
	}
}

var nameInCpp = regexp.MustCompile(`^\(\)\s*\{\s*return [\w:({]*"([\w.]+)"`)

func (l *loading) addOpsInHeaders(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension != ".h" && extension != ".hpp" {
			continue
		}
		for after := range strings.SplitSeq(readSmall(filepath.Join(folder, entry.Name())), "getOperationName") {
			match := nameInCpp.FindStringSubmatch(after)
			if match != nil && strings.HasPrefix(match[1], l.Name+".") {
				l.Unread = append(l.Unread, strings.Clone(match[1]))
			}
		}
	}
}
