package ide_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
)

var (
	typeStop    = regexp.MustCompile(`\$\{\d+:(\w+-)?types?\}`)
	otherStop   = regexp.MustCompile(`\$\{\d+:([^}]*)\}|\$\{\d+\|([^,|]*)[^}]*\}|\$\d+`)
	snippetMark = regexp.MustCompile(`\\(.)`)
)

// filledIn keeps each default and first choice of a snippet, and writes a type where it names one.
func filledIn(snippet string) string {
	return snippetMark.ReplaceAllString(otherStop.ReplaceAllString(typeStop.ReplaceAllString(snippet, "f32"), "$1$2"), "$1")
}

func TestEveryKnownOpIsExplained(t *testing.T) {
	for def := range dialect.All() {
		s, end := analysis.New(def.Name+" "), len(def.Name)
		if hover, _ := ide.Hover(t.Context(), s, 0, lower.Request{}); def.Summary == "" || !strings.Contains(strings.ReplaceAll(hover, `\`, ""), def.Summary) {
			t.Errorf("%s has no description: %s", def.Name, hover)
		}
		if signature := ide.SignatureAt(s, end+1); signature == nil || !strings.HasPrefix(signature.Label, def.Name) {
			t.Errorf("%s has no signature", def.Name)
		}
		typed := "foreign.op {\n" + def.Name
		all, _ := ide.Complete(analysis.New(typed+"\n}"), len(typed))
		i := slices.IndexFunc(all, func(c ide.Completion) bool { return c.Label == def.Name })
		if i < 0 {
			t.Errorf("%s is not offered", def.Name)
			continue
		}
		text := filledIn(all[i].Snippet)
		if nodes := analysis.New(text).Sections[0].Body().Node.Nodes; len(nodes) != 1 || nodes[0].Name != def.Name || nodes[0].Fault != nil {
			t.Errorf("this snippet does not parse: %s\n%+v", text, nodes[0].Fault)
		}
	}
}
