package tablegen

import "slices"

// class is a class, or the nameless one that the body of a def amounts to.
type class struct {
	name   string
	place  Place
	tokens []token // of the top-level statement that it is, or is in
	scope  *scope  // around it
	lets   []outerLet

	body       *body // nil until it is parsed
	parameters []*parameter
	parents    []*class // nil until they are looked up
}

// outerLet is one assignment of a "let ... in" around a class or a def.
type outerLet struct {
	*assignment
	scope  *scope
	tokens []token
}

func (e *evaluator) classNamed(name string) *class {
	found := e.classes[name]
	if found == nil {
		e.failf("the class %s is not defined", name)
	}
	return found
}

// parsed returns the class with its body and parameters.
func (e *evaluator) parsed(c *class) *class {
	if c.body != nil {
		return c
	}
	s := e.parse(c.tokens)
	if s.Def != nil {
		c.body = &s.Def.Body
	} else {
		c.body, c.parameters = &s.Class.Body, s.Class.Parameters
	}
	return c
}

func (e *evaluator) parentsOf(c *class) []*class {
	if c.parents != nil {
		return c.parents
	}
	var names []string
	if c.body == nil {
		names = parentNames(c.tokens)
	} else {
		for _, p := range c.body.Parents {
			names = append(names, p.Name)
		}
	}
	outer := e.place
	e.place = c.place
	parents := make([]*class, len(names))
	for i, name := range names {
		parents[i] = e.classNamed(name)
	}
	e.place, c.parents = outer, parents
	return parents
}

func (e *evaluator) inherits(c *class, name string) bool {
	if c.name == name {
		return true
	}
	e.enter()
	found := slices.ContainsFunc(e.parentsOf(c), func(parent *class) bool { return e.inherits(parent, name) })
	e.leave()
	return found
}

// fieldType returns the type of a field that a class declares or inherits, or nil.
func (e *evaluator) fieldType(c *class, name string) *typeName {
	body := e.parsed(c).body
	return e.visibleField(c, name, len(body.Parents), len(body.Items))
}

// visibleField is like fieldType, but sees only the first few of the parents and of the items.
func (e *evaluator) visibleField(c *class, name string, parents, items int) (found *typeName) {
	e.enter()
	for _, parent := range e.parentsOf(c)[:parents] {
		found = e.fieldType(parent, name)
		if found != nil {
			break
		}
	}
	e.leave()
	if found != nil {
		return found
	}
	for _, item := range c.body.Items[:items] {
		if item.Type != nil && item.Field.name() == name {
			return item.Type
		}
	}
	return nil
}
