package tablegen

import (
	"slices"
	"sync"
)

// context is what the statements around a statement mean for it.
type context struct {
	tokens     []token // of the top-level statement
	scope      *scope
	lets       []outerLet
	defms      []*class // for each defm around it, innermost first: the classes and lets that it adds
	prefix     string   // the NAME of the innermost defm
	sets       []*List  // the defsets around it
	isTopLevel bool
}

// template is a multiclass.
type template struct {
	*multiclass
	context context
}

// execute carries out a statement. Only a defvar changes the context, for those that follow.
func (e *evaluator) execute(s *statement, c *context) {
	e.enter()
	e.place = c.tokens[s.Pos.Offset].place()
	e.order = len(e.inOrder)
	switch {
	case s.Def != nil:
		e.define(e.nameOf(s.Def, c), e.classOf(&s.Def.Body, c), c)
	case s.Class != nil:
		declared := e.classOf(&s.Class.Body, c)
		declared.name, declared.parameters = s.Class.Name, s.Class.Parameters
		e.classes[declared.name] = declared
	case s.Variable != nil:
		e.defvar(s.Variable, c)
	case s.Let != nil:
		e.let(s.Let, *c)
	case s.Defm != nil:
		e.defm(s.Defm, *c)
	case s.Foreach != nil:
		e.foreach(s.Foreach, *c)
	case s.If != nil && e.integer(e.eval(s.If.Condition, c.scope)) != 0:
		e.executeAll(s.If.Then.Statements, *c)
	case s.If != nil:
		e.executeAll(s.If.Else.Statements, *c)
	case s.Multiclass != nil:
		e.multiclasses[s.Multiclass.Name] = &template{s.Multiclass, *c}
	case s.Set != nil:
		e.defset(s.Set, *c)
	case s.Type != nil:
		e.types[s.Type.Name] = e.resolveType(s.Type.Type)
	}
	e.leave()
}

func (e *evaluator) executeAll(statements []*statement, c context) {
	c.isTopLevel = false
	for _, s := range statements {
		e.execute(s, &c)
	}
}

func (e *evaluator) classOf(b *body, c *context) *class {
	return &class{place: e.place, tokens: c.tokens, scope: c.scope, lets: c.lets, body: b}
}

// nameOf returns the name of a def or a defm. In a multiclass it starts with NAME, unless it has that elsewhere.
func (e *evaluator) nameOf(d *definition, c *context) string {
	if d.Name == nil {
		return e.anonymousName()
	}
	name := e.text(e.evalName(d.Name, c.scope))
	if d.Name.mentions("NAME") {
		return name
	}
	return c.prefix + name
}

func (v *value) mentions(name string) bool {
	if v == nil {
		return false
	}
	inOperand := func(operand *value) bool { return operand.mentions(name) }
	inOperation := v.Operation != nil && slices.ContainsFunc(v.Operation.Operands, inOperand)
	return v.Name == name || v.Pasted.mentions(name) || inOperation
}

func (e *evaluator) define(name string, own *class, c *context) {
	if e.defs[name] != nil {
		e.failf("%s is defined twice", name)
	}
	e.allocate(len(c.defms)+4, recordSize)
	record := &Record{Name: name, evaluator: e, order: len(e.inOrder)}
	record.layers = append(record.layers, &frame{record: record, class: own})
	for _, added := range c.defms {
		record.layers = append(record.layers, &frame{record: record, class: added})
	}
	e.defs[name] = record
	e.inOrder = append(e.inOrder, record)
	for _, set := range c.sets {
		*set = append(*set, record)
	}
}

func (e *evaluator) defvar(a *assignment, c *context) {
	if !c.isTopLevel {
		c.scope = c.scope.withThunk(a.name(), &thunk{syntax: e.assigned(a, c.tokens), scope: c.scope})
		return
	}
	parsed := sync.OnceValue(func() *thunk { return &thunk{syntax: e.assigned(a, c.tokens)} })
	e.globals[a.name()] = func() Value { return e.force(parsed()) }
}

func (e *evaluator) let(l *let, c context) {
	c.lets = slices.Clip(c.lets)
	for _, a := range l.Assignments {
		c.lets = append(c.lets, outerLet{a, c.scope, c.tokens})
	}
	e.executeAll(l.Block.Statements, c)
}

func (e *evaluator) foreach(loop *foreach, c context) {
	outer := c.scope
	for _, item := range e.expand(loop.Ranges, outer) {
		e.spend(1)
		c.scope = outer.with(loop.Name, item)
		e.executeAll(loop.Block.Statements, c)
	}
}

func (e *evaluator) defset(set *defset, c context) {
	members := List{}
	c.sets = append(slices.Clip(c.sets), &members)
	e.executeAll(set.Block.Statements, c)
	e.globals[set.Name] = func() Value { return members }
}

// defm expands the multiclasses among its parents. The rest are classes, which each def gets as well.
func (e *evaluator) defm(d *definition, c context) {
	parents := d.Body.Parents
	count := slices.IndexFunc(parents, func(p *parent) bool { return e.multiclasses[p.Name] == nil })
	switch {
	case count == 0:
		e.failf("the multiclass %s is not defined", parents[0].Name)
	case count < 0:
		count = len(parents)
	}
	c.prefix = e.nameOf(d, &c)
	c.defms = slices.Insert(slices.Clone(c.defms), 0, e.classOf(&body{Parents: parents[count:]}, &c))
	for _, p := range parents[:count] {
		e.expandMulticlass(p, c)
	}
}

func (e *evaluator) expandMulticlass(call *parent, c context) {
	e.enter()
	t := e.multiclasses[call.Name]
	if t == nil {
		e.failf("the multiclass %s is not defined", call.Name)
	}
	arguments := e.bind(t.Name, t.Parameters, call.Arguments, c.scope)
	c.tokens, c.lets = t.context.tokens, t.context.lets
	c.scope = t.context.scope.with("NAME", String(c.prefix))
	for i, p := range t.Parameters {
		if arguments[i] == nil {
			arguments[i] = &thunk{syntax: p.Default, scope: c.scope, typ: p.Type}
		}
		c.scope = c.scope.withThunk(p.Name, arguments[i])
	}
	for _, p := range t.Parents {
		e.expandMulticlass(p, c)
	}
	e.executeAll(t.Statements, c)
	e.leave()
}
