package flat

import (
	"iter"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// Job says what to lower.
type Job struct {
	Snapshot *analysis.Snapshot
	Section  *analysis.Section
	Func     string      // if set, only functions of this name
	Focus    source.Span // if set, only the ops that overlap it, at the cost of only those
	Out      *listing.Listing
	// Wants, if set, picks among the ops that stand directly in a module.
	Wants func(*ir.Op) bool
	// Elide says that the listing is only read, so that it may cut long constants short.
	Elide bool
}

// Modules returns the modules that are around the job's code, outermost first. Of several side by side, it takes
// the first.
func (job Job) Modules() (modules []*ir.Op) {
	if job.Func == "" {
		for outer := job.firstContainer(job.Section.Root); outer != nil; outer = job.firstContainer(outer) {
			modules = append(modules, outer)
		}
		return modules
	}
	for _, function := range dialect.FunctionsIn(job.Section.Root) {
		if function.SymbolName() == job.Func {
			modules = slices.Collect(function.Ancestors())
			break
		}
	}
	slices.Reverse(modules)
	return modules
}

// firstContainer returns the first module or wrapper in outer, or nil if a function stands beside them.
func (job Job) firstContainer(outer *ir.Op) (first *ir.Op) {
	for op := range job.opsIn(outer) {
		switch {
		case op.Has(ir.FunctionLike):
			return nil
		case first == nil && (op.Has(ir.SymbolTable) || dialect.IsWrapper(op)):
			first = op
		}
	}
	return first
}

// opsIn yields the ops in all regions of an op that the focus overlaps.
func (job Job) opsIn(outer *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for _, region := range outer.Regions {
			for _, block := range region.Blocks {
				for op := range job.inFocus(block) {
					if !yield(op) {
						return
					}
				}
			}
		}
	}
}

func (job Job) inFocus(block *ir.Block) iter.Seq[*ir.Op] {
	if job.Focus.Len() > 0 {
		return block.OpsIn(job.Focus)
	}
	return block.Ops()
}
