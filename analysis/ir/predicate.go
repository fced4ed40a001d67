package ir

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Term is a type or an attribute.
type Term interface{ String() string }

// Truth is what can be told of a condition.
type Truth uint8

// The truths, in the order that makes "and" their minimum and "or" their maximum.
const (
	False Truth = iota
	Unknown
	True
)

// TruthOf returns True or False.
func TruthOf(holds bool) Truth {
	if holds {
		return True
	}
	return False
}

// Predicate is a condition on a term. It is plain data: two that print the same are the same.
type Predicate interface {
	Holds(Term) Truth
	String() string
}

// All holds if each of its parts does.
type All []Predicate

// Holds implements [Predicate].
func (p All) Holds(term Term) Truth {
	truth := True
	for _, part := range p {
		truth = min(truth, part.Holds(term))
		if truth == False {
			break
		}
	}
	return truth
}

// Any holds if one of its parts does.
type Any []Predicate

// Holds implements [Predicate].
func (p Any) Holds(term Term) Truth {
	truth := False
	for _, part := range p {
		truth = max(truth, part.Holds(term))
		if truth == True {
			break
		}
	}
	return truth
}

// Not holds if its part does not.
type Not struct{ Of Predicate }

// Holds implements [Predicate].
func (p Not) Holds(term Term) Truth { return True - p.Of.Holds(term) }

// Unevaluated is a condition that only C++ can decide.
type Unevaluated string

// Holds implements [Predicate].
func (Unevaluated) Holds(Term) Truth { return Unknown }

// IsA holds for each term that is a T, as in IsA[*MemRef]{}.
type IsA[T Term] struct{}

// Holds implements [Predicate].
func (IsA[T]) Holds(term Term) Truth { return TruthOf(Is[T](term)) }

// OneOf holds for the listed terms.
type OneOf []Term

// Holds implements [Predicate].
func (p OneOf) Holds(term Term) Truth { return TruthOf(slices.Contains(p, term)) }

// Element is a condition on the elements of a shaped type. Any other type is its own element.
type Element struct{ Is Predicate }

// Holds implements [Predicate].
func (p Element) Holds(term Term) Truth {
	t, _ := term.(Type)
	return p.Is.Holds(ElementOf(t))
}

// Typed is a condition on the type that an attribute has, stands for, or is an array of.
type Typed struct{ Is Predicate }

// Holds implements [Predicate].
func (p Typed) Holds(term Term) Truth {
	switch attr := term.(type) {
	case TypeAttr:
		return p.Is.Holds(attr.Type)
	case *DenseArray:
		return p.Is.Holds(attr.Element)
	case Attr:
		if t := TypeOf(attr); t != nil {
			return p.Is.Holds(t)
		}
	}
	return False
}

// Items holds for a list whose items all meet a condition.
type Items struct{ Are Predicate }

// Holds implements [Predicate].
func (p Items) Holds(term Term) Truth {
	list, ok := term.(*ArrayAttr)
	if !ok {
		return False
	}
	truth := True
	for _, item := range list.Items {
		truth = min(truth, p.Are.Holds(item))
	}
	return truth
}

// Rank holds for a shaped type with this many dimensions.
type Rank int

// Holds implements [Predicate].
func (p Rank) Holds(term Term) Truth {
	switch t := term.(type) {
	case *Vector:
		return TruthOf(t.Rank() == int(p))
	case Type:
		shape, ranked := ShapeOf(t)
		return TruthOf(ranked && len(shape) == int(p))
	}
	return False
}

// Length holds for a vector, a list or a symbol's path with this many members.
type Length int

// Holds implements [Predicate].
func (p Length) Holds(term Term) Truth {
	switch term := term.(type) {
	case *Vector:
		return TruthOf(term.Len() == int64(p))
	case *ArrayAttr:
		return TruthOf(len(term.Items) == int(p))
	case *DenseArray:
		return TruthOf(len(term.Values) == int(p))
	case *SymbolRef:
		return TruthOf(len(term.Path) == int(p))
	}
	return False
}

// Flags holds for an attribute such as #arith.fastmath<nnan, ninf> whose words are all among the cases.
type Flags struct {
	Name  string
	Cases []string
}

// Holds implements [Predicate].
func (p Flags) Holds(term Term) Truth {
	attr, ok := term.(DialectAttr)
	if !ok || attr.Name != p.Name {
		return False
	}
	for word := range strings.SplitSeq(attr.Body, ", ") {
		if !slices.Contains(p.Cases, word) {
			return False
		}
	}
	return True
}

// Property is a condition without parameters.
type Property string

// The properties.
const (
	IsSignless    Property = "signless integer"
	IsRanked      Property = "ranked"
	IsStatic      Property = "static shape"
	IsScalable    Property = "scalable"
	IsPowerOfTwo  Property = "power of two"
	IsDenseValues Property = "dense"
)

// Holds implements [Predicate].
func (p Property) Holds(term Term) Truth {
	switch term := term.(type) {
	case Int:
		return TruthOf(p == IsSignless && term.Sign == Signless)
	case *Vector:
		return TruthOf(p == IsRanked || p == IsStatic || p == IsScalable && term.IsScalable())
	case Type:
		shape, ranked := ShapeOf(term)
		return TruthOf(ranked && (p == IsRanked || p == IsStatic && CountDynamic(shape) == 0))
	case IntAttr:
		return TruthOf(p == IsPowerOfTwo && term.Value > 0 && term.Value&(term.Value-1) == 0)
	case *Elements:
		return TruthOf(p == IsDenseValues && term.Kind == "dense")
	}
	return False
}

func (p All) String() string         { return "all(" + Join(p) + ")" }
func (p Any) String() string         { return "any(" + Join(p) + ")" }
func (p Not) String() string         { return "not(" + p.Of.String() + ")" }
func (p Unevaluated) String() string { return fmt.Sprintf("unevaluated(%q)", string(p)) }
func (IsA[T]) String() string        { return strings.TrimLeft(reflect.TypeFor[T]().String(), "*") }
func (p OneOf) String() string       { return "one of(" + Join(p) + ")" }
func (p Element) String() string     { return "element(" + p.Is.String() + ")" }
func (p Typed) String() string       { return "typed(" + p.Is.String() + ")" }
func (p Items) String() string       { return "items(" + p.Are.String() + ")" }
func (p Rank) String() string        { return fmt.Sprintf("rank(%d)", int(p)) }
func (p Length) String() string      { return fmt.Sprintf("length(%d)", int(p)) }
func (p Flags) String() string       { return p.Name + "<" + strings.Join(p.Cases, " | ") + ">" }
func (p Property) String() string    { return string(p) }
