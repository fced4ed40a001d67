package ir

// Computations on tensors that select or regroup elements, as a [View] does of a memref.
// Lists and attributes have their names in the tensor dialect.
const (
	ExtractSlice  Computation = "extract slice" // of its first operand, by offsets, sizes and strides
	InsertSlice   Computation = "insert slice"  // into its second operand, likewise
	ExpandShape   Computation = "expand shape"  // by reassociation
	CollapseShape Computation = "collapse shape"
)
