package tablegen

import "slices"

// frame is one class as a part of one record, with its template arguments.
type frame struct {
	record    *Record
	class     *class
	arguments []*thunk // by parameter; nil until a default is needed
	parents   []*frame // each nil until it is needed
	variables map[int]*thunk
}

// thunk is a value that is evaluated on first use.
type thunk struct {
	syntax *value // nil once it is evaluated
	scope  *scope
	typ    *typeName // nil if none is declared
	value  Value
}

func (e *evaluator) force(t *thunk) Value {
	if t.syntax != nil {
		t.value = e.eval(t.syntax, t.scope)
		if t.typ != nil {
			t.value = e.convert(t.value, t.typ)
		}
		t.syntax, t.scope = nil, nil
	}
	return t.value
}

// bind pairs arguments with parameters. Those that are left out stay nil.
func (e *evaluator) bind(callee string, parameters []*parameter, arguments []*argument, s *scope) []*thunk {
	e.allocate(len(parameters)+1, recordSize)
	bound := make([]*thunk, len(parameters))
	for i, given := range arguments {
		syntax := given.Value
		if given.Named != nil {
			i = slices.IndexFunc(parameters, func(p *parameter) bool { return p.Name == given.Value.Name })
			syntax = given.Named
		}
		if i < 0 || i >= len(parameters) {
			e.failf("%s is given an argument that it does not take", callee)
		}
		bound[i] = &thunk{syntax: syntax, scope: s, typ: parameters[i].Type}
	}
	for i, p := range parameters {
		if bound[i] == nil && p.Default == nil {
			e.failf("%s needs the argument %s", callee, p.Name)
		}
	}
	return bound
}

func (e *evaluator) newFrame(record *Record, c *class, arguments []*argument, s *scope) *frame {
	return &frame{record: record, class: c, arguments: e.bind(c.name, e.parsed(c).parameters, arguments, s)}
}

// within returns the scope after the first few of the frame's parents and items.
func (f *frame) within(parents, items int) *scope {
	return &scope{outer: f.class.scope, frame: f, parents: parents, items: items}
}

func (f *frame) argument(i int) Value {
	if f.arguments[i] == nil {
		p := f.class.parameters[i]
		f.arguments[i] = &thunk{syntax: p.Default, scope: f.within(0, 0), typ: p.Type}
	}
	return f.record.evaluator.force(f.arguments[i])
}

func (f *frame) parent(i int) *frame {
	e := f.record.evaluator
	if f.parents == nil {
		f.parents = make([]*frame, len(f.class.body.Parents))
	}
	if f.parents[i] == nil {
		f.parents[i] = e.newFrame(f.record, e.parentsOf(f.class)[i], f.class.body.Parents[i].Arguments, f.within(i, 0))
	}
	return f.parents[i]
}

// variable returns the value of the defvar that is the i-th item.
func (f *frame) variable(i int) Value {
	e := f.record.evaluator
	if f.variables[i] == nil {
		if f.variables == nil {
			f.variables = map[int]*thunk{}
		}
		syntax := e.assigned(f.class.body.Items[i].Variable, f.class.tokens)
		f.variables[i] = &thunk{syntax: syntax, scope: f.within(len(f.class.body.Parents), i)}
	}
	return e.force(f.variables[i])
}

// setter is an assignment to a field, and where it stands.
type setter struct {
	outerLet
	place Place
}

// overrides reports whether the assignment makes the earlier ones needless.
func (a *assignment) overrides() bool { return len(a.Words) == 1 && a.Bits == nil }

// setters appends the assignments to a field, last first, up to one that overrides the rest.
func (f *frame) setters(name string, found []setter) (_ []setter, done bool) {
	e, c := f.record.evaluator, f.class
	body := e.parsed(c).body
	for i, item := range slices.Backward(body.Items) {
		if item.Field != nil && item.Field.name() == name {
			found = append(found, setter{outerLet{item.Field, f.within(len(body.Parents), i), c.tokens}, c.place})
			if item.Field.overrides() {
				return found, true
			}
		}
	}
	for _, let := range slices.Backward(c.lets) {
		if let.name() == name {
			found = append(found, setter{let, c.place})
			if let.overrides() {
				return found, true
			}
		}
	}
	for i, parent := range slices.Backward(e.parentsOf(c)) {
		if e.fieldType(parent, name) != nil {
			return f.parent(i).setters(name, found)
		}
	}
	return found, false
}

// assigned returns the value on the right of an assignment, or nil if a field is only declared.
func (e *evaluator) assigned(a *assignment, statement []token) *value {
	switch {
	case a.Deferred != nil:
		parsed, err := a.Deferred.parse(statement)
		if err != nil {
			panic(err)
		}
		return parsed
	case a.Part != nil:
		return a.Part
	}
	return a.Value
}

// apply returns what a field is after one more assignment.
func (e *evaluator) apply(s setter, before Value, t *typeName) Value {
	e.place = s.place
	given := e.eval(e.assigned(s.assignment, s.tokens), s.scope)
	switch {
	case s.Bits != nil:
		return e.withBits(as[Bits](e, before), e.indices(s.Bits, s.scope), given)
	case s.overrides() || before == nil:
		return e.convert(given, t)
	case s.Words[0] == "prepend":
		return e.concat(given, before)
	}
	return e.concat(before, given)
}

// withBits sets the bits at some indices, of which the first is the most significant.
func (e *evaluator) withBits(bits Bits, indices []int, given Value) Bits {
	parts := as[Bits](e, e.convert(given, &typeName{Name: "bits", Width: len(indices)}))
	bits = slices.Clone(bits)
	for i, index := range indices {
		bits[e.index(index, len(bits))] = parts[e.index(len(indices)-1-i, len(parts))]
	}
	return bits
}
