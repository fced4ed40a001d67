package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// Short lists of integers that MLIR stores as dense<[1, 2]> : vector<2xi32>.

var integerElementsAttr = ir.AttrKind{
	Noun:      "dense integers",
	Predicate: ir.All{ir.IsDenseValues, ir.Typed{Is: ir.Element{Is: ir.IsA[ir.Int]{}}}},
}

func intElements(t ir.Type, values []int64) *ir.Elements {
	items := make([]ir.Attr, len(values))
	for i, n := range values {
		items[i] = ir.IntAttr{Value: n, Type: ir.ElementOf(t)}
	}
	return &ir.Elements{Kind: "dense", Body: "[" + ir.Join(values) + "]", Type: t, Values: slices.Values(items)}
}

// elementCount returns the length of a list, which may be absent.
func elementCount(list ir.Attr) int64 {
	if list == nil {
		return 0
	}
	shape, _ := ir.ShapeOf(ir.TypeOf(list))
	count := ir.Static(1)
	for _, size := range shape {
		count, _ = count.Mul(size)
	}
	n, _ := count.Static()
	return n
}

// elementInts returns the integers of a list. Check its length first, as a splat may stand for any number.
func elementInts(list ir.Attr) (values []int64) {
	elements, ok := list.(*ir.Elements)
	if !ok || elements.Values == nil {
		return nil
	}
	for value := range elements.Values {
		values = append(values, value.(ir.IntAttr).Value)
	}
	if elements.Splat {
		return slices.Repeat(values, int(elementCount(list)))
	}
	return values
}
