package dialect

import (
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
)

// What a file says of the chip that runs a kernel.

// TargetChips returns the chips that the #rocdl.target attributes of a module name.
func TargetChips(module *ir.Op) (names []string) {
	targets, ok := module.Attr("targets").(*ir.ArrayAttr)
	if !ok {
		return nil
	}
	for _, target := range targets.Items {
		// Features may follow the name, as in gfx90a:xnack-.
		name, _, _ := strings.Cut(ROCDLTarget.Get(target, "chip").Text(), ":")
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

var (
	quotedChip        = lazyregexp.New(`"(gfx[0-9a-f]+)[":]`)
	subgroupSizeEntry = lazyregexp.New(`\bsubgroup_size ?= ?(\d+)\b|\+wavefrontsize(64)\b`)
)

// ChipsAround returns the chips that an op, or else the nearest one around it, names in a target of any dialect.
func ChipsAround(op *ir.Op) []string {
	for ; op != nil; op = op.Parent() {
		if names := TargetChips(op); names != nil {
			return names
		}
		if found := searchTerms(op, quotedChip); found != nil {
			return found[1:]
		}
	}
	return nil
}

// WaveAround returns the lanes per wave that an op, or else the nearest one around it, asks for, or 0.
func WaveAround(op *ir.Op) int {
	for ; op != nil; op = op.Parent() {
		if found := searchTerms(op, subgroupSizeEntry); found != nil {
			lanes, _ := strconv.Atoi(found[1] + found[2])
			return lanes
		}
	}
	return 0
}

// searchTerms returns the first match in those attributes of an op that are of a dialect, or are lists.
func searchTerms(op *ir.Op, pattern *lazyregexp.Regexp) []string {
	for _, attr := range op.Attrs {
		terms := []ir.Attr{attr.Value}
		if list, isList := attr.Value.(*ir.ArrayAttr); isList {
			terms = list.Items
		}
		for _, term := range terms {
			written, _ := term.(ir.DialectAttr)
			if found := pattern.FindStringSubmatch(written.Body); found != nil {
				return found
			}
		}
	}
	return nil
}
