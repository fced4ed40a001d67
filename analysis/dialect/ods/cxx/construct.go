package cxx

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
)

// The ways in which C++ makes a type.

// MakesDialectType reports whether the expression is a call such as BufferType::get(...), of a class that
// is not one of MLIR's own. The expression may be nil.
func (e *Expr) MakesDialectType() bool {
	if e == nil {
		return false
	}
	root := e.root()
	if root == nil || root.kind != callNode || root.operands[0] == nil {
		return false
	}
	match := makerOfType.FindStringSubmatch(root.operands[0].text)
	return match != nil && !IsBuiltin(match[1]) && !seemsBuiltin.MatchString(match[1])
}

var (
	makerOfType  = lazyregexp.New(`(\w+Type)::get$`)
	seemsBuiltin = lazyregexp.New(`^(B?Float|Opaque|Graph)`) // those that IsBuiltin lacks, or a later MLIR may add
)

// build answers a method of $_builder, such as getI32Type.
func (e *env) build(c call) any {
	if c.name == "getType" && len(c.types) == 1 {
		return e.construct(c.types[0], slices.Insert(c.arguments, 0, any(builder{})))
	}
	class := strings.TrimPrefix(c.name, "get")
	scalar := strings.TrimSuffix(class, "Type")
	switch {
	case class == "IntegerType":
		return builtInteger(c.arguments)
	case scalar == "BF16":
		return ir.BF16
	case strings.HasPrefix(scalar, "F"):
		return floatNamed("Float" + class[1:])
	}
	if width, err := strconv.ParseInt(strings.TrimPrefix(scalar, "I"), 10, 32); err == nil {
		return integerType(width, ir.Signless)
	}
	return constructBuiltin(class, nil)
}

// builtInteger takes a width, and perhaps whether it is signed.
func builtInteger(arguments []any) any {
	width := itemAt(arguments, int64(0))
	if len(arguments) == 1 {
		return integerType(width, ir.Signless)
	}
	switch truthOf(itemAt(arguments, int64(1))) {
	case ir.True:
		return integerType(width, ir.Signed)
	case ir.False:
		return integerType(width, ir.Unsigned)
	}
	return nil
}

func integerType(width any, sign ir.Sign) any {
	if n, ok := width.(int64); ok && 0 <= n && n < 1<<24 {
		return ir.Int{Width: int(n), Sign: sign}
	}
	return nil
}

// construct answers Class::get. The first argument is often the context.
func (e *env) construct(name string, arguments []any) any {
	class := e.scope.Class(name)
	switch {
	case class == nil:
		return constructBuiltin(withoutNamespaces(name, "mlir"), arguments)
	case !strings.HasPrefix(class.Name, "!"):
		return nil
	case class.Parameters == 0:
		return ir.DialectType{Name: class.Name}
	case !class.IsPlain:
		return nil
	}
	if t, ok := itemAt(arguments, int64(len(arguments)-1)).(ir.Type); ok && class.Wraps != "" {
		return ir.DialectType{Name: class.Name, Body: t.String()}
	}
	return ir.DialectType{Name: class.Name, Body: unknownBody}
}

// unknownBody stands for parameters that were not worked out. Only the name of such a type is compared.
const unknownBody = "…"

func isApproximate(t ir.Type) bool { return strings.Contains(t.String(), unknownBody) }

func constructBuiltin(class string, arguments []any) any {
	first, second := itemAt(arguments, int64(0)), itemAt(arguments, int64(1))
	switch class {
	case "IndexType":
		return ir.Index
	case "NoneType":
		return ir.None
	case "IntegerType":
		if len(arguments) == 2 {
			return integerType(second, ir.Signless)
		}
	case "FunctionType":
		inputs, ok := typesIn(second)
		results, bothOK := typesIn(itemAt(arguments, int64(2)))
		if ok && bothOK {
			return ir.NewFunction(inputs, results)
		}
	case "ComplexType":
		if element, ok := first.(ir.Type); ok {
			return ir.Complex{Element: element}
		}
	case "VectorType", "RankedTensorType", "MemRefType":
		if element, ok := second.(ir.Type); ok && len(arguments) == 2 {
			return shapedType(class, first, element)
		}
	}
	return floatNamed(class)
}

func typesIn(list any) (types []ir.Type, ok bool) {
	items, ok := itemsOf(list)
	for _, item := range items {
		t, isType := item.(ir.Type)
		types, ok = append(types, t), ok && isType
	}
	return types, ok
}

func shapedType(class string, sizes any, element ir.Type) any {
	items, ok := itemsOf(sizes)
	if !ok {
		items = []any{sizes}
	}
	shape := make([]int64, len(items))
	for i, item := range items {
		shape[i], ok = item.(int64)
		if !ok {
			return nil
		}
	}
	switch class {
	case "VectorType":
		return ir.NewVector(shape, nil, element)
	case "MemRefType":
		return ir.NewMemRef(ir.Extents(shape), element, nil, nil)
	}
	return ir.NewTensor(ir.Extents(shape), element, nil)
}
