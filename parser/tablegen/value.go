package tablegen

import (
	"fmt"
	"slices"
	"strings"
)

// Value is an [Int], a [String], a [List], [Bits], a *[Dag], a *[Record], or nil for the unset value "?".
type Value interface{ isValue() }

type (
	// Int is an int or a bit.
	Int int64
	// String is a string or code.
	String string
	// List is a list.
	List []Value
	// Bits holds bits, the least significant first.
	Bits []Value
)

// Dag is (operator argument:$name, ...).
type Dag struct {
	Operator  DagItem
	Arguments []DagItem
}

// DagItem is a value in a dag, with its name if it has one.
type DagItem struct {
	Value Value
	Name  string // without its '$'
}

func (Int) isValue()     {}
func (String) isValue()  {}
func (List) isValue()    {}
func (Bits) isValue()    {}
func (*Dag) isValue()    {}
func (*Record) isValue() {}

func intOf(holds bool) Int {
	if holds {
		return 1
	}
	return 0
}

// number returns the integer that bits stand for, if all are set.
func (b Bits) number() (n Int, ok bool) {
	for i, bit := range b {
		set, ok := bit.(Int)
		if !ok {
			return 0, false
		}
		n |= set << i
	}
	return n, true
}

func (e *evaluator) bitsOf(n Int, width int) Bits {
	e.allocate(width, valueSize)
	bits := make(Bits, width)
	for i := range bits {
		bits[i] = Int(uint64(n) >> i & 1)
	}
	return bits
}

// convert makes the implicit conversions between integers and bits, and lets all else through.
func (e *evaluator) convert(v Value, to *typeName) Value {
	to = e.resolveType(to)
	switch v := v.(type) {
	case nil:
		if to.Name == "bits" {
			e.allocate(to.Width, valueSize)
			return make(Bits, to.Width)
		}
	case Int:
		if to.Name == "bits" {
			return e.bitsOf(v, to.Width)
		}
	case Bits:
		if n, ok := v.number(); ok && to.Name != "bits" {
			return n
		}
	case List:
		if to.Element != nil && isNumeric(to.Element) {
			return e.mapList(v, func(item Value) Value { return e.convert(item, to.Element) })
		}
	}
	return v
}

func isNumeric(t *typeName) bool { return t.Name == "int" || t.Name == "bit" || t.Name == "bits" }

func (e *evaluator) resolveType(t *typeName) *typeName {
	if alias := e.types[t.Name]; alias != nil {
		return alias
	}
	return t
}

func (e *evaluator) mapList(list List, change func(Value) Value) List {
	e.allocate(len(list), valueSize)
	changed := make(List, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}

// hasType answers !isa.
func (e *evaluator) hasType(v Value, t *typeName) bool {
	t = e.resolveType(t)
	switch v := v.(type) {
	case Int, Bits:
		return isNumeric(t)
	case String:
		return t.Name == "string" || t.Name == "code"
	case List:
		return t.Element != nil && !slices.ContainsFunc(v, func(item Value) bool { return !e.hasType(item, t.Element) })
	case *Dag:
		return t.Name == "dag"
	case *Record:
		return v.isA(t.Name)
	}
	return false
}

func (e *evaluator) equal(a, b Value) bool {
	e.enter()
	defer e.leave()
	switch a := a.(type) {
	case Bits:
		n, ok := a.number()
		return ok && e.equal(b, n)
	case Int:
		if bits, ok := b.(Bits); ok {
			return e.equal(bits, a)
		}
	case List:
		list, ok := b.(List)
		return ok && slices.EqualFunc(a, list, e.equal)
	case *Dag:
		same := func(x, y DagItem) bool { return x.Name == y.Name && e.equal(x.Value, y.Value) }
		dag, ok := b.(*Dag)
		return ok && same(a.Operator, dag.Operator) && slices.EqualFunc(a.Arguments, dag.Arguments, same)
	case *Record:
		record, ok := b.(*Record)
		return ok && (a == record || e.sameInstance(a, record))
	}
	return a == b
}

// sameInstance reports whether two records are one class with the same arguments, as in Class<1> and Class<1>.
func (e *evaluator) sameInstance(a, b *Record) bool {
	if !a.isInstance || !b.isInstance || a.layers[0].class != b.layers[0].class {
		return false
	}
	for i := range a.layers[0].class.parameters {
		if !e.equal(a.layers[0].argument(i), b.layers[0].argument(i)) {
			return false
		}
	}
	return true
}

// represent writes a value as TableGen would read it.
func (e *evaluator) represent(v Value) string {
	e.enter()
	defer e.leave()
	all := func(values []Value) string {
		texts := make([]string, len(values))
		for i, item := range values {
			texts[i] = e.represent(item)
		}
		return string(e.join(texts, ", "))
	}
	switch v := v.(type) {
	case Int:
		return fmt.Sprint(v)
	case String:
		return `"` + string(v) + `"`
	case List:
		return "[" + all(v) + "]"
	case Bits:
		written := slices.Clone(v)
		slices.Reverse(written)
		return "{ " + all(written) + " }"
	case *Dag:
		return e.representDag(v)
	case *Record:
		return v.Name
	}
	return "?"
}

func (e *evaluator) representDag(dag *Dag) string {
	item := func(item DagItem) string {
		if item.Name == "" {
			return e.represent(item.Value)
		}
		return e.represent(item.Value) + ":$" + item.Name
	}
	var arguments []string
	for _, argument := range dag.Arguments {
		arguments = append(arguments, item(argument))
	}
	return "(" + strings.TrimSpace(item(dag.Operator)+" "+string(e.join(arguments, ", "))) + ")"
}
