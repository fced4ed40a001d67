package cxx

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/lex"
)

// Class is the C++ class of a dialect's type or attribute.
type Class struct {
	Name    string // as in "!ring.buffer"; "" if only C++ knows it
	Dialect string // "" if it is not known
	IsPlain bool   // its dialect has no parser of its own, which might have other names for it

	Parameters int
	// Wraps is the name of its one parameter, if that is a type and is written as in !ring.buffer<f32>.
	Wraps string
	// TypeParameter returns a parameter of an instance if it is a type, and else nil. It may be nil.
	TypeParameter func(of ir.DialectType, getter string) ir.Type
}

// Classes are those that a TableGen file declares.
type Classes struct {
	ByCppName  map[string]*Class // as in "::ring::BufferType"
	ByMLIRName map[string]*Class
}

// Scope is where code stands.
type Scope struct {
	Namespace string // as in "::ring"
	*Classes
}

// Class returns the dialect's class that a name means here, or nil.
func (s Scope) Class(name string) *Class {
	if strings.HasPrefix(name, "::") {
		return s.ByCppName[name]
	}
	for namespace := range Enclosing(s.Namespace) {
		if class := s.ByCppName[namespace+"::"+name]; class != nil {
			return class
		}
	}
	return s.ByCppName["::mlir::"+name] // which nearly all code is using
}

// Enclosing yields "::a::b", "::a" and "".
func Enclosing(namespace string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for yield(namespace) && namespace != "" {
			namespace = namespace[:max(strings.LastIndex(namespace, "::"), 0)]
		}
	}
}

// IsBuiltin reports whether a name is that of one of MLIR's own classes of types or attributes.
func IsBuiltin(class string) bool {
	name := withoutNamespaces(strings.TrimSpace(class), "mlir")
	return builtinClasses[name] != nil || floatNamed(name) != nil
}

func (e *env) classTest(function string, classes []string, term any) any {
	if function == "cast" {
		return term
	}
	truth := ir.False
	for _, class := range classes {
		truth = max(truth, e.isA(term, class))
	}
	switch {
	case function != "dyn_cast" || truth == ir.Unknown:
		return valueOf(truth)
	case truth == ir.False:
		return null{}
	}
	return term
}

func (e *env) isA(term any, class string) ir.Truth {
	if !ir.Is[ir.Type](term) && !ir.Is[ir.Attr](term) || ir.Is[ir.Opaque](term) {
		return ir.Unknown
	}
	if own := e.scope.Class(class); own != nil {
		return e.isInstance(term, own)
	}
	name := withoutNamespaces(class, "mlir")
	if float := floatNamed(name); float != nil {
		return ir.TruthOf(term == float)
	}
	test := builtinClasses[name]
	switch {
	case test == nil || nameOf(term) != "" && slices.Contains(openToDialects, name):
		return ir.Unknown
	case ir.Is[*ir.Elements](term) && strings.HasPrefix(name, "Dense") && !hasPlainElements(term):
		return ir.Unknown
	}
	return ir.TruthOf(test(term))
}

func (e *env) isInstance(term any, class *Class) ir.Truth {
	name := nameOf(term)
	dialect, _, _ := strings.Cut(strings.TrimLeft(name, "!#"), ".")
	switch {
	case name == "":
		return ir.False
	case name == class.Name:
		return ir.True
	case class.Dialect == "":
		return ir.Unknown
	case dialect != class.Dialect || class.IsPlain || class.Name != "" && e.scope.ByMLIRName[name] != nil:
		return ir.False
	}
	return ir.Unknown
}

// nameOf returns the name of a dialect's type or attribute, and "" for a builtin one.
func nameOf(term any) string {
	switch term := term.(type) {
	case ir.DialectType:
		return term.Name
	case ir.DialectAttr:
		return term.Name
	}
	return ""
}

// openToDialects are the builtin classes that are interfaces.
var openToDialects = []string{"ShapedType", "FloatType", "ElementsAttr", "TypedAttr"}

var builtinClasses = map[string]func(term any) bool{
	"Type":               ir.Is[ir.Type],
	"IntegerType":        ir.Is[ir.Int],
	"FloatType":          ir.Is[ir.Float],
	"IndexType":          func(term any) bool { return term == ir.Index },
	"NoneType":           func(term any) bool { return term == ir.None },
	"ComplexType":        ir.Is[ir.Complex],
	"TupleType":          ir.Is[*ir.Tuple],
	"FunctionType":       ir.Is[*ir.Function],
	"VectorType":         ir.Is[*ir.Vector],
	"FixedVectorType":    such(func(t *ir.Vector) bool { return !t.IsScalable() }),
	"ScalableVectorType": such((*ir.Vector).IsScalable),
	"TensorType":         ir.Is[*ir.Tensor],
	"RankedTensorType":   such(func(t *ir.Tensor) bool { return !t.Unranked }),
	"UnrankedTensorType": such(func(t *ir.Tensor) bool { return t.Unranked }),
	"MemRefType":         ir.Is[*ir.MemRef],
	"UnrankedMemRefType": ir.Is[*ir.UnrankedMemRef],
	"BaseMemRefType":     such(ir.IsMemRef),
	"ShapedType":         such(func(t ir.Type) bool { return ir.ElementOf(t) != t }),

	"Attribute":            ir.Is[ir.Attr],
	"IntegerAttr":          ir.Is[ir.IntAttr],
	"BoolAttr":             such(func(a ir.IntAttr) bool { return a.Type == ir.I1 }),
	"FloatAttr":            ir.Is[ir.FloatAttr],
	"StringAttr":           ir.Is[ir.StringAttr],
	"UnitAttr":             ir.Is[ir.UnitAttr],
	"TypeAttr":             ir.Is[ir.TypeAttr],
	"TypedAttr":            such(func(a ir.Attr) bool { return ir.TypeOf(a) != nil || ir.Is[ir.StringAttr](a) }),
	"ArrayAttr":            ir.Is[*ir.ArrayAttr],
	"DictionaryAttr":       ir.Is[*ir.DictAttr],
	"SymbolRefAttr":        ir.Is[*ir.SymbolRef],
	"FlatSymbolRefAttr":    such(func(a *ir.SymbolRef) bool { return len(a.Path) == 1 }),
	"AffineMapAttr":        ir.Is[*ir.AffineMap],
	"IntegerSetAttr":       ir.Is[*ir.IntegerSet],
	"StridedLayoutAttr":    ir.Is[*ir.Strided],
	"ElementsAttr":         ir.Is[*ir.Elements],
	"DenseElementsAttr":    hasPlainElements,
	"DenseIntElementsAttr": such(func(a *ir.Elements) bool { return !ir.Is[ir.Float](ir.ElementOf(a.Type)) }),
	"DenseFPElementsAttr":  such(func(a *ir.Elements) bool { return ir.Is[ir.Float](ir.ElementOf(a.Type)) }),
	"DenseArrayAttr":       ir.Is[*ir.DenseArray],
	"DenseBoolArrayAttr":   denseArrayOf(ir.I1),
	"DenseI8ArrayAttr":     denseArrayOf(ir.I8),
	"DenseI16ArrayAttr":    denseArrayOf(ir.I16),
	"DenseI32ArrayAttr":    denseArrayOf(ir.I32),
	"DenseI64ArrayAttr":    denseArrayOf(ir.I64),
	"DenseF32ArrayAttr":    denseArrayOf(ir.F32),
	"DenseF64ArrayAttr":    denseArrayOf(ir.F64),
}

func such[T any](test func(T) bool) func(any) bool {
	return func(term any) bool {
		t, ok := term.(T)
		return ok && test(t)
	}
}

func denseArrayOf(element ir.Type) func(any) bool {
	return such(func(a *ir.DenseArray) bool { return a.Element == element })
}

var hasPlainElements = such(func(a *ir.Elements) bool {
	element := ir.ElementOf(a.Type)
	return a.Kind == "dense" && (element == ir.Index || ir.BitWidth(element) > 0)
})

// floatNamed returns the type of a class such as Float8E5M2Type, or nil.
func floatNamed(class string) ir.Type {
	switch class {
	case "BFloat16Type":
		return ir.BF16
	case "FloatTF32Type":
		return ir.Float("tf32")
	}
	rest, ok := strings.CutPrefix(class, "Float")
	if !ok {
		return nil
	}
	name := "f" + strings.TrimSuffix(rest, "Type")
	if !slices.Contains(lex.FloatTypes, name) {
		return nil
	}
	return ir.Float(name)
}

// parameter answers the getter of a parameter of a dialect's type.
func (e *env) parameter(t ir.DialectType, getter string) any {
	class := e.scope.ByMLIRName[t.Name]
	if class == nil || class.TypeParameter == nil {
		return nil
	}
	return class.TypeParameter(t, getter)
}
