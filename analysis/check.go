package analysis

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/parallel"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// finding is what the check of one op or alias found.
type finding struct {
	place       int // see [Section.placeOf]
	diagnostics []*source.Diagnostic
}

// rootPlace is the place of the op that stands for a whole section.
const rootPlace = -1

// placeOf identifies an op by where it starts in its section. A pointer would keep its typed neighbours alive.
func (s *Section) placeOf(op *ir.Op) int {
	if op.Block == nil {
		return rootPlace
	}
	return op.Span().Start - s.Banner.End
}

// checker collects findings in one section.
type checker struct {
	text     *source.Text
	section  *Section
	findings []finding
	checked  int // how many ops and aliases it has looked at

	scratch ir.Checker
}

// op checks an op itself, leaving out the ops in it.
func (k *checker) op(op *ir.Op) {
	k.checked++
	c := &k.scratch
	*c = ir.Checker{}
	if op.Fault != nil {
		c.Report(op.Fault)
	}
	k.section.Defs.CheckName(c, op)
	if !c.Failed() {
		checkUses(c, op)
		checkDefinitions(c, op)
	}
	if op.Def != nil && op.Block != nil && !c.Failed() {
		checkPlacement(c, op)
		if op.Def.Verify != nil && !c.Failed() {
			op.Def.Verify(c, op)
		}
	}
	checkRegions(c, op)
	c.Found = k.excuseByRelease(op, c.Found)
	if len(c.Found) == 0 {
		return
	}
	for i, d := range c.Found {
		c.Found[i] = anchored(k.text, op, d)
	}
	k.findings = append(k.findings, finding{k.section.placeOf(op), c.Found})
}

// alias checks the alias that is the i-th node of the section.
func (k *checker) alias(i int) {
	k.checked++
	if fault := k.section.Terms.Fault(i); fault != nil {
		start := k.section.Body().NodeSpan(i).Start
		k.findings = append(k.findings, finding{start - k.section.Banner.End, []*source.Diagnostic{fault.Shift(start)}})
	}
}

// tree checks an op and all that is in it.
func (k *checker) tree(op *ir.Op) {
	k.op(op)
	for _, region := range op.Regions {
		switch chunks := region.Node.Chunks(); {
		case chunks > 1:
			k.inParallel(region)
		case chunks == 1:
			k.chunk(region, 0)
		}
	}
}

func (k *checker) chunk(region *ir.Region, n int) {
	chunk, first := region.Node.Chunk(n)
	for i := range chunk.Len() {
		switch form := chunk.At(i).Form; {
		case form.IsOp():
			k.tree(region.OpAt(first + i))
		case form == parser.Alias:
			k.alias(first + i)
		}
	}
	if isWide(region.Node) {
		summaryOf(chunk) // while its nodes are in the processor's cache, and so that no edit has to wait for it
	}
}

func (k *checker) inParallel(region *ir.Region) {
	parts := make([]checker, region.Node.Chunks())
	parallel.Each(len(parts), func(n int) {
		part := checker{text: k.text, section: k.section}
		part.chunk(region, n)
		parts[n] = part
	})
	for _, part := range parts {
		k.findings = append(k.findings, part.findings...)
		k.checked += part.checked
	}
}

// finish gives the section its findings.
func (k *checker) finish() *Section {
	slices.SortFunc(k.findings, func(a, b finding) int { return cmp.Compare(a.place, b.place) })
	k.section.findings = slices.CompactFunc(k.findings, func(a, b finding) bool { return a.place == b.place })
	k.section.checked = k.checked
	return k.section
}
