package describe

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/layout"
)

// schematic draws the last two dimensions of a view with dynamic sizes, as runs of neighbouring elements.
// It returns nil for a view that fills its memory, or that has no such runs.
func schematic(p place) []string {
	view := p.view
	rank := len(view.Sizes)
	if rank == 0 || p.width > 1 {
		return nil
	}
	inner, outer := rank-1, rank-2
	if outer >= 0 && !view.Strides[inner].is(1) {
		inner, outer = outer, inner
	}
	isStatic := !slices.ContainsFunc(view.Sizes, isDynamic) && !slices.ContainsFunc(view.Strides, isDynamic)
	if isStatic || !view.Strides[inner].is(1) {
		return nil
	}
	isShifted := !view.Offset.is(0)
	isPadded := outer >= 0 && !math.Equal(view.Strides[outer], view.Sizes[inner])
	if !isShifted && !isPadded && !isPartOf(view, p) {
		return nil
	}
	run := elided(view.Sizes[inner], "#", "…")
	if outer < 0 {
		caption := fmt.Sprintf("Not to scale: %s %ss from %s on.", view.Sizes[inner], p.unit, view.Offset)
		return []string{caption, schematicRow(run, isShifted, true)}
	}
	caption := fmt.Sprintf("Not to scale: %s runs of %s %ss, starting %s apart.",
		view.Sizes[outer], view.Sizes[inner], p.unit, view.Strides[outer])
	row := func(cells []string) string { return schematicRow(cells, isShifted && isPadded, isPadded) }
	outside := row(slices.Repeat([]string{"."}, len(run)))
	lines := []string{caption}
	if isShifted {
		lines = append(lines, outside)
	}
	lines = append(lines, elided(view.Sizes[outer], row(run), row(slices.Repeat([]string{":"}, len(run))))...)
	if p.buffer != nil {
		lines = append(lines, outside)
	}
	return lines
}

func isDynamic(f formula) bool {
	_, static := f.static()
	return !static
}

// isPartOf reports whether a view may have fewer elements than its buffer.
func isPartOf(view layout.View[formula], p place) bool {
	return p.buffer != nil && !math.Equal(layout.Product(math, view.Sizes), layout.Product(math, p.buffer.View.Sizes))
}

// elided repeats an item, with an ellipsis in place of the middle unless the count is small and known.
func elided(count formula, item, ellipsis string) []string {
	const most = 4
	if n, static := count.static(); static && 0 < n && n <= most {
		return slices.Repeat([]string{item}, int(n))
	}
	return []string{item, item, ellipsis, item}
}

func schematicRow(cells []string, hasLeftMargin, hasRightMargin bool) string {
	row := strings.Join(cells, " ")
	if hasLeftMargin {
		row = ". . " + row
	}
	if hasRightMargin {
		row += " . ."
	}
	return "  " + row
}
