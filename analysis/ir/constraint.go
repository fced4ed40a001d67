package ir

// Constraint says which types an operand or a result takes.
type Constraint struct {
	Noun       string     // as in "a ranked memref"
	Predicate  Predicate  // nil allows all
	Derivation Derivation // nil if the type is always written
}

// Allows reports whether a type may meet the constraint.
func (c Constraint) Allows(t Type) bool { return c.Predicate == nil || c.Predicate.Holds(t) != False }

// Derivation gives a type from the rest of an op. It supplies a type that the
// custom form leaves out, and checks one that is written. Like a [Predicate], it is plain data.
type Derivation interface {
	// Derive returns the type of the i-th member of a group, or nil if it cannot. It sees
	// the types that are written, and those derived for earlier groups; others are nil.
	Derive(op *Op, i int) Type
	String() string
}

// Exactly is one type.
type Exactly struct{ Type Type }

// Derive implements [Derivation].
func (d Exactly) Derive(*Op, int) Type { return d.Type }

// SameAs is the type of the named operand or result.
type SameAs string

// Derive implements [Derivation].
func (d SameAs) Derive(op *Op, _ int) Type { return op.TypeOf(string(d)) }

// ElementTypeOf is the element type of the named operand or result.
type ElementTypeOf string

// Derive implements [Derivation].
func (d ElementTypeOf) Derive(op *Op, _ int) Type { return ElementOf(op.TypeOf(string(d))) }

// MaskOf has an i1 for each element of the named operand or result.
type MaskOf string

// Derive implements [Derivation].
func (d MaskOf) Derive(op *Op, _ int) Type {
	t := op.TypeOf(string(d))
	if t == nil {
		return nil
	}
	return WithElement(t, I1)
}

// TiedTo gives each member the type of the same member of the named group of results.
type TiedTo string

// Derive implements [Derivation].
func (d TiedTo) Derive(op *Op, i int) Type {
	if group := op.ResultGroup(string(d)); i < len(group) {
		return group[i].Type
	}
	return nil
}

// TypeOfAttr is the type of the named attribute.
type TypeOfAttr string

// Derive implements [Derivation].
func (d TypeOfAttr) Derive(op *Op, _ int) Type { return TypeOf(op.Attr(string(d))) }

// Inferred is a type that the custom form need not write, and that may stay unknown.
type Inferred struct{}

// Derive implements [Derivation].
func (Inferred) Derive(*Op, int) Type { return nil }

func (Inferred) String() string        { return "inferred" }
func (d Exactly) String() string       { return d.Type.String() }
func (d SameAs) String() string        { return "type($" + string(d) + ")" }
func (d ElementTypeOf) String() string { return "element(type($" + string(d) + "))" }
func (d MaskOf) String() string        { return "mask(type($" + string(d) + "))" }
func (d TiedTo) String() string        { return "tied($" + string(d) + ")" }
func (d TypeOfAttr) String() string    { return "typeof($" + string(d) + ")" }
