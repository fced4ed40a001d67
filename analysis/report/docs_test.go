package report_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

var (
	declaredCode   = regexp.MustCompile(`(?m)(?:\bCode = |^\tCode: +)"([a-z-]+)"`)
	documentedCode = regexp.MustCompile("(?m)^(?:### |\\| )`([a-z-]+)`(?:, `([a-z-]+)`)?(?: \\||$)")
)

func TestDocsHaveJustTheCodesOfTheSource(t *testing.T) {
	project := os.DirFS("../..")
	declared, documented := map[string]bool{}, map[string]bool{}
	collect := func(codes map[string]bool, pattern *regexp.Regexp, path string) error {
		text, err := fs.ReadFile(project, path)
		for _, match := range pattern.FindAllStringSubmatch(string(text), -1) {
			for _, code := range match[1:] {
				if code != "" {
					codes[code] = true
				}
			}
		}
		return err
	}
	err := fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules":
			return fs.SkipDir
		case path == "docs/diagnostics.md", path == "docs/warnings.md":
			return collect(documented, documentedCode, path)
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			return collect(declared, declaredCode, path)
		}
		return nil
	})
	if err != nil || len(declared) == 0 {
		t.Fatalf("found %d codes: %v", len(declared), err)
	}
	for code := range declared {
		if !documented[code] {
			t.Errorf("%s is in neither docs/diagnostics.md nor docs/warnings.md", code)
		}
	}
	for code := range documented {
		if !declared[code] {
			t.Errorf("the docs describe %s, which the source does not have", code)
		}
	}
}
