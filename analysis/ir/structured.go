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

// Inputs returns the operands that a structured op only reads. They come first.
func (op *Op) Inputs() []Use { return op.Uses[:len(op.Uses)-len(op.Outputs())] }

// Outputs returns the operands that a structured op writes.
func (op *Op) Outputs() []Use { return op.Operands(op.Def.LoopNest.Outputs) }

// IndexingMaps returns, for each operand of a structured op, the map from its loops to an element.
func (op *Op) IndexingMaps() []*AffineMap { return op.Def.LoopNest.Maps(op) }

// LoopCount returns how many loops a structured op has.
func (op *Op) LoopCount() int {
	if loops := op.Def.LoopNest.Loops; loops != nil {
		return loops(op)
	}
	if maps := op.IndexingMaps(); len(maps) > 0 {
		return maps[0].Dims
	}
	return 0
}

// LoopBounds returns, for each loop of a structured op, the first dimension that it alone indexes.
// The op must have a map for each operand, with a dimension for each loop.
func (op *Op) LoopBounds() []LoopBound {
	bounds := make([]LoopBound, op.LoopCount())
	for i, m := range op.IndexingMaps() {
		for d, e := range m.Results {
			if e.Kind == ExprDim && bounds[e.Value].Operand == nil {
				bounds[e.Value] = LoopBound{&op.Uses[i], d}
			}
		}
	}
	return bounds
}

// PointBody returns what a structured op does at each point, or nil if that cannot be told. Its
// one block takes an element of each operand, and ends by yielding one for each output.
//
// An implied body is in no file, and ops that mean the same share it. Its Op is
// then not the structured op, and its places must not be shown.
func (op *Op) PointBody() *Region {
	if written := op.Regions[0]; written.Entry() != nil {
		if len(written.Entry().Args) != len(op.Uses) {
			return nil // an older spelling
		}
		return written
	}
	if implied := op.Def.LoopNest.Implied; implied != nil {
		return implied(op)
	}
	return nil
}

// UsedArguments reports, for each argument of a block, whether an op in the block uses it.
func (b *Block) UsedArguments() []bool {
	used := make([]bool, len(b.Args))
	for outer := range b.Ops() {
		for op := range outer.Walk() {
			for i := range op.Uses {
				if v := op.Uses[i].Value(); v != nil && v.Op == nil && v.Block == b {
					used[v.Index()] = true
				}
			}
		}
	}
	return used
}
