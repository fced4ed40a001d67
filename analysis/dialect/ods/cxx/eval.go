package cxx

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"memref-lsp/analysis/ir"
)

// Expr is a piece of C++, which is parsed when it is first evaluated. It is safe for concurrent use.
type Expr struct {
	code  string
	scope Scope
	root  func() *node
}

// New returns the expression that code is in a scope.
func New(code string, scope Scope) *Expr {
	return &Expr{code, scope, sync.OnceValue(func() *node { return parse(code) })}
}

func (e *Expr) String() string { return e.code }

// Holds implements [ir.Predicate]. The term is $_self.
func (e *Expr) Holds(term ir.Term) ir.Truth {
	return truthOf((&env{scope: e.scope, name: "$_self", value: term}).eval(e.root()))
}

// HoldsFor evaluates a condition on an op, whose parts are $name.
func (e *Expr) HoldsFor(op *ir.Op) ir.Truth {
	return truthOf((&env{scope: e.scope, op: op, name: "$_self", value: op}).eval(e.root()))
}

// Type returns the type that the expression makes of $_self, or nil if that is unknown.
func (e *Expr) Type(self ir.Term) ir.Type {
	t, _ := (&env{scope: e.scope, name: "$_self", value: self}).eval(e.root()).(ir.Type)
	return t
}

// A value is nil if it is unknown, and else a bool, an int64, a string, a list ([]any), an [ir.Type],
// an [ir.Attr], an *[ir.Op] or one of these.
type (
	ssaValue struct{ typ ir.Type } // an operand or a result
	null     struct{}              // an optional part that is absent
	builder  struct{}
	closure  struct {
		lambda *node
		env    *env
	}
)

// env is one variable, and those around it.
type env struct {
	scope Scope
	op    *ir.Op // nil in a condition on a term
	outer *env
	name  string
	value any
	calls int // of the lambdas being applied
}

func truthOf(v any) ir.Truth {
	switch v := v.(type) {
	case bool:
		return ir.TruthOf(v)
	case int64:
		return ir.TruthOf(v != 0)
	case null:
		return ir.False
	case ssaValue, ir.Type: // but no attribute, as the $name of one stands for its value
		return ir.True
	}
	return ir.Unknown
}

func valueOf(truth ir.Truth) any {
	if truth == ir.Unknown {
		return nil
	}
	return truth == ir.True
}

func (e *env) eval(n *node) any {
	if n == nil {
		return nil
	}
	switch n.kind {
	case nameNode:
		return e.lookup(n.text)
	case methodNode:
		return e.method(e.eval(n.operands[0]), call{n.text, n.types, e.evalAll(n.operands[1:])})
	case callNode:
		return e.call(n.operands[0], e.evalAll(n.operands[1:]))
	case listNode:
		return e.evalAll(n.operands)
	case operatorNode:
		return e.operator(n.text, n.operands)
	case lambdaNode:
		return closure{n, e}
	}
	return n.constant
}

func (e *env) evalAll(nodes []*node) []any {
	values := make([]any, len(nodes))
	for i, n := range nodes {
		values[i] = e.eval(n)
	}
	return values
}

func (e *env) lookup(name string) any {
	for at := e; at != nil; at = at.outer {
		if at.name == name {
			return at.value
		}
	}
	switch {
	case name == "$_builder":
		return builder{}
	case strings.HasSuffix(name, "ShapedType::kDynamic"):
		return int64(ir.DynamicMarker)
	case e.op == nil:
		return nil
	case name == "$_op" || name == "this":
		return e.op
	case name[0] == '$':
		return partOf(e.op, name[1:])
	}
	return nil
}

func (e *env) call(callee *node, arguments []any) any {
	switch {
	case callee == nil:
		return nil
	case callee.kind == nameNode:
		return e.function(call{callee.text, callee.types, arguments})
	case callee.kind == callNode && isName(callee.operands[0], "std::equal_to") && len(arguments) == 2:
		return valueOf(equal(arguments[0], arguments[1]))
	}
	return e.apply(e.eval(callee), arguments...)
}

func isName(n *node, name string) bool {
	return n != nil && n.kind == nameNode && strings.TrimPrefix(n.text, "::") == name
}

func (e *env) apply(function any, arguments ...any) any {
	const mostCalls = 8
	f, ok := function.(closure)
	if !ok || len(arguments) != len(f.lambda.types) || e.calls > mostCalls {
		return nil
	}
	inner := f.env
	for i, name := range f.lambda.types {
		inner = &env{scope: e.scope, op: e.op, outer: inner, name: name, value: arguments[i], calls: e.calls + 1}
	}
	return inner.eval(f.lambda.operands[0])
}

func (e *env) operator(operator string, operands []*node) any {
	first := e.eval(operands[0])
	switch truth := truthOf(first); {
	case operator == "!":
		return valueOf(ir.True - truth)
	case operator == "&&" && truth == ir.False, operator == "||" && truth == ir.True:
		return valueOf(truth)
	case operator == "&&":
		return valueOf(min(truth, truthOf(e.eval(operands[1]))))
	case operator == "||":
		return valueOf(max(truth, truthOf(e.eval(operands[1]))))
	case operator == "?" && truth == ir.True:
		return e.eval(operands[1])
	case operator == "?" && truth == ir.False:
		return e.eval(operands[2])
	case operator == "-" && len(operands) == 1:
		return arithmetic("-", int64(0), first)
	case len(operands) != 2:
		return nil
	}
	switch second := e.eval(operands[1]); operator {
	case "==":
		return valueOf(equal(first, second))
	case "!=":
		return valueOf(ir.True - equal(first, second))
	case "[":
		return itemAt(first, second)
	default:
		return arithmetic(operator, first, second)
	}
}

func arithmetic(operator string, left, right any) any {
	a, isInt := left.(int64)
	b, bothInts := right.(int64)
	if !isInt || !bothInts || b == 0 && (operator == "/" || operator == "%") {
		return nil
	}
	switch order := cmp.Compare(a, b); operator {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	}
	return a % b
}

func equal(a, b any) ir.Truth {
	switch a := a.(type) {
	case bool:
		return equalAs(a, b)
	case int64:
		return equalAs(a, b)
	case string:
		return equalAs(a, b)
	case ir.Type:
		if t, ok := b.(ir.Type); ok {
			return SameType(a, t)
		}
	case []any:
		if list, ok := b.([]any); ok {
			return equalLists(a, list)
		}
	}
	return ir.Unknown
}

func equalAs[T comparable](a T, b any) ir.Truth {
	if other, ok := b.(T); ok {
		return ir.TruthOf(a == other)
	}
	return ir.Unknown
}

func equalLists(a, b []any) ir.Truth {
	truth := ir.TruthOf(len(a) == len(b))
	for i := 0; truth != ir.False && i < len(a); i++ {
		truth = min(truth, equal(a[i], b[i]))
	}
	return truth
}

// SameType compares two types, either of which may be unknown.
func SameType(a, b ir.Type) ir.Truth {
	switch {
	case !ir.MayEqual(a, b):
		return ir.False
	case a == nil || a != b || isApproximate(a):
		return ir.Unknown
	}
	return ir.True
}

// itemsOf returns the members of anything that C++ can loop over.
func itemsOf(v any) (items []any, ok bool) {
	switch v := v.(type) {
	case []any:
		return v, true
	case *ir.ArrayAttr:
		return listOf(v.Items), true
	case *ir.DenseArray:
		return listOf(v.Values), ir.Is[ir.Int](v.Element) && v.Element != ir.I1
	}
	return nil, false
}

func listOf[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

func itemAt(list, index any) any {
	items, isList := itemsOf(list)
	i, isInt := index.(int64)
	if !isList || !isInt || i < 0 || i >= int64(len(items)) {
		return nil
	}
	return items[i]
}

// call is a function or a method with its arguments.
type call struct {
	name      string
	types     []string
	arguments []any
}

func (c call) argument(i int) any { return itemAt(c.arguments, int64(i)) }

func (e *env) function(c call) any {
	if class, ok := strings.CutSuffix(c.name, "::get"); ok {
		return e.construct(class, c.arguments)
	}
	switch name := withoutNamespaces(c.name, "llvm", "mlir"); name {
	case "isa", "isa_and_nonnull", "isa_and_present", "cast", "dyn_cast":
		return e.classTest(name, c.types, c.argument(0))
	case "ArrayRef", "static_cast":
		if len(c.arguments) == 1 {
			return c.argument(0)
		}
	case "getElementTypeOrSelf":
		return elementTypeOrSelf(c.argument(0))
	case "equal":
		return valueOf(equal(c.argument(0), c.argument(1)))
	case "all_of", "any_of", "none_of", "is_contained", "all_equal", "map_range", "is_sorted":
		if items, ok := itemsOf(c.argument(0)); ok {
			return e.overItems(name, items, c.argument(1))
		}
	default:
		if e.op != nil {
			return opMethod(e.op, c)
		}
	}
	return nil
}

func (e *env) overItems(function string, items []any, argument any) any {
	mapped := make([]any, len(items))
	every, some := ir.True, ir.False
	for i, item := range items {
		switch function {
		case "is_contained":
			mapped[i] = valueOf(equal(item, argument))
		case "all_equal":
			mapped[i] = valueOf(equal(item, items[0]))
		case "is_sorted":
			mapped[i] = arithmetic("<=", items[max(i-1, 0)], item)
		default:
			mapped[i] = e.apply(argument, item)
		}
		every = min(every, truthOf(mapped[i]))
		some = max(some, truthOf(mapped[i]))
	}
	switch function {
	case "map_range":
		return mapped
	case "any_of", "is_contained":
		return valueOf(some)
	case "none_of":
		return valueOf(ir.True - some)
	}
	return valueOf(every)
}

// withoutNamespaces returns a name without its qualifier, if that is one of those given.
func withoutNamespaces(name string, namespaces ...string) string {
	name = strings.TrimPrefix(name, "::")
	if first, rest, qualified := strings.Cut(name, "::"); qualified && slices.Contains(namespaces, first) {
		return rest
	}
	return name
}
