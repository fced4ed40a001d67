package tablegen

import (
	"iter"
	"slices"
)

// Records is what one file defines, with all that it includes.
type Records struct {
	Files []*File // that were read, the first one first

	evaluator *evaluator
}

// Read carries out the statements of a file. It goes on after a mistake; see [Records.Faults].
func Read(file *File, find Includer) *Records {
	p := preprocessor{find: find, defined: map[string]bool{}}
	p.read(file)
	e := &evaluator{
		classes:      map[string]*class{},
		multiclasses: map[string]*template{},
		types:        map[string]*typeName{},
		defs:         map[string]*Record{},
		globals:      map[string]func() Value{},
		faults:       p.faults,
	}
	for tokens := range statementsIn(slices.Concat(p.runs...)) {
		e.topLevel(tokens)
	}
	return &Records{p.files, e}
}

// Faults returns the mistakes met so far. Reading a field may add one.
func (r *Records) Faults() []error { return r.evaluator.faults }

// Def returns the record of a name, or nil.
func (r *Records) Def(name string) *Record { return r.evaluator.defs[name] }

// Defs yields the records that a def or a defm made, in order.
func (r *Records) Defs() iter.Seq[*Record] { return slices.Values(r.evaluator.inOrder) }

// topLevel only notes where a plain class or def is, and carries out any other statement.
func (e *evaluator) topLevel(tokens []token) {
	defer e.catch(0)
	e.place = tokens[0].place()
	name := declaredName(tokens)
	switch keyword := tokens[0].text(); {
	case name != "" && keyword == "class":
		e.classes[name] = &class{name: name, place: e.place, tokens: tokens}
	case name != "" && keyword == "def":
		e.define(name, &class{place: e.place, tokens: tokens}, &context{})
	default:
		e.execute(e.parse(tokens), &context{tokens: tokens, isTopLevel: true})
	}
}
