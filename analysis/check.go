package analysis

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/parallel"
)

// checkOp appends what is wrong with op itself, leaving out the ops in it. The op may be nil.
func checkOp(findings []finding, op *ir.Op) []finding {
	if op == nil {
		return findings
	}
	var c ir.Checker
	if op.Fault != nil {
		c.Report(op.Fault)
	}
	op.Section().Defs.CheckName(&c, op)
	if !c.Failed() {
		checkUses(&c, op)
		checkDefinitions(&c, op)
	}
	if op.Def != nil && op.Block != nil && !c.Failed() {
		checkPlacement(&c, op)
		if op.Def.Verify != nil && !c.Failed() {
			op.Def.Verify(&c, op)
		}
	}
	checkRegions(&c, op)
	if len(c.Found) > 0 {
		findings = append(findings, finding{op, c.Found})
	}
	return findings
}

// checkTree checks op and all ops in it.
func checkTree(op *ir.Op) []finding { return appendTree(nil, op) }

// batch is how many ops of a long region one goroutine takes at a time.
const batch = 64

func appendTree(findings []finding, op *ir.Op) []finding {
	if op == nil {
		return findings
	}
	findings = checkOp(findings, op)
	for _, region := range op.Regions {
		count := region.Node.Len()
		if count > 4*batch {
			findings = append(findings, checkInParallel(region, count)...)
			continue
		}
		for i := range count {
			findings = appendTree(findings, region.OpAt(i))
		}
	}
	return findings
}

func checkInParallel(region *ir.Region, count int) []finding {
	found := make([][]finding, (count+batch-1)/batch)
	parallel.Each(len(found), func(n int) {
		for i := range batch {
			found[n] = appendTree(found[n], region.OpAt(n*batch+i))
		}
	})
	return slices.Concat(found...)
}
