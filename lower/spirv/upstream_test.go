package spirv

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/upstream"
)

// fromAttribute matches what an attribute of the source can become in assembly.
var fromAttribute = regexp.MustCompile(`(?m)\b(Aligned\|Nontemporal \d+|Aligned \d+|Nontemporal|` +
	`No(Un)?[sS]ignedWrap|Restrict|RelaxedPrecision|` +
	`FPRoundingMode \w+|DontInline|SubgroupSize \d+|SignedZeroInfNanPreserve \d+|LinkageAttributes .*)( |$)`)

func TestWhatUpstreamMakesOfAnAttributeIsCarriedOrNoted(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	for _, c := range markedCases(t) {
		if c.name != "attributes.mlir" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			snapshot, theirs := analysis.New(c.text), &listing.Listing{}
			job := flat.Job{Snapshot: snapshot, Section: snapshot.Sections[0], Out: theirs}
			err := upstream.Lower(t.Context(), job, upstream.Options{Target: "spirv", Form: "asm",
				Tools: toolchain.Toolchain{}})
			effects := fromAttribute.FindAllStringSubmatch(theirs.Text(), -1)
			if err != nil || theirs.HasGaps() || effects == nil {
				t.Fatalf("upstream shows no attribute: %v %v\n%s", err, theirs.Notes, theirs.Text())
			}
			ours := lowerWhole(t, c.text, plain, FormAssembly)
			notes := marks(c.text, "note") // which TestMarkedCases holds against the listing
			for _, effect := range effects {
				names := func(note string) bool {
					return strings.Contains(strings.ReplaceAll(note, "_", ""), strings.ToLower(effect[1]))
				}
				if !strings.Contains(ours.Text(), effect[1]) && !slices.ContainsFunc(notes, names) {
					t.Errorf("%s is lost in\n%s", effect[1], ours.Text())
				}
			}
		})
	}
}
