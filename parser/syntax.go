package parser

import "fmt"

// Table tells the parser how the known ops are written.
type Table interface {
	// Syntax returns the syntax of an op by its full name, present or former; nil if it is foreign.
	Syntax(name string) *Syntax
}

// Syntax is the custom form of one op.
type Syntax struct {
	Name           string
	Vars           []Var
	DefaultDialect string        // whose ops need no prefix in this op's regions
	Read           func(*Reader) // reads what follows the op's name
}

// Var is a named part of an op, written $name in a format.
type Var struct {
	Name     string
	Kind     VarKind
	Arity    Arity
	Spelling Spelling // of an attribute, or of the type of an operand or a result
	IsNested bool     // a list of lists, as in (%a, %b), (%c)
}

// IsFlag reports whether an attribute has no value to read, so that a keyword stands for it.
func (v *Var) IsFlag() bool { return v.Spelling.Read == nil }

// The variables that every op has. Their names differ from any declared one, such as $operands.
const (
	EveryOperand = "(operands)"
	EveryResult  = "(results)"
)

// VarKind says what a [Var] stands for.
type VarKind uint8

// The kinds of [Var].
const (
	OperandVar VarKind = iota
	ResultVar
	AttributeVar
	RegionVar
	SuccessorVar
)

// Arity says how many things a [Var] stands for.
type Arity uint8

// The arities.
const (
	One Arity = iota
	Optional
	Variadic
)

// Spelling is how a format reads an attribute or a type. The zero value reads any type, or else
// nothing: the attribute is a flag, set by the optional group that it anchors.
type Spelling struct {
	Starts func(*Reader) bool
	Read   func(r *Reader, variable string)
}

// Slot returns the index of a variable. Asking for one that is not declared is a bug in the dialect.
func (s *Syntax) Slot(variable string) Slot {
	for i := range s.Vars {
		if s.Vars[i].Name == variable {
			return Slot(i)
		}
	}
	panic(fmt.Sprintf("%s has no $%s", s.Name, variable))
}
