package tablegen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// evaluator holds all that one [Read] has defined. A mistake is a panic with an *[Error], up to the nearest catch.
type evaluator struct {
	classes      map[string]*class
	multiclasses map[string]*template
	types        map[string]*typeName
	defs         map[string]*Record
	globals      map[string]func() Value
	inOrder      []*Record
	faults       []error

	place     Place // to blame for a mistake
	order     int   // of the def being evaluated, which does not see later ones
	anonymous int

	depth, steps, memory int
}

// Rough sizes in bytes, to count against [maxMemory].
const (
	valueSize  = 32
	recordSize = 96
)

func (e *evaluator) failf(format string, args ...any) {
	panic(&Error{e.place, fmt.Sprintf(format, args...)})
}

// catch is deferred, with the depth to return to.
func (e *evaluator) catch(depth int) {
	switch thrown := recover().(type) {
	case nil:
	case *Error:
		e.faults = append(e.faults, thrown)
		e.depth = depth
	default:
		panic(thrown)
	}
}

func (e *evaluator) enter() {
	e.depth++
	if e.depth > maxDepth {
		e.failf("this needs itself, or nests more than %d deep, which is the limit", maxDepth)
	}
	e.spend(1)
}

func (e *evaluator) leave() { e.depth-- }

func (e *evaluator) spend(steps int) {
	e.steps += steps
	if e.steps > maxSteps {
		e.failf("evaluation takes more than %d steps, which is the limit", maxSteps)
	}
}

// allocate comes before the making of count things.
func (e *evaluator) allocate(count, size int) {
	if count < 0 || count > (maxMemory-e.memory)/size {
		e.failf("evaluation takes more than %d MiB, which is the limit", maxMemory>>20)
	}
	e.memory += count * size
}

func (e *evaluator) parse(tokens []token) *statement {
	parsed, err := parseStatement(tokens)
	if err != nil {
		panic(err)
	}
	return parsed
}

// as returns a value that must be a T.
func as[T Value](e *evaluator, v Value) T {
	wanted, ok := v.(T)
	if !ok {
		kind := strings.TrimLeft(fmt.Sprintf("%T", wanted), "*")
		e.failf("expected a value of the kind %s, found %.60s", strings.TrimPrefix(kind, "tablegen."), e.represent(v))
	}
	return wanted
}

func (e *evaluator) integer(v Value) Int {
	if bits, ok := v.(Bits); ok {
		if n, ok := bits.number(); ok {
			return n
		}
	}
	return as[Int](e, v)
}

// text is what a value pastes as.
func (e *evaluator) text(v Value) string {
	switch v := v.(type) {
	case *Record:
		return v.Name
	case Int, Bits:
		return strconv.FormatInt(int64(e.integer(v)), 10)
	}
	return string(as[String](e, v))
}

func (e *evaluator) join(texts []string, separator string) String {
	for _, text := range texts {
		e.allocate(len(text)+len(separator), 1)
	}
	return String(strings.Join(texts, separator))
}

func (e *evaluator) index(i, length int) int {
	if i < 0 || i >= length {
		e.failf("the index %d is outside a length of %d", i, length)
	}
	return i
}

func (e *evaluator) eval(v *value, s *scope) Value { return e.evalIn(v, s, false) }

// evalName evaluates the name of a def or the right of a paste, where a global name stands for its own text.
func (e *evaluator) evalName(v *value, s *scope) Value { return e.evalIn(v, s, true) }

func (e *evaluator) evalIn(v *value, s *scope, isName bool) Value {
	if v == nil {
		return nil
	}
	e.enter()
	result := e.simple(v, s, isName)
	for _, suffix := range v.Suffixes {
		result = e.selected(result, suffix, s)
	}
	if v.Pastes {
		result = e.paste(result, v.Pasted, s)
	}
	e.leave()
	return result
}

func (e *evaluator) paste(left Value, right *value, s *scope) Value {
	switch _, isList := left.(List); {
	case right == nil && isList:
		return left
	case right == nil:
		return String(e.text(left))
	case isList:
		return e.concat(left, e.eval(right, s))
	}
	return e.join([]string{e.text(left), e.text(e.evalName(right, s))}, "")
}

func (e *evaluator) simple(v *value, s *scope, isName bool) Value {
	switch {
	case v.Instance:
		return e.instance(v, s)
	case v.Name != "" && isName:
		if local, found := e.local(s, v.Name); found {
			return local
		}
		return String(v.Name)
	case v.Name != "":
		return e.lookup(s, v.Name)
	case v.Strings != nil:
		var text strings.Builder
		for _, quoted := range v.Strings {
			text.WriteString(unquote(quoted))
		}
		return String(text.String())
	case v.IsList:
		return e.evalAll(v.Items, s)
	case v.Int != "":
		return e.number(v.Int)
	case v.Dag != nil:
		return e.dag(v.Dag, s)
	case v.Operation != nil:
		return e.operate(v.Operation, s)
	case v.Bits != nil:
		return e.bits(e.evalAll(v.Bits, s))
	}
	return nil
}

func (e *evaluator) evalAll(values []*value, s *scope) List {
	e.allocate(len(values), valueSize)
	list := make(List, len(values))
	for i, v := range values {
		list[i] = e.eval(v, s)
	}
	return list
}

func (e *evaluator) instance(v *value, s *scope) *Record {
	record := &Record{Name: e.anonymousName(), evaluator: e, order: e.order, isInstance: true}
	record.layers = []*frame{e.newFrame(record, e.classNamed(v.Name), v.Arguments, s)}
	return record
}

func (e *evaluator) anonymousName() string {
	e.anonymous++
	return "anonymous_" + strconv.Itoa(e.anonymous)
}

func (e *evaluator) number(text string) Value {
	if text == "true" || text == "false" {
		return intOf(text == "true")
	}
	base, digits := 10, text
	if rest, ok := strings.CutPrefix(text, "0x"); ok {
		base, digits = 16, rest
	} else if rest, ok := strings.CutPrefix(text, "0b"); ok {
		base, digits = 2, rest
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		unsigned, err := strconv.ParseUint(digits, base, 64)
		if err != nil {
			e.failf("%s is no number of 64 bits", text)
		}
		n = int64(unsigned)
	}
	if base == 2 {
		return e.bitsOf(Int(n), len(digits))
	}
	return Int(n)
}

// bits joins the items of {a, b}, which is written with the most significant first.
func (e *evaluator) bits(items List) (bits Bits) {
	for _, item := range slices.Backward(items) {
		if several, ok := item.(Bits); ok {
			e.allocate(len(several), valueSize)
			bits = append(bits, several...)
		} else {
			bits = append(bits, item)
		}
	}
	return bits
}

func (e *evaluator) dag(items []*dagItem, s *scope) *Dag {
	e.allocate(len(items), valueSize)
	all := make([]DagItem, len(items))
	for i, item := range items {
		all[i] = DagItem{e.eval(item.Value, s), strings.TrimPrefix(item.Name, "$")}
	}
	return &Dag{all[0], all[1:]}
}

// selected returns the field, the elements or the bits that a suffix picks.
func (e *evaluator) selected(of Value, suffix *suffix, s *scope) Value {
	switch {
	case suffix.Field != "":
		record := as[*Record](e, of)
		v, declared := record.field(suffix.Field)
		if !declared {
			e.failf("%s has no field %s", record.Name, suffix.Field)
		}
		return v
	case suffix.Bits != nil:
		bits := as[Bits](e, e.convert(of, &typeName{Name: "bits", Width: 64}))
		return e.bits(e.pick(bits, e.indices(suffix.Bits, s)))
	}
	list, first := as[List](e, of), suffix.First
	if !suffix.IsSlice && first.To == nil && first.NegatedTo == "" {
		if i, ok := e.eval(first.From, s).(Int); ok {
			return list[e.index(int(i), len(list))]
		}
	}
	return e.pick(list, e.indices(append([]*subrange{first}, suffix.Rest...), s))
}

func (e *evaluator) pick(from []Value, indices []int) List {
	picked := make(List, len(indices))
	for i, index := range indices {
		picked[i] = from[e.index(index, len(from))]
	}
	return picked
}

func (e *evaluator) indices(ranges []*subrange, s *scope) (indices []int) {
	for _, v := range e.expand(ranges, s) {
		indices = append(indices, int(e.integer(v)))
	}
	return indices
}

// expand lists the members of ranges. Both ends belong to a range, which may run downwards.
func (e *evaluator) expand(ranges []*subrange, s *scope) (all List) {
	for _, r := range ranges {
		from := e.eval(r.From, s)
		to := from
		if list, ok := from.(List); ok {
			all = append(all, list...)
			continue
		}
		if r.To != nil {
			to = e.eval(r.To, s)
		} else if r.NegatedTo != "" {
			to = -e.integer(e.number(r.NegatedTo))
		}
		first, last, step := e.integer(from), e.integer(to), Int(1)
		if last < first {
			step = -1
		}
		all = append(all, e.count(first, last+step, step)...)
	}
	return all
}

// count lists the integers from one up to, or down to, another, which is left out.
func (e *evaluator) count(from, to, step Int) List {
	if step == 0 {
		e.failf("a range cannot have a step of 0")
	}
	list := List{}
	for n := from; step > 0 && n < to || step < 0 && n > to; n += step {
		e.allocate(1, recordSize)
		list = append(list, n)
	}
	return list
}
