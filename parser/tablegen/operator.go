package tablegen

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strings"
)

// operate evaluates a ! operator. Those here choose which operands to evaluate, or bind a name.
func (e *evaluator) operate(op *operation, s *scope) Value {
	operands := op.Operands
	switch op.Operator {
	case "!if":
		e.checkOperands(op, 3)
		if e.integer(e.eval(operands[0], s)) != 0 {
			return e.eval(operands[1], s)
		}
		return e.eval(operands[2], s)
	case "!cond":
		for pair := range slices.Chunk(operands, 2) {
			if len(pair) == 2 && e.integer(e.eval(pair[0], s)) != 0 {
				return e.eval(pair[1], s)
			}
		}
		e.failf("no condition of this !cond holds")
	case "!foreach":
		e.checkOperands(op, 3)
		return e.mapItems(e.eval(operands[1], s), func(item Value) Value {
			return e.eval(operands[2], s.with(operands[0].Name, item))
		})
	case "!filter":
		e.checkOperands(op, 3)
		return e.without(as[List](e, e.eval(operands[1], s)), func(item Value) bool {
			return e.integer(e.eval(operands[2], s.with(operands[0].Name, item))) == 0
		})
	case "!foldl":
		e.checkOperands(op, 5)
		total := e.eval(operands[0], s)
		for _, item := range as[List](e, e.eval(operands[1], s)) {
			total = e.eval(operands[4], s.with(operands[2].Name, total).with(operands[3].Name, item))
		}
		return total
	}
	function, ok := functions[op.Operator]
	if !ok {
		e.failf("there is no operator %s", op.Operator)
	}
	e.checkOperands(op, function.operands)
	return function.apply(call{e, e.evalAll(operands, s), op.Type})
}

func (e *evaluator) checkOperands(op *operation, least int) {
	if len(op.Operands) < least {
		e.failf("%s needs %d operands", op.Operator, least)
	}
}

// mapItems changes each item of a list, or each leaf of a dag.
func (e *evaluator) mapItems(of Value, change func(Value) Value) Value {
	dag, ok := of.(*Dag)
	if !ok {
		return e.mapList(as[List](e, of), change)
	}
	e.allocate(len(dag.Arguments)+1, valueSize)
	changed := &Dag{DagItem{change(dag.Operator.Value), dag.Operator.Name}, slices.Clone(dag.Arguments)}
	for i, argument := range dag.Arguments {
		if inner, ok := argument.Value.(*Dag); ok {
			changed.Arguments[i].Value = e.mapItems(inner, change)
		} else {
			changed.Arguments[i].Value = change(argument.Value)
		}
	}
	return changed
}

func (e *evaluator) without(list List, isDropped func(Value) bool) List {
	e.allocate(len(list), valueSize)
	return slices.DeleteFunc(slices.Clone(list), isDropped)
}

// concat joins two lists, dags or strings.
func (e *evaluator) concat(a, b Value) Value {
	switch a := a.(type) {
	case List:
		other := as[List](e, b)
		e.allocate(len(a)+len(other), valueSize)
		return slices.Concat(a, other)
	case *Dag:
		other := as[*Dag](e, b)
		e.allocate(len(a.Arguments)+len(other.Arguments), valueSize)
		joined := &Dag{a.Operator, slices.Concat(a.Arguments, other.Arguments)}
		if a.Operator.Value == nil {
			joined.Operator = other.Operator
		}
		return joined
	}
	return e.join([]string{e.text(a), e.text(b)}, "")
}

// call is an operator's operands, evaluated.
type call struct {
	*evaluator
	operands List
	typ      *typeName // in angle brackets; nil if there is none
}

func (c call) intAt(i int) Int     { return c.integer(c.operands[i]) }
func (c call) listAt(i int) List   { return as[List](c.evaluator, c.operands[i]) }
func (c call) firstDag() *Dag      { return as[*Dag](c.evaluator, c.operands[0]) }
func (c call) textAt(i int) string { return string(as[String](c.evaluator, c.operands[i])) }

// intOr returns an operand that may be left out.
func (c call) intOr(i int, otherwise int) int {
	if i < len(c.operands) {
		return int(c.intAt(i))
	}
	return otherwise
}

func (c call) namedType() *typeName {
	if c.typ == nil {
		c.failf("this operator needs a type in angle brackets")
	}
	return c.resolveType(c.typ)
}

type function struct {
	operands int // at least
	apply    func(call) Value
}

// functions are the operators that evaluate all their operands.
var functions map[string]function

func init() {
	functions = map[string]function{
		"!add":    arithmetic(func(a, b Int) Int { return a + b }),
		"!sub":    arithmetic(func(a, b Int) Int { return a - b }),
		"!mul":    arithmetic(func(a, b Int) Int { return a * b }),
		"!and":    arithmetic(func(a, b Int) Int { return a & b }),
		"!or":     arithmetic(func(a, b Int) Int { return a | b }),
		"!xor":    arithmetic(func(a, b Int) Int { return a ^ b }),
		"!shl":    arithmetic(func(a, b Int) Int { return a << uint64(b) }),
		"!sra":    arithmetic(func(a, b Int) Int { return a >> uint64(b) }),
		"!srl":    arithmetic(func(a, b Int) Int { return Int(uint64(a) >> uint64(b)) }),
		"!div":    {2, call.divide},
		"!logtwo": {1, func(c call) Value { return Int(bits.Len64(uint64(c.intAt(0))) - 1) }},
		"!not":    {1, func(c call) Value { return intOf(c.intAt(0) == 0) }},

		"!eq": {2, func(c call) Value { return intOf(c.equal(c.operands[0], c.operands[1])) }},
		"!ne": {2, func(c call) Value { return intOf(!c.equal(c.operands[0], c.operands[1])) }},
		"!lt": {2, func(c call) Value { return intOf(c.compare() < 0) }},
		"!le": {2, func(c call) Value { return intOf(c.compare() <= 0) }},
		"!gt": {2, func(c call) Value { return intOf(c.compare() > 0) }},
		"!ge": {2, func(c call) Value { return intOf(c.compare() >= 0) }},

		"!cast":        {1, call.cast},
		"!isa":         {1, func(c call) Value { return intOf(c.hasType(c.operands[0], c.namedType())) }},
		"!exists":      {1, func(c call) Value { return intOf(c.isVisible(c.defs[c.textAt(0)])) }},
		"!instances":   {0, call.instances},
		"!initialized": {1, func(c call) Value { return intOf(c.operands[0] != nil) }},
		"!repr":        {1, func(c call) Value { return String(c.represent(c.operands[0])) }},

		"!strconcat":  {2, call.concatAll},
		"!interleave": {2, call.interleave},
		"!subst":      {3, call.substitute},
		"!substr":     {2, call.substring},
		"!find":       {2, call.find},
		"!match":      {2, func(c call) Value { return intOf(c.pattern(1).MatchString(c.textAt(0))) }},
		"!tolower":    {1, func(c call) Value { return c.join([]string{strings.ToLower(c.textAt(0))}, "") }},
		"!toupper":    {1, func(c call) Value { return c.join([]string{strings.ToUpper(c.textAt(0))}, "") }},

		"!listconcat":  {2, call.concatAll},
		"!listflatten": {1, call.flatten},
		"!listremove":  {2, call.remove},
		"!listsplat":   {2, call.splat},
		"!range":       {1, call.rangeOf},
		"!head":        {1, func(c call) Value { return c.listAt(0)[c.index(0, c.size())] }},
		"!tail":        {1, func(c call) Value { return c.listAt(0)[c.index(0, c.size())+1:] }},
		"!size":        {1, func(c call) Value { return Int(c.size()) }},
		"!empty":       {1, func(c call) Value { return intOf(c.size() == 0) }},

		"!con":          {2, call.concatAll},
		"!dag":          {3, call.makeDag},
		"!getdagop":     {1, func(c call) Value { return c.firstDag().Operator.Value }},
		"!getdagopname": {1, func(c call) Value { return c.firstDag().Operator.name() }},
		"!getdagarg":    {2, func(c call) Value { return c.firstDag().Arguments[c.dagIndex()].Value }},
		"!getdagname":   {2, func(c call) Value { return c.firstDag().Arguments[c.dagIndex()].name() }},
		"!setdagop":     dagSetter(2, func(c call, dag *Dag) { dag.Operator.Value = c.operands[1] }),
		"!setdagopname": dagSetter(2, func(c call, dag *Dag) { dag.Operator.Name = c.textAt(1) }),
		"!setdagarg":    dagSetter(3, func(c call, dag *Dag) { dag.Arguments[c.dagIndex()].Value = c.operands[2] }),
		"!setdagname":   dagSetter(3, func(c call, dag *Dag) { dag.Arguments[c.dagIndex()].Name = c.textAt(2) }),
	}
}

func arithmetic(combine func(a, b Int) Int) function {
	return function{2, func(c call) Value {
		total := c.intAt(0)
		for _, operand := range c.operands[1:] {
			total = combine(total, c.integer(operand))
		}
		return total
	}}
}

func (c call) divide() Value {
	if c.intAt(1) == 0 {
		c.failf("this divides by zero")
	}
	return c.intAt(0) / c.intAt(1)
}

func (c call) compare() int {
	if text, ok := c.operands[0].(String); ok {
		return cmp.Compare(string(text), c.textAt(1))
	}
	return cmp.Compare(c.intAt(0), c.intAt(1))
}

func (c call) cast() Value {
	to := c.namedType()
	name, isString := c.operands[0].(String)
	switch {
	case to.Name == "string" || to.Name == "code":
		return String(c.text(c.operands[0]))
	case !isString:
		return c.convert(c.operands[0], to)
	case c.defs[string(name)] == nil:
		c.failf("%s is not defined", name)
	}
	return c.defs[string(name)]
}

// isVisible reports whether a def, which may be nil, is of the named class and is not defined later.
func (c call) isVisible(def *Record) bool {
	return def != nil && def.order <= c.order && def.isA(c.namedType().Name)
}

func (c call) instances() Value {
	pattern := regexp.MustCompile("")
	if len(c.operands) > 0 {
		pattern = c.pattern(0)
	}
	found := List{}
	for _, def := range c.inOrder {
		if c.isVisible(def) && pattern.MatchString(def.Name) {
			found = append(found, def)
		}
	}
	c.allocate(len(found), valueSize)
	slices.SortFunc(found, func(a, b Value) int { return cmp.Compare(c.text(a), c.text(b)) })
	return found
}

func (c call) pattern(i int) *regexp.Regexp {
	pattern, err := regexp.Compile(c.textAt(i))
	if err != nil {
		c.failf("%v", err)
	}
	return pattern
}

func (c call) concatAll() Value {
	total := c.operands[0]
	for _, operand := range c.operands[1:] {
		total = c.concat(total, operand)
	}
	return total
}

func (c call) interleave() Value {
	var texts []string
	for _, item := range c.listAt(0) {
		texts = append(texts, c.text(item))
	}
	c.spend(len(texts))
	return c.join(texts, c.textAt(1))
}

func (c call) substitute() Value {
	if _, isString := c.operands[2].(String); isString && c.textAt(0) != "" {
		return c.join(strings.Split(c.textAt(2), c.textAt(0)), c.textAt(1))
	}
	if c.equal(c.operands[0], c.operands[2]) {
		return c.operands[1]
	}
	return c.operands[2]
}

func (c call) substring() Value {
	text := c.textAt(0)
	text = text[c.index(int(c.intAt(1)), len(text)+1):]
	length := min(c.intOr(2, len(text)), len(text))
	return String(text[:c.index(length, len(text)+1)])
}

func (c call) find() Value {
	text := c.textAt(0)
	start := c.index(c.intOr(2, 0), len(text)+1)
	c.spend(len(text) / valueSize)
	at := strings.Index(text[start:], c.textAt(1))
	if at < 0 {
		return Int(-1)
	}
	return Int(start + at)
}

func (c call) flatten() Value {
	flat := List{}
	for _, item := range c.listAt(0) {
		inner, ok := item.(List)
		if !ok {
			return c.operands[0]
		}
		c.allocate(len(inner)+1, valueSize)
		flat = append(flat, inner...)
	}
	return flat
}

func (c call) remove() Value {
	return c.without(c.listAt(0), func(item Value) bool {
		return slices.ContainsFunc(c.listAt(1), func(other Value) bool { return c.equal(item, other) })
	})
}

func (c call) splat() Value {
	count := int(c.intAt(1))
	c.allocate(count, valueSize)
	return slices.Repeat(List{c.operands[0]}, count)
}

func (c call) rangeOf() Value {
	if list, ok := c.operands[0].(List); ok {
		return c.count(0, Int(len(list)), 1)
	}
	if len(c.operands) == 1 {
		return c.count(0, c.intAt(0), 1)
	}
	return c.count(c.intAt(0), c.intAt(1), Int(c.intOr(2, 1)))
}

func (c call) size() int {
	switch of := c.operands[0].(type) {
	case String:
		return len(of)
	case *Dag:
		return len(of.Arguments)
	}
	return len(c.listAt(0))
}

func (c call) makeDag() Value {
	values, _ := c.operands[1].(List)
	names, _ := c.operands[2].(List)
	count := max(len(values), len(names))
	c.allocate(count, valueSize)
	dag := &Dag{DagItem{Value: c.operands[0]}, make([]DagItem, count)}
	for i, v := range values {
		dag.Arguments[i].Value = v
	}
	for i, name := range names {
		text, _ := name.(String)
		dag.Arguments[i].Name = string(text)
	}
	return dag
}

// dagIndex finds the argument that the second operand gives the position or the name of.
func (c call) dagIndex() int {
	arguments := c.firstDag().Arguments
	name, isName := c.operands[1].(String)
	if !isName {
		return c.index(int(c.intAt(1)), len(arguments))
	}
	i := slices.IndexFunc(arguments, func(item DagItem) bool { return item.Name == string(name) })
	if i < 0 {
		c.failf("the dag has no argument $%s", name)
	}
	return i
}

func (item DagItem) name() Value {
	if item.Name == "" {
		return nil
	}
	return String(item.Name)
}

func dagSetter(operands int, change func(call, *Dag)) function {
	return function{operands, func(c call) Value {
		dag := *c.firstDag()
		c.allocate(len(dag.Arguments), valueSize)
		dag.Arguments = slices.Clone(dag.Arguments)
		change(c, &dag)
		return &dag
	}}
}
