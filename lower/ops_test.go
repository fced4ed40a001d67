package lower_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
	"memref-lsp/lower/spirv"
)

var update = flag.Bool("update", false, "rewrite docs/ops.md")

func ruleTables() []*flat.Target {
	return []*flat.Target{llvm.Target(llvm.Options{}), spirv.Target(), amdgpu.Target(chip.GFX942, amdgpu.Options{})}
}

// refusalOf returns why a target does not lower an op, or "" if it does. known is false if it does not say.
func refusalOf(target *flat.Target, def *ir.Def) (refusal string, known bool) {
	rule, refusal := target.Rule(def.Name)
	if rule != nil || refusal != "" {
		return refusal, true
	}
	// The rule of the op around a terminator takes it.
	return "", def.Traits&ir.Terminator != 0 && len(def.Successors) == 0 && len(def.Parents) > 0
}

func TestEveryOpIsLoweredOrRefusedByName(t *testing.T) {
	for _, target := range ruleTables() {
		for def := range dialect.Builtin().All() {
			if _, known := refusalOf(target, def); !known {
				t.Errorf("%s has neither a rule nor a refusal on %s", def.Name, target.Title)
			}
		}
		for name := range target.Rules {
			if dialect.Builtin().Lookup(name) == nil {
				t.Errorf("%s has a rule for %s, which is no op", target.Title, name)
			}
		}
	}
}

const opsIntroduction = `# Supported ops

These ops are parsed and checked in full; any other is foreign, and a gap in every preview. A ✓ says that the target has a rule for
the op. A rule may still refuse some types or layouts, as the target's own page says. A number points to the
[reason](#reasons-for-gaps) why the op is always a gap there.

` + "`go test ./lower -update`" + ` writes this page from the op table.
`

func opsPage() string {
	var page strings.Builder
	var reasons []string
	targets, current := ruleTables(), ""
	page.WriteString(opsIntroduction)
	for def := range dialect.Builtin().All() {
		if name, _, _ := strings.Cut(def.Name, "."); name != current {
			current = name
			fmt.Fprintf(&page, "\n## %s\n\n| Op |", name)
			for _, target := range targets {
				fmt.Fprintf(&page, " %s |", target.Title)
			}
			fmt.Fprintf(&page, "\n|---|%s\n", strings.Repeat(":-:|", len(targets)))
		}
		fmt.Fprintf(&page, "| `%s` |", def.Name)
		for _, target := range targets {
			refusal, _ := refusalOf(target, def)
			if refusal == "" {
				page.WriteString(" ✓ |")
				continue
			} else if !slices.Contains(reasons, refusal) {
				reasons = append(reasons, refusal)
			}
			fmt.Fprintf(&page, " gap %d |", 1+slices.Index(reasons, refusal))
		}
		page.WriteString("\n")
	}
	page.WriteString("\n## Reasons for gaps\n\n")
	for i, reason := range reasons {
		fmt.Fprintf(&page, "%d. %s\n", i+1, reason)
	}
	return page.String()
}

func TestTheOpsPageIsCurrent(t *testing.T) {
	const path = "../docs/ops.md"
	if *update {
		if err := os.WriteFile(path, []byte(opsPage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(path)
	if diff := cmp.Diff(string(page), opsPage()); err != nil || diff != "" {
		t.Errorf("run go test ./lower -update: %v\n%s", err, diff)
	}
}
