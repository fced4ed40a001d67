package analysis

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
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
	dialect.CheckName(&c, op)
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
	var (
		taken    atomic.Int64
		panicked atomic.Pointer[any]
		workers  sync.WaitGroup
	)
	found := make([][]finding, runtime.GOMAXPROCS(0))
	for w := range found {
		workers.Go(func() {
			defer func() {
				if p := recover(); p != nil {
					panicked.Store(&p)
				}
			}()
			for from := 0; from < count; {
				from = int(taken.Add(batch)) - batch
				for i := range batch {
					found[w] = appendTree(found[w], region.OpAt(from+i))
				}
			}
		})
	}
	workers.Wait()
	if p := panicked.Load(); p != nil {
		panic(*p) // on the goroutine of the request that it should cost
	}
	return slices.Concat(found...)
}
