package lint

import (
	"math"
	"slices"

	"memref-lsp/analysis/ir"
)

// survey is what all the ops of a scope may do, whether they can run or not.
type survey struct {
	usages    map[ir.ValueID]usage // by buffer
	unkept    map[*ir.Value]bool   // the heap buffers that no op so far may free
	unused    map[*ir.Op]bool      // the ops that do nothing but give results, which no op so far has used
	usedEarly map[*ir.Op]bool      // the ops whose results are used before them in the text
	nested    []int                // where the names of the scopes in it are, from its start
}

// usage is what may happen to a buffer.
type usage struct {
	firstChange int  // where the first op is that may write it, or let something else do so
	kept        bool // it is freed, or handed to what may free it
	foreign     bool // an op that is not understood has it, and may act at any time
}

const never = math.MaxInt

func (s *survey) usageOf(buffer *ir.Value) usage {
	if u, ok := s.usages[buffer.ID()]; ok {
		return u
	}
	return usage{firstChange: never}
}

func newSurvey() survey {
	return survey{
		usages: map[ir.ValueID]usage{}, unkept: map[*ir.Value]bool{},
		unused: map[*ir.Op]bool{}, usedEarly: map[*ir.Op]bool{},
	}
}

func (p *pass) surveyRegion(region *ir.Region) {
	for op := range region.Ops() {
		if p.cancelled() {
			return
		}
		p.surveyTree(op)
	}
}

// surveyTree surveys an op and, unless it is a scope of its own, the ops in it.
func (p *pass) surveyTree(op *ir.Op) {
	p.surveyOp(op)
	if op.Has(ir.Isolated) {
		p.survey.nested = append(p.survey.nested, op.NameSpan().Start-p.scope.Span().Start)
		return
	}
	for _, region := range op.Regions {
		p.surveyRegion(region)
	}
}

func (p *pass) surveyOp(op *ir.Op) {
	s, understood := &p.survey, p.Understood(op)
	if attribute := op.Interfaces().GetsGlobal; attribute != "" {
		if ref, ok := op.Attr(attribute).(*ir.SymbolRef); ok {
			p.dependOn(ref)
		}
	}
	if understood && allocatesOn(op, ir.Heap) && !s.usageOf(op.Result()).kept {
		s.unkept[op.Result()] = true
	}
	if understood && onlyGivesResults(op) && !s.usedEarly[op] {
		s.unused[op] = true
	}
	var handlings []handling
	for i := range op.Uses {
		v := op.Uses[i].Value()
		if v == nil {
			continue
		}
		s.markUsed(v.Op, op)
		if !ir.IsMemRef(v.Type) {
			continue
		}
		if handlings == nil {
			handlings = p.handlingsOf(op)
		}
		s.add(p.Tracer.Of(v).Buffer, op, handlings[i], understood)
	}
}

func (s *survey) markUsed(op, user *ir.Op) {
	if op != nil && op.Span().Start > user.Span().Start {
		s.usedEarly[op] = true
	}
	delete(s.unused, op)
}

func (s *survey) add(buffer *ir.Value, op *ir.Op, h handling, understood bool) {
	if h == (handling{}) {
		return
	}
	u := s.usageOf(buffer)
	if h.mayChange {
		u.firstChange = min(u.firstChange, op.Span().Start)
	}
	u.kept = u.kept || h.mayKeep
	u.foreign = u.foreign || !understood
	s.usages[buffer.ID()] = u
	if u.kept {
		delete(s.unkept, buffer)
	}
}

// handlingsOf says what an op may do with the buffer of each operand. Unless it says otherwise, that is anything.
func (p *pass) handlingsOf(op *ir.Op) []handling {
	handlings := slices.Repeat([]handling{{mayChange: true, mayKeep: true}}, len(op.Uses))
	if !p.Understood(op) {
		return handlings
	}
	stated := map[*ir.Use]handling{}
	for i := range op.Def.Effects {
		effect := &op.Def.Effects[i]
		if effect.Kind == ir.Allocate {
			continue
		}
		for _, use := range op.Affected(effect) {
			h := stated[use]
			h.mayChange = h.mayChange || effect.Kind == ir.Write || effect.Kind == ir.Capture
			h.mayKeep = h.mayKeep || effect.Kind == ir.Free || effect.Kind == ir.Capture
			stated[use] = h
		}
	}
	for i := range op.Results {
		result := &op.Results[i]
		if from := result.Viewed(); from != nil && p.At(from).Buffer == p.Tracer.Of(result).Buffer {
			stated[from] = handling{} // what is done with the view counts
		}
	}
	if c := p.callOf(op); c != nil {
		for i, h := range c.arguments {
			stated[&c.operands[i]] = h
		}
	}
	for i := range op.Uses {
		if h, ok := stated[&op.Uses[i]]; ok {
			handlings[i] = h
		}
	}
	return handlings
}
