package lanes

import (
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/values"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Kernel is a function, or the body of a launch, that the threads of a GPU run. It is not safe for concurrent use.
type Kernel struct {
	Op *ir.Op

	// isEntry says that the file has each thread of a block start here. Only then is anything proved.
	isEntry  bool
	launches []launch // at least one, and no two alike

	snapshot *analysis.Snapshot
	program  *trace.Program
	contents *survey
}

// Name returns "@name", or that of the function around a launch. It may be "".
func (k *Kernel) Name() string {
	for op := k.Op; op != nil; op = op.Parent() {
		if name := op.SymbolName(); name != "" {
			return lex.SymbolToken(name)
		}
	}
	return ""
}

// Code without these words is not looked into, so a file that is not for a GPU costs nothing.
var (
	gpuWords   = []source.Phrase{source.NewPhrase("gpu."), source.NewPhrase("rocdl.")}
	placeWords = []source.Phrase{source.NewPhrase("_id"), source.NewPhrase(".id."), source.NewPhrase("barrier")}
	launchWord = source.NewPhrase("launch")
	callWord   = source.NewPhrase("call")
)

// Kernels returns those of a file, in the order of the text.
func Kernels(snapshot *analysis.Snapshot) (kernels []*Kernel) {
	for _, section := range snapshot.Sections {
		kernels = append(kernels, candidatesIn(snapshot, section)...)
	}
	return slices.DeleteFunc(kernels, func(k *Kernel) bool { return !k.isForThreads() })
}

// KernelsIn returns the kernels that run some of the code in a span.
func KernelsIn(snapshot *analysis.Snapshot, span source.Span) (kernels []*Kernel) {
	overlaps := func(op *ir.Op) bool { return op.Span().Overlaps(span) }
	for _, section := range snapshot.Sections {
		if !section.Span().Overlaps(span) {
			continue
		}
		for _, k := range candidatesIn(snapshot, section) {
			if (overlaps(k.Op) || slices.ContainsFunc(k.callees(), overlaps)) && k.isForThreads() {
				kernels = append(kernels, k)
			}
		}
	}
	return kernels
}

// AsKernel returns a valid function with a body as a kernel, though nothing in it may say that it is one.
func AsKernel(snapshot *analysis.Snapshot, function *ir.Op) *Kernel {
	return newKernel(snapshot, function, nil, nil)
}

func newKernel(snapshot *analysis.Snapshot, op *ir.Op, sites []*ir.Op, host *values.Analysis) *Kernel {
	k := &Kernel{Op: op, snapshot: snapshot, launches: launchesOf(op, sites, host)}
	k.isEntry = len(sites) > 0 || dialect.IsKernel(op) || k.launches[0].hasBlock()
	return k
}

func (k *Kernel) isForThreads() bool {
	return k.isEntry || hasAny(k.snapshot, k.Op.Span(), placeWords) && k.survey().readsPlace
}

func (k *Kernel) callees() []*ir.Op {
	if !k.snapshot.Text.Contains(k.Op.Span(), callWord) || !k.isForThreads() {
		return nil
	}
	return k.survey().callees
}

// finder collects what may be kernels.
type finder struct {
	snapshot   *analysis.Snapshot
	bodies     []*ir.Op
	launchedBy map[*ir.Op][]*ir.Op
}

// candidatesIn returns the launches, and the functions that speak of a GPU and that none of the others calls.
func candidatesIn(snapshot *analysis.Snapshot, section *analysis.Section) (kernels []*Kernel) {
	if !hasAny(snapshot, section.Span(), gpuWords) {
		return nil
	}
	f := finder{snapshot: snapshot, launchedBy: map[*ir.Op][]*ir.Op{}}
	f.search(section.Root, gpuWords)

	host := values.New(snapshot.Invalid)
	called := map[*ir.Op]bool{}
	for _, body := range f.bodies {
		k := newKernel(snapshot, body, f.launchedBy[body], host)
		kernels = append(kernels, k)
		for _, callee := range k.callees() {
			called[callee] = true
		}
	}
	return slices.DeleteFunc(kernels, func(k *Kernel) bool { return called[k.Op] && !dialect.IsKernel(k.Op) })
}

func hasAny(snapshot *analysis.Snapshot, span source.Span, words []source.Phrase) bool {
	return slices.ContainsFunc(words, func(word source.Phrase) bool { return snapshot.Text.Contains(span, word) })
}

// search looks at the ops in another that have some of the words, and builds no others.
func (f *finder) search(outer *ir.Op, words []source.Phrase) {
	for _, region := range outer.Regions {
		for i := range region.Node.Len() {
			if !hasAny(f.snapshot, region.NodeSpan(i), words) {
				continue
			}
			if op := region.OpAt(i); op != nil {
				f.consider(op, words)
			}
		}
	}
}

func (f *finder) consider(op *ir.Op, words []source.Phrase) {
	isValid := op.Def != nil && !f.snapshot.Invalid(op)
	switch launch := op.Interfaces().Launch; {
	case launch != nil && isValid && op.Def.Call != nil:
		f.launchedBy[op.Callee()] = append(f.launchedBy[op.Callee()], op)
	case launch != nil && isValid:
		f.bodies = append(f.bodies, op)
		f.launchedBy[op] = []*ir.Op{op}
	case dialect.SeemsFunction(op):
		before := len(f.bodies)
		if f.snapshot.Text.Contains(op.Span(), launchWord) {
			f.search(op, []source.Phrase{launchWord})
		}
		hasBody := isValid && op.Has(ir.FunctionLike) && op.Regions[0].Entry() != nil
		if hasBody && len(f.bodies) == before {
			f.bodies = append(f.bodies, op)
		}
	default:
		f.search(op, words)
	}
}
