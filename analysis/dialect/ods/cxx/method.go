package cxx

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
)

// The methods of MLIR's classes.

func (e *env) method(receiver any, c call) any {
	switch c.name {
	case "isa", "cast", "dyn_cast": // methods up to MLIR 20
		return e.classTest(c.name, c.types, receiver)
	}
	switch receiver := receiver.(type) {
	case builder:
		return e.build(c)
	case *ir.Op:
		return opMethod(receiver, c)
	case ssaValue:
		if c.name == "getType" {
			return receiver.typ
		}
	case int64:
		return integerMethod(receiver, c.name)
	case string:
		return stringMethod(receiver, c.name)
	case []any:
		return listMethod(receiver, c)
	case ir.DialectType:
		if holds, ok := integerTest(receiver, c.name); ok {
			return holds
		}
		return e.parameter(receiver, c.name)
	case ir.Type:
		return typeMethod(receiver, c)
	case ir.Attr:
		return attrMethod(receiver, c)
	}
	return nil
}

func integerMethod(n int64, method string) any {
	switch method {
	case "isNegative":
		return n < 0
	case "isNonNegative":
		return n >= 0
	case "isStrictlyPositive":
		return n > 0
	case "getSExtValue":
		return n
	}
	switch {
	case n < 0: // what it is without a sign depends on its width
	case method == "isPowerOf2":
		return n > 0 && n&(n-1) == 0
	case method == "getZExtValue":
		return n
	}
	return nil
}

func stringMethod(text, method string) any {
	switch method {
	case "empty":
		return text == ""
	case "size":
		return int64(len(text))
	}
	return nil
}

func listMethod(items []any, c call) any {
	switch c.name {
	case "size":
		return int64(len(items))
	case "empty":
		return len(items) == 0
	case "front":
		return itemAt(items, int64(0))
	case "back":
		return itemAt(items, int64(len(items)-1))
	case "getType", "getTypes":
		types := make([]any, len(items))
		for i, item := range items {
			if v, ok := item.(ssaValue); ok {
				types[i] = v.typ
			}
		}
		return types
	}
	return nil
}

func attrMethod(attr ir.Attr, c call) any {
	if c.name == "getType" {
		return ir.TypeOf(attr)
	}
	switch attr := attr.(type) {
	case ir.IntAttr:
		n, isInt := attr.Type.(ir.Int)
		isPlain := attr.Wide == nil && attr.Type != ir.I1 && (!isInt || n.Sign != ir.Unsigned)
		if isPlain && (c.name == "getInt" || c.name == "getSInt" || c.name == "getValue") {
			return attr.Value
		}
	case ir.TypeAttr:
		if c.name == "getValue" {
			return attr.Type
		}
	case ir.StringAttr:
		if c.name == "getValue" {
			return string(attr)
		}
	}
	items, isList := itemsOf(attr)
	switch {
	case !isList:
		return nil
	case c.name == "getValue" || c.name == "asArrayRef":
		return items
	}
	return listMethod(items, c)
}

func hasSign(t ir.Type, sign ir.Sign) bool {
	n, ok := t.(ir.Int)
	return ok && n.Sign == sign
}

// integerTest answers the methods that ask for an integer or an index, which no dialect's type is.
func integerTest(t ir.Type, method string) (holds, ok bool) {
	switch method {
	case "isInteger":
		return ir.Is[ir.Int](t), true
	case "isSignlessInteger":
		return hasSign(t, ir.Signless), true
	case "isSignedInteger":
		return hasSign(t, ir.Signed), true
	case "isUnsignedInteger":
		return hasSign(t, ir.Unsigned), true
	case "isIndex":
		return t == ir.Index, true
	case "isIntOrIndex":
		return t == ir.Index || ir.Is[ir.Int](t), true
	case "isSignlessIntOrIndex":
		return t == ir.Index || hasSign(t, ir.Signless), true
	case "isF16", "isBF16", "isTF32", "isF32", "isF64", "isF80", "isF128":
		return t == ir.Float(strings.ToLower(method[len("is"):])), true
	}
	return false, false
}

func typeMethod(t ir.Type, c call) any {
	if holds, ok := integerTest(t, c.name); ok {
		if holds && len(c.arguments) > 0 {
			return valueOf(equal(int64(ir.BitWidth(t)), c.argument(0)))
		}
		return holds
	}
	switch isFloat := ir.Is[ir.Float](t); c.name {
	case "isIntOrFloat":
		return isFloat || ir.Is[ir.Int](t)
	case "isIntOrIndexOrFloat":
		return isFloat || ir.Is[ir.Int](t) || t == ir.Index
	case "isSignlessIntOrFloat":
		return isFloat || hasSign(t, ir.Signless)
	case "isSignlessIntOrIndexOrFloat":
		return isFloat || hasSign(t, ir.Signless) || t == ir.Index
	case "getWidth", "getIntOrFloatBitWidth":
		return widthOf(t)
	case "hasTrait":
		if len(c.types) == 1 && withoutNamespaces(c.types[0], "mlir") == "ValueSemantics" {
			return ir.Is[*ir.Vector](t) || ir.Is[*ir.Tensor](t)
		}
	}
	switch t := t.(type) {
	case ir.Int:
		if sign := slices.Index([]string{"isSignless", "isSigned", "isUnsigned"}, c.name); sign >= 0 {
			return t.Sign == ir.Sign(sign)
		}
	case ir.Complex:
		if c.name == "getElementType" {
			return t.Element
		}
	case *ir.Tuple:
		if c.name == "getTypes" {
			return listOf(t.Members)
		}
	case *ir.Vector, *ir.Tensor, *ir.MemRef, *ir.UnrankedMemRef:
		return shapedMethod(t, c)
	}
	return nil
}

func widthOf(t ir.Type) any {
	if ir.Is[ir.Int](t) || ir.Is[ir.Float](t) && t != ir.Float("tf32") { // whose width has changed between releases
		return int64(ir.BitWidth(t))
	}
	return nil
}

func shapedMethod(t ir.Type, c call) any {
	shape, ranked := ir.ShapeOf(t)
	switch c.name {
	case "getElementType":
		return ir.ElementOf(t)
	case "getElementTypeBitWidth":
		return widthOf(ir.ElementOf(t))
	case "hasRank":
		return ranked
	case "hasStaticShape":
		return ranked && ir.CountDynamic(shape) == 0
	case "clone":
		if element, ok := c.argument(0).(ir.Type); ok && len(c.arguments) == 1 {
			return ir.WithElement(t, element)
		}
	}
	if !ranked {
		return nil
	}
	switch c.name {
	case "getRank":
		return int64(len(shape))
	case "getShape":
		return sizesOf(shape)
	case "getDimSize":
		return itemAt(sizesOf(shape), c.argument(0))
	case "getNumDynamicDims":
		return int64(ir.CountDynamic(shape))
	case "getNumElements":
		return elementCount(shape)
	}
	switch t := t.(type) {
	case *ir.Vector:
		return vectorMethod(t, c.name)
	case *ir.MemRef:
		if _, isStrided := layout.Of(t); c.name == "isStrided" && isStrided {
			return true
		}
	}
	return nil
}

func vectorMethod(t *ir.Vector, method string) any {
	switch method {
	case "isScalable":
		return t.IsScalable()
	case "allDimsScalable":
		return t.Rank() > 0 && !slices.Contains(t.Scalable, false)
	case "getScalableDims":
		return listOf(t.Scalable)
	}
	return nil
}

func sizesOf(shape []ir.Extent) []any {
	sizes := make([]any, len(shape))
	for i, extent := range shape {
		sizes[i] = int64(ir.DynamicMarker)
		if n, ok := extent.Static(); ok {
			sizes[i] = n
		}
	}
	return sizes
}

func elementCount(shape []ir.Extent) any {
	count := ir.Static(1)
	for _, size := range shape {
		count, _ = count.Mul(size)
	}
	if n, ok := count.Static(); ok {
		return n
	}
	return nil
}

func elementTypeOrSelf(of any) any {
	switch of := of.(type) {
	case ssaValue:
		return ElementTypeOrSelf(of.typ)
	case ir.Type:
		return ElementTypeOrSelf(of)
	}
	return nil
}

// ElementTypeOrSelf is [ir.ElementOf], but unknown for a dialect's type, which may be shaped.
func ElementTypeOrSelf(t ir.Type) ir.Type {
	if ir.Is[ir.DialectType](t) {
		return nil
	}
	return ir.ElementOf(t)
}

// TypeOfUse returns the type that an op writes or implies for an operand, or else that of its value.
func TypeOfUse(use *ir.Use) ir.Type {
	if use.Type != nil {
		return use.Type
	}
	if v := use.Value(); v != nil {
		return v.Type
	}
	return nil
}

func operandsOf(uses []ir.Use) []any {
	values := make([]any, len(uses))
	for i := range uses {
		values[i] = ssaValue{TypeOfUse(&uses[i])}
	}
	return values
}

func resultsOf(results []ir.Value) []any {
	values := make([]any, len(results))
	for i := range results {
		values[i] = ssaValue{results[i].Type}
	}
	return values
}

func opMethod(op *ir.Op, c call) any {
	switch c.name {
	case "getOperation":
		return op
	case "getNumOperands":
		return int64(len(op.Uses))
	case "getNumResults":
		return int64(len(op.Results))
	case "getOperand":
		return itemAt(operandsOf(op.Uses), c.argument(0))
	case "getResult":
		if len(c.arguments) > 0 {
			return itemAt(resultsOf(op.Results), c.argument(0))
		}
	}
	for _, v := range op.Def.Syntax.Vars {
		if v.Kind != parser.AttributeVar && IsGetterOf(c.name, v.Name) {
			return partOf(op, v.Name)
		}
	}
	return nil
}

// IsGetterOf reports whether a method is the one that is generated for a name, as getInBounds is for in_bounds.
func IsGetterOf(method, name string) bool {
	rest, ok := strings.CutPrefix(method, "get")
	return ok && strings.EqualFold(rest, strings.ReplaceAll(name, "_", ""))
}

// partOf returns what $name stands for in a condition on an op.
func partOf(op *ir.Op, name string) any {
	i := slices.IndexFunc(op.Def.Syntax.Vars, func(v parser.Var) bool { return v.Name == name })
	if i < 0 {
		return nil
	}
	var group []any
	v := op.Def.Syntax.Vars[i]
	switch v.Kind {
	case parser.OperandVar:
		group = operandsOf(op.Operands(name))
	case parser.ResultVar:
		group = resultsOf(op.ResultGroup(name))
	case parser.AttributeVar:
		return op.Attr(name) // unknown if it is absent, as it may have a default
	default:
		return nil
	}
	switch {
	case len(group) == 0 && v.Kind == parser.ResultVar && op.Node.Form == parser.Custom:
		return nil // there may be results that the text neither names nor gives a type
	case v.Arity == parser.Variadic:
		return group
	case len(group) == 0:
		return null{}
	}
	return group[0]
}
