package tablegen

import "slices"

// Record is a def. A method that meets a mistake adds it to the [Records.Faults] and returns nothing.
// On a nil record, each returns nothing as well.
type Record struct {
	Name string

	evaluator  *evaluator
	layers     []*frame // its own body, and then what each defm around it adds
	fields     []field  // those evaluated so far
	order      int      // among the defs
	isInstance bool     // it was written as Class<...>
}

type field struct {
	name  string
	value Value
}

// Place returns where the record is defined. For one from a multiclass, that is its outermost defm.
func (r *Record) Place() Place { return r.layers[len(r.layers)-1].class.place }

// IsA reports whether the record derives from a class.
func (r *Record) IsA(class string) (derives bool) {
	if r != nil {
		defer r.evaluator.catch(r.evaluator.depth)
		derives = r.isA(class)
	}
	return derives
}

// Get returns the value of a field, or nil if it is unset or not there.
func (r *Record) Get(name string) (v Value) {
	if r != nil {
		defer r.evaluator.catch(r.evaluator.depth)
		v, _ = r.field(name)
	}
	return v
}

// Text returns a field that is a string.
func (r *Record) Text(name string) string {
	text, _ := r.Get(name).(String)
	return string(text)
}

// Int returns a field that is an int or a bit.
func (r *Record) Int(name string) int64 {
	n, _ := r.Get(name).(Int)
	return int64(n)
}

// Flag reports whether a bit is set.
func (r *Record) Flag(name string) bool { return r.Int(name) != 0 }

// Record returns a field that is a record.
func (r *Record) Record(name string) *Record {
	record, _ := r.Get(name).(*Record)
	return record
}

// Records returns the records in a field that is a list.
func (r *Record) Records(name string) []*Record { return itemsOf[*Record](r.Get(name)) }

// Texts returns the strings in a field that is a list.
func (r *Record) Texts(name string) (texts []string) {
	for _, text := range itemsOf[String](r.Get(name)) {
		texts = append(texts, string(text))
	}
	return texts
}

// Arguments returns the arguments of a field that is a dag.
func (r *Record) Arguments(name string) []DagItem {
	if dag, ok := r.Get(name).(*Dag); ok {
		return dag.Arguments
	}
	return nil
}

func itemsOf[T Value](v Value) (items []T) {
	list, _ := v.(List)
	for _, item := range list {
		if wanted, ok := item.(T); ok {
			items = append(items, wanted)
		}
	}
	return items
}

func (r *Record) isA(class string) bool {
	for _, layer := range r.layers {
		if r.evaluator.inherits(layer.class, class) {
			return true
		}
	}
	return false
}

// field evaluates a field from the last assignment that any class of the record makes to it.
func (r *Record) field(name string) (v Value, declared bool) {
	for i := range r.fields {
		if r.fields[i].name == name {
			return r.fields[i].value, true
		}
	}
	e := r.evaluator
	t := r.fieldType(name)
	if t == nil {
		return nil, false
	}
	outerPlace, outerOrder := e.place, e.order
	e.order = r.order
	for _, s := range slices.Backward(r.setters(name)) {
		v = e.apply(s, v, t)
	}
	e.place, e.order = outerPlace, outerOrder
	r.fields = append(r.fields, field{name, v})
	return v, true
}

func (r *Record) fieldType(name string) *typeName {
	for _, layer := range r.layers {
		if t := r.evaluator.fieldType(layer.class, name); t != nil {
			return t
		}
	}
	return nil
}

func (r *Record) setters(name string) (found []setter) {
	for _, layer := range slices.Backward(r.layers) {
		var done bool
		found, done = layer.setters(name, found)
		if done {
			break
		}
	}
	return found
}
