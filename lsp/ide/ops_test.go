package ide_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
)

var (
	typeStop    = regexp.MustCompile(`\$\{\d+:(\w+-)?types?\}`)
	otherStop   = regexp.MustCompile(`\$\{\d+:([^}]*)\}|\$\{\d+\|([^,|]*)[^}]*\}|\$\d+`)
	syntaxError = regexp.MustCompile(
		`error: (custom op \S+ )?expected ('|SSA|attribute|operation|non-function|integer|keyword|valid).*\n.*`,
	)
	snippetMark = regexp.MustCompile(`\\(.)`)
)

// filledIn keeps each default and first choice of a snippet, and writes a type where it names one.
func filledIn(snippet string) string {
	typ := "memref<4xf32>"
	if strings.Contains(snippet, "vector.") {
		typ = "vector<4xf32>" // mlir-opt-22 crashes on a shuffle of anything else
	}
	return snippetMark.ReplaceAllString(
		otherStop.ReplaceAllString(typeStop.ReplaceAllString(snippet, typ), "$1$2"),
		"$1",
	)
}

func TestEveryKnownOpIsExplained(t *testing.T) {
	var snippets []string
	for def := range dialect.Builtin().All() {
		s, end := analysis.New(def.Name+" "), len(def.Name)
		hover, _ := ide.Hover(t.Context(), s, 0, lower.Request{})
		if def.Summary == "" || !strings.Contains(hover.PlainText(), def.Summary) {
			t.Errorf("%s has no description: %s", def.Name, hover.PlainText())
		}
		if signature := ide.SignatureAt(s, end+1); signature == nil || !strings.HasPrefix(signature.Label, def.Name) {
			t.Errorf("%s has no signature", def.Name)
		}
		typed := "foreign.op {\n" + def.Name
		all := ide.Complete(analysis.New(typed+"\n}"), len(typed))
		i := slices.IndexFunc(all, func(c ide.Completion) bool { return c.Label == def.Name })
		if i < 0 {
			t.Errorf("%s is not offered", def.Name)
			continue
		}
		text := filledIn(all[i].Snippet)
		if nodes := analysis.New(text).Sections[0].Body().Node; nodes.Len() != 1 || nodes.At(0).Name != def.Name ||
			nodes.At(0).Fault != nil {
			t.Errorf("this snippet does not parse: %s\n%+v", text, analysis.New(text).Diagnostics())
		}
		snippets = append(snippets, "#map = affine_map<(d) -> (d)>\n#set = affine_set<(d)[s] : (d >= s)>\n"+text+"\n")
	}
	// The values are not defined and the types do not fit, so only a complaint about syntax counts.
	upstream := oracle.Try(t, strings.Join(snippets, "// -----\n"), "mlir-opt-22", "--split-input-file")
	if complaints := syntaxError.FindAllString(upstream.Stderr, -1); complaints != nil || upstream.Status < 0 {
		t.Errorf("mlir-opt-22 ends with %d:\n%s", upstream.Status, strings.Join(complaints, "\n"))
	}
}
