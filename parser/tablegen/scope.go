package tablegen

import "slices"

// scope is the names that a value can use, besides the global ones: one variable, or what a frame
// has after some of its parents and items. The top level is nil.
type scope struct {
	outer *scope

	name  string
	value *thunk

	frame          *frame
	parents, items int
}

func (s *scope) with(name string, v Value) *scope { return s.withThunk(name, &thunk{value: v}) }

func (s *scope) withThunk(name string, t *thunk) *scope {
	return &scope{outer: s, name: name, value: t}
}

func (e *evaluator) local(s *scope, name string) (v Value, found bool) {
	for ; s != nil; s = s.outer {
		if s.frame != nil {
			if v, found := e.member(s, name); found {
				return v, true
			}
		} else if s.name == name {
			return e.force(s.value), true
		}
	}
	return nil, false
}

// member looks in a frame. As in TableGen, a field hides a template argument once it is declared.
func (e *evaluator) member(s *scope, name string) (v Value, found bool) {
	f, c := s.frame, s.frame.class
	for i, item := range slices.Backward(c.body.Items[:s.items]) {
		if item.Variable != nil && item.Variable.name() == name {
			return f.variable(i), true
		}
	}
	if e.visibleField(c, name, s.parents, s.items) != nil {
		return f.record.field(name)
	}
	for i, p := range c.parameters {
		if p.Name == name {
			return f.argument(i), true
		}
	}
	if name == "NAME" && c.name != "" {
		return String(f.record.Name), true
	}
	return nil, false
}

func (e *evaluator) lookup(s *scope, name string) Value {
	if v, found := e.local(s, name); found {
		return v
	}
	if record := e.defs[name]; record != nil {
		return record
	}
	global := e.globals[name]
	if global == nil {
		e.blame(s)
		e.failf("%s is not defined", name)
	}
	return global()
}

// blame moves the place of a mistake to the class or def that a scope is in. An argument is evaluated
// only when a field needs it, which may be in another file.
func (e *evaluator) blame(s *scope) {
	for ; s != nil; s = s.outer {
		if s.frame != nil {
			e.place = s.frame.class.place
			return
		}
	}
}
