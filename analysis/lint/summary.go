package lint

import (
	"reflect"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser/source"
)

// summary is what a caller can rely on. It holds no places, so that an edit which only moves things leaves it equal.
type summary struct {
	mayStop   bool // it may end the program, as by an assert or an unknown call
	arguments []handling
	views     []int // for each result, the argument that it is always a view of, or -1
	facts     []fact
}

// handling says what a function may do with the buffer of an argument.
type handling struct{ mayChange, mayKeep bool }

// fact is something that a function is certain to do, if none of its conditions is negative.
type fact struct {
	kind       factKind
	argument   int // whose buffer it concerns, unless it is an overrun
	conditions []linear.Template

	// Of an overrun:
	code   source.Code
	excess linear.Template // how far it goes, if this is positive
	where  string          // as in "past the end of dimension 0 of %b in @f"
}

type factKind uint8

const (
	freesArgument   factKind = iota
	resizesArgument          // it frees the buffer if that must grow
	writesArgument
	readsArgumentFirst // before anything in the function can have written it
	overruns
)

// sitedFact is a fact, and where the function does it.
type sitedFact struct {
	fact
	site source.Span
}

// Limits that keep a summary small, and a call cheap.
const (
	maxOverruns   = 64
	maxConditions = 16
)

// condition is a list of numbers, none of which is negative wherever the list holds. The empty one is nil.
type condition struct {
	form
	outer *condition
}

// parametersOf lists the numbers that a function is given: its integers, and the sizes of its ranked memrefs.
func parametersOf(types []ir.Type, integer func(i int) form, memref func(i int) *memory) (forms []form) {
	for i, t := range types {
		if ir.Is[*ir.MemRef](t) {
			forms = append(forms, memref(i).View.Sizes...)
		} else if t == ir.Index || ir.Is[ir.Int](t) {
			forms = append(forms, integer(i))
		}
	}
	return forms
}

// arguments returns those of the scope, if it is a valid function with a body.
func (p *pass) arguments() (args []ir.Value, ok bool) {
	if !p.scope.Has(ir.FunctionLike) || !p.Understood(p.scope) || p.scope.Regions[0].Entry() == nil {
		return nil, false
	}
	args = p.scope.Regions[0].Entry().Args
	count := len(dialect.Signature(p.scope).Inputs)
	return args[:min(count, len(args))], len(args) >= count
}

func (p *pass) learnParameters() {
	args, _ := p.arguments()
	p.parameters = linear.NewParameters(parametersOf(ir.ValueTypes(args),
		func(i int) form { return p.Integer(&args[i]) },
		func(i int) *memory { return p.Tracer.Of(&args[i]) }))
}

// argumentOf returns which argument's buffer a memref is certainly in.
func (p *pass) argumentOf(m *memory) (position int, ok bool) {
	if m.Kind != origin.Argument || m.Buffer != m.Maker || m.Buffer.Owner() != p.scope {
		return 0, false
	}
	return m.Buffer.Index(), true
}

// isCertain reports whether the current op runs in each call for which the conditions of its place hold.
func (p *pass) isCertain() bool { return p.certain && !p.mayStop }

// conditionsHere returns, in terms of the parameters, when the current op is certain to run and more is not negative.
func (p *pass) conditionsHere(more []form) (conditions []linear.Template, ok bool) {
	if !p.isCertain() {
		return nil, false
	}
	all := slices.Clone(more)
	for c := p.conditions; c != nil; c = c.outer {
		all = append(all, c.form)
	}
	for _, f := range all {
		if f.AtLeast(0) {
			continue
		}
		least, ok := p.parameters.AttainedMax(f, 0)
		if !ok || least.IsConstant() || len(conditions) == maxConditions {
			return nil, false
		}
		conditions = append(conditions, least)
	}
	return conditions, true
}

// noteWrite records that the current op writes a buffer, provided that none of some numbers is negative.
func (p *pass) noteWrite(use *ir.Use, provided []form) {
	argument, ok := p.argumentOf(p.At(use))
	if !ok || p.writtenArguments[argument] {
		return
	}
	if conditions, ok := p.conditionsHere(provided); ok {
		p.writtenArguments[argument] = true
		writes := fact{kind: writesArgument, argument: argument, conditions: conditions}
		p.facts = append(p.facts, sitedFact{writes, use.Span()})
	}
}

// noteOverrun records that the current op goes wrong for the arguments that make excess positive.
func (p *pass) noteOverrun(excess form, provided []form, site source.Span, where func() string) {
	if !p.isCertain() || len(p.overruns) == maxOverruns || excess.AtMost(0) {
		return
	}
	worst, ok := p.parameters.AttainedMax(excess, p.unguarded)
	if !ok {
		return
	}
	conditions, ok := p.conditionsHere(provided)
	neverPositive := worst.IsConstant() && p.Instantiate(worst, nil).AtMost(0)
	isKnown := func(f sitedFact) bool {
		return reflect.DeepEqual(f.excess, worst) && reflect.DeepEqual(f.conditions, conditions)
	}
	if ok && !neverPositive && !slices.ContainsFunc(p.overruns, isKnown) {
		overrun := fact{kind: overruns, conditions: conditions, code: p.check.Code, excess: worst, where: where()}
		p.overruns = append(p.overruns, sitedFact{overrun, site})
	}
}

// summarize returns the summary of a function that has been checked, and the site of each fact from its start.
func (p *pass) summarize() (s *summary, sites []source.Span) {
	args, ok := p.arguments()
	if !ok {
		return nil, nil
	}
	s = &summary{mayStop: p.mayStop, views: p.returnedViews()}
	facts := slices.Concat(p.facts, p.overruns)
	for i := range args {
		u := p.survey.usageOf(&args[i])
		s.arguments = append(s.arguments, handling{mayChange: u.firstChange != never, mayKeep: u.kept})
		freed := p.frees.find(p.freedAtEnd, args[i].ID())
		switch {
		case freed == nil || freed.later:
		case freed.resizes:
			facts = append(facts, sitedFact{fact{kind: resizesArgument, argument: i}, freed.at})
		default:
			facts = append(facts, sitedFact{fact{kind: freesArgument, argument: i}, freed.at})
		}
	}
	for _, f := range facts {
		s.facts = append(s.facts, f.fact)
		sites = append(sites, f.site.Shift(-p.scope.Span().Start))
	}
	return s, sites
}

// returnedViews returns [summary.views], or nil if a way out of the function is not understood.
func (p *pass) returnedViews() (views []int) {
	for _, block := range p.scope.Regions[0].Blocks {
		last := block.Terminator()
		if !p.Understood(last) {
			return nil
		}
		if !last.Has(ir.ReturnLike) {
			continue
		}
		isFirst := views == nil
		for i := range last.Uses {
			viewed := p.viewedArgument(&last.Uses[i])
			if isFirst {
				views = append(views, viewed)
			} else if views[i] != viewed {
				views[i] = -1
			}
		}
	}
	return views
}

func (p *pass) viewedArgument(use *ir.Use) int {
	if ir.IsMemRef(use.Type) {
		if argument, ok := p.argumentOf(p.At(use)); ok {
			return argument
		}
	}
	return -1
}
