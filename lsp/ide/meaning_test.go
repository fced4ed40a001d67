package ide_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lsp/ide"
	"memref-lsp/lsp/ide/format"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// printed returns what mlir-opt-22 makes of each section; nothing for one that it rejects.
func printed(t *testing.T, text string) (sections []string, complaints string) {
	const marker = "// next section"
	result := oracle.Try(
		t,
		text,
		"mlir-opt-22",
		"--split-input-file",
		"--allow-unregistered-dialect",
		"--mlir-disable-threading",
		"--mlir-print-op-generic",
		"--mlir-print-local-scope",
		"--output-split-marker="+marker,
	)
	if result.Status < 0 {
		t.Skip("mlir-opt-22 crashes on this")
	}
	return strings.Split(result.Stdout, marker), result.Stderr
}

func TestEditsKeepTheMeaning(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	forEachFile(t, func(t *testing.T, text string) {
		want, _ := printed(t, text)
		random := rand.New(rand.NewPCG(1, uint64(len(text))))
		compare := func(what, edited string, restore *strings.Replacer) {
			got, complaints := printed(t, edited)
			for i := range want {
				diff := cmp.Diff(want[i], restore.Replace(got[min(i, len(got)-1)]))
				if diff != "" && strings.TrimSpace(want[i]) != "" {
					t.Errorf("%s changes section %d:\n%.1200s\n%.1200s", what, i+1, complaints, diff)
				}
			}
		}
		compare("formatting", checkedFormat(t, text), strings.NewReplacer())
		renamed, restore := renameMany(t, text, random)
		compare("renaming", renamed, restore)
	})
}

var blanks = regexp.MustCompile(`[ \t]+`)

func checkedFormat(t *testing.T, text string) string {
	s := analysis.New(text)
	formatted := s.Text.Apply(format.Edits(s, "\t"))
	if edits := format.Edits(analysis.New(formatted), "\t"); len(edits) > 0 {
		t.Errorf("formatting again changes line %d", source.NewText(formatted).LineOf(edits[0].Span.Start)+1)
	}
	if blanks.ReplaceAllString(formatted, "") != blanks.ReplaceAllString(text, "") {
		t.Error("formatting changes more than blanks")
	}
	return formatted
}

// renameMany renames a sample of each kind of name, from a use or from its definition. Half of the
// values and blocks try for a name that the file has, which must be refused where it would change the meaning.
func renameMany(t *testing.T, text string, random *rand.Rand) (renamed string, restoreSymbols *strings.Replacer) {
	s, pairs := analysis.New(text), []string(nil)
	for n := range 60 {
		kind := []lex.Kind{lex.Value, lex.Value, lex.Block, lex.Symbol, lex.Hash, lex.Bang}[n%6]
		var names []lex.Token
		l := lex.Lexer{Src: s.Text.String()}
		for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
			if token.Kind == kind {
				names = append(names, token)
			}
		}
		if len(names) == 0 {
			continue
		}
		at, fresh := random.IntN(len(names)), fmt.Sprintf("renamed%dx", n)
		token, name := names[at], fresh
		if (kind == lex.Value || kind == lex.Block) && random.IntN(2) == 0 {
			name = names[max(0, at-random.IntN(20))].Text
		}
		_, err := ide.Renamable(s, token.Start)
		isQuoted := kind == lex.Symbol && strings.Contains(token.Text, `"`)
		if err != nil || isQuoted || strings.Contains(token.Text, "renamed") {
			continue
		}
		edits, err := ide.Rename(s, token.Start, name)
		if err != nil && name == fresh ||
			err == nil && !slices.ContainsFunc(edits, func(e source.Edit) bool { return e.Span.Start == token.Start }) {
			t.Errorf("%s is not renamed: %v", token.Text, err)
		}
		// An alias shows in the output only where a dialect that is not loaded keeps its text.
		s = s.Apply(edits)
		if name == fresh {
			pairs = append(pairs, fresh, token.Text[1:])
		}
	}
	return s.Text.String(), strings.NewReplacer(pairs...)
}
