package ir

// LoopNest says that an op runs a body at each point of a nest of loops, on one
// element of each operand, and stores what the body yields in its outputs.
type LoopNest struct {
	Outputs string // the operands that it writes; those before them are its inputs

	// Maps gives, for each operand, the map from the loops to an element.
	Maps func(*Op) []*AffineMap
	// Loops gives the number of loops. If it is nil, the first map has a dimension for each.
	Loops func(*Op) int
	// Implied gives the body that a custom form leaves out, or nil if that cannot be told.
	Implied func(*Op) *Region
}

// LoopBound names the dimension of an operand whose size is a loop's trip count.
type LoopBound struct {
	Operand *Use // nil if there is none, which is an error
	Dim     int
}

// PointShape returns the shape that the loops index. A scalar or a vector has none: it is passed whole.
func PointShape(t Type) []Extent {
	if Is[*Vector](t) {
		return nil
	}
	shape, _ := ShapeOf(t)
	return shape
}

// PointTypes returns what the body of a structured op sees of each operand.
func PointTypes(operands []Use) []Type {
	types := UseTypes(operands)
	for i, t := range types {
		if !Is[*Vector](t) {
			types[i] = ElementOf(t)
		}
	}
	return types
}
