package lanes

import (
	"fmt"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// cache keeps the outcome of each kernel for the next version of a file. It holds no op.
type cache struct {
	snapshot            *analysis.Snapshot
	errors              []int // where they start, in order
	before, now         outcomes
	costliest, uncached int64 // the steps of one kernel that is kept, and of all that are not
}

// outcomes has places that count from the start of the function in each key.
type outcomes map[inputs]outcome

// inputs is all that the outcome of a kernel without calls depends on.
type inputs struct {
	function *parser.Node // the kernel, or the function around it
	offset   int          // of the kernel in that
	aliases  uint64
	options  Options
	setting  string // its launches, chips and errors
}

type (
	outcomesKey struct{}
	costKey     struct{}
)

// IsCostly reports whether an edit may make [Check] take more than a few milliseconds, going by its last run.
func IsCostly(snapshot *analysis.Snapshot) bool {
	const stepsOfAKeystroke = 1_000_000
	kept, _ := snapshot.Memo.Load(costKey{})
	steps, _ := kept.(int64)
	return steps > stepsOfAKeystroke
}

func newCache(snapshot *analysis.Snapshot) *cache {
	kept, _ := snapshot.Memo.Load(outcomesKey{})
	before, _ := kept.(outcomes)
	return &cache{snapshot: snapshot, before: before}
}

// save replaces the earlier outcomes, so that none outlives its kernel.
func (c *cache) save() {
	c.snapshot.Memo.Store(outcomesKey{}, c.now)
	c.snapshot.Memo.Store(costKey{}, c.costliest+c.uncached)
}

func (c *cache) outcomeOf(k *Kernel, options Options, check func() outcome) outcome {
	function := k.Op
	for function != nil && !function.Has(ir.Isolated) {
		function = function.Parent()
	}
	if !function.Has(ir.FunctionLike) || len(k.callees()) > 0 {
		o := check()
		c.uncached += o.steps
		return o
	}
	if c.now == nil {
		c.now, c.errors = outcomes{}, errorsOf(c.snapshot)
	}
	start := function.Span().Start
	key := inputs{
		function: function.Node, offset: k.Op.Span().Start - start, options: options,
		aliases: c.snapshot.SectionAt(start).AliasVersion, setting: c.settingOf(k, function.Span()),
	}
	o, isKept := c.before[key]
	if !isKept {
		o = check().shift(-start)
	}
	c.now[key] = o
	c.costliest = max(c.costliest, o.steps)
	return o.shift(start)
}

func (c *cache) settingOf(k *Kernel, function source.Span) string {
	text := fmt.Append(nil, dialect.ChipsAround(k.Op), dialect.WaveAround(k.Op), k.possibleWaves())
	for _, l := range k.launches {
		text = fmt.Append(text, l.block, l.grid, l.arguments, l.blockOrigin)
	}
	first, _ := slices.BinarySearch(c.errors, function.Start)
	end, _ := slices.BinarySearch(c.errors, function.End)
	for _, start := range c.errors[first:end] {
		text = fmt.Append(text, " ", start-function.Start)
	}
	return string(text)
}

func errorsOf(snapshot *analysis.Snapshot) (starts []int) {
	for _, d := range snapshot.Diagnostics() {
		if analysis.IsError(d) {
			starts = append(starts, d.Span.Start)
		}
	}
	slices.Sort(starts)
	return starts
}

func (o outcome) shift(delta int) outcome {
	moved := make([]*source.Diagnostic, len(o.found))
	for i, d := range o.found {
		moved[i] = d.Shift(delta)
	}
	o.found = moved
	return o
}
