package lanes

import (
	"fmt"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
)

// races finds two accesses to one element by different waves of a block, with no barrier between, that are
// not both reads or both atomic. It remembers only accesses that are certain to happen if the later one does.
type races struct {
	prover    *prover
	histories map[*trace.Buffer]*history
	visits    []visit
	pairs     map[[2]*ir.Op]bool // earlier and later

	blocks    int // that have ended
	isStopped bool
}

// visit is an access that a history remembers.
type visit struct {
	site   *trace.Site
	branch *trace.Branch
}

// mark is a thread on a visit. Visits count from 1.
type mark struct{ visit, thread int32 }

// marks are the latest of one kind on an element, and the latest before it by another wave.
type marks [2]mark

const (
	elementsPerPage = 16
	// pageCost is about how many steps take as long as making a page does.
	pageCost = 128
	// watchedBlocks is how many are searched: the first of the grid, and then the last.
	watchedBlocks = 2
)

type page [elementsPerPage][trace.Atomic + 1]marks

// history is what has happened to a buffer.
type history struct {
	isWorkgroup  bool
	pages        map[int64]*page
	ordered      int32 // the visits up to this one are before a barrier
	isPassedOver bool  // by a later barrier, which covers only workgroup memory

	// Most buffers are only read between two barriers, so reads wait here until something is written.
	reads     []*trace.Access
	isWritten bool
}

func newRaces(p *prover) races {
	// A function that only a foreign attribute calls a kernel may not have been shared among its threads yet.
	k := p.kernel
	isDistributed := k.survey().readsThread || dialect.IsKernel(k.Op)
	r := races{prover: p, histories: map[*trace.Buffer]*history{}, pairs: map[[2]*ir.Op]bool{}}
	if !isDistributed {
		r.blocks = watchedBlocks
	}
	return r
}

// stop ends the search in the present block.
func (r *races) stop() { r.isStopped = true }

func (r *races) endBlock() {
	r.fence(ir.AllMemory)
	r.blocks++
	r.isStopped = false
}

// fence orders the accesses so far before all later ones. A program that asks for no fence is trusted to wait itself.
func (r *races) fence(fenced ir.Fenced) {
	for _, h := range r.histories {
		h.isPassedOver = !h.isWorkgroup && fenced == ir.WorkgroupMemory
		if !h.isPassedOver {
			h.ordered, h.reads, h.isWritten = int32(len(r.visits)), nil, false
		}
	}
}

func (r *races) access(a *trace.Access) {
	if r.isStopped || r.blocks >= watchedBlocks || a.Threads() <= a.Wave() {
		return
	}
	if a.Kind == trace.Atomic && a.Branch != nil {
		r.fence(ir.AllMemory) // it may be a lock that the threads wait for
	}
	if !a.IsCertain() || a.IsChecked || a.IsPacked || len(a.Runs) == 0 {
		return
	}
	buffer := a.Buffer(a.Runs[0].Address.KnownPart(a.Runs[0].Active.Min()))
	if buffer == nil || !buffer.IsShared {
		return
	}
	h := r.histories[buffer]
	if h == nil {
		h = &history{isWorkgroup: a.Space == trace.Workgroup, pages: map[int64]*page{}}
		r.histories[buffer] = h
	}
	if a.Kind == trace.Read && !h.isWritten {
		h.reads = append(h.reads, a)
		return
	}
	for _, read := range h.reads {
		r.record(read, buffer, h)
	}
	h.reads, h.isWritten = nil, true
	r.record(a, buffer, h)
}

// record checks an access against a history, and adds it.
func (r *races) record(a *trace.Access, buffer *trace.Buffer, h *history) {
	r.visits = append(r.visits, visit{a.Site, a.Branch})
	var current *page
	var number int64
	for i := range a.Runs {
		run := &a.Runs[i]
		if !run.IsExact {
			continue
		}
		a.Spend(2 * run.Active.Len() * int(1+run.Bytes/buffer.Grain))
		for thread := range run.Active.All() {
			address, isKnown := run.Address.At(thread)
			if !isKnown || address < buffer.Start || a.Buffer(address) != buffer {
				continue
			}
			now := mark{int32(len(r.visits)), int32(thread)}
			start := address - buffer.Start
			for element := start / buffer.Grain; element*buffer.Grain < start+run.Bytes; element++ {
				if current == nil || number != element/elementsPerPage {
					number = element / elementsPerPage
					current = h.page(number, a)
				}
				r.touch(a, h, &current[element%elementsPerPage], now, place{buffer, element})
			}
		}
	}
}

func (h *history) page(number int64, a *trace.Access) *page {
	p := h.pages[number]
	if p == nil {
		a.Spend(pageCost)
		p = new(page)
		h.pages[number] = p
	}
	return p
}

// place is an element of a buffer.
type place struct {
	buffer  *trace.Buffer
	element int64
}

func (r *races) touch(a *trace.Access, h *history, kept *[trace.Atomic + 1]marks, now mark, at place) {
	wave := int32(a.Wave())
	isUnordered := func(earlier mark) bool {
		return earlier.visit > h.ordered && earlier.thread^now.thread >= wave &&
			!r.visits[earlier.visit-1].branch.HasEnded()
	}
	for kind := range kept {
		if trace.Kind(kind) == a.Kind && a.Kind != trace.Write {
			continue
		}
		for _, earlier := range kept[kind] {
			if isUnordered(earlier) {
				r.report(a, h, now, earlier, at)
			}
		}
	}
	own := &kept[a.Kind]
	if isUnordered(own[0]) {
		own[1] = own[0]
	}
	own[0] = now
}

var verbs = [...]string{trace.Read: "reads", trace.Write: "writes", trace.Atomic: "updates"}

func (r *races) report(a *trace.Access, h *history, now, earlier mark, at place) {
	other := r.visits[earlier.visit-1].site
	// In a loop, two ops race in both orders, and one warning tells of both.
	if r.prover.has(a.Op.NameSpan(), CodeDataRace) || r.pairs[[2]*ir.Op{a.Op, other.Op}] {
		return
	}
	r.pairs[[2]*ir.Op{other.Op, a.Op}] = true
	d := warningf(a.Op.NameSpan(), CodeDataRace, "%s %s %s%s, which %s of another wave %s, with no barrier between",
		a.Thread(int(now.thread)), verbs[a.Kind], at, a.When(int(now.thread)),
		a.Thread(int(earlier.thread)), verbs[other.Kind])
	if h.isPassedOver {
		d.Message += " that covers global memory"
	}
	if other.Op != a.Op {
		d.Note(other.Op.NameSpan(), "the earlier access is here")
	}
	r.prover.report(r.prover.noteBlock(d))
}

// String names the element, as in "%tile[3, 17]".
func (p place) String() string {
	name := nameOf(p.buffer.Value)
	t, isRanked := p.buffer.Value.Type.(*ir.MemRef)
	if !isRanked || t.Layout != nil {
		return "an element of " + name
	}
	indices, rest := make([]int64, t.Rank()), p.element
	for dim := t.Rank() - 1; dim > 0; dim-- {
		size, _ := t.Shape[dim].Static()
		if size <= 0 {
			return "an element of " + name
		}
		indices[dim], rest = rest%size, rest/size
	}
	if len(indices) > 0 {
		indices[0] = rest
	}
	return fmt.Sprintf("%s[%s]", name, ir.Join(indices))
}
