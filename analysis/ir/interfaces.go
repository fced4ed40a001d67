package ir

// Interfaces is what an op means, as data. Analyses ask this, and never the op's name.
type Interfaces struct {
	Effects        []Effect
	Access         *Access
	Copy           *Copy
	BufferResource *BufferResource
	View           *View
	GetsGlobal     string // the attribute that names the global whose buffer it gives
	Maskable       *Maskable

	Control  Control
	Loop     *Loop
	LoopNest *LoopNest
	Call     *Call

	Computes Computation
	Axis     string // "x", "y" or "z", where the op's name gives that and no attribute does

	Launch     *Launch
	Barrier    *Barrier
	Moves      []Move
	Collective *Collective
	Matrix     *MatrixMultiply
	Intrinsic  *Intrinsic
	Schedules  bool // it only orders or delays the instructions of its own wave, and changes no value
	OnHost     bool // it is a request of the host to the device, so no kernel holds it
}

// Maskable says that an op may stand in the region of a [Masked] op.
type Maskable struct {
	Mask     Derivation // the type of the mask that it takes
	Passthru bool       // the lanes that are off may come from another value
}

var noInterfaces Interfaces

// Interfaces returns those of a well-formed op, and none for any other. The op may be nil.
func (op *Op) Interfaces() *Interfaces {
	if op == nil || op.Def == nil {
		return &noInterfaces
	}
	return &op.Def.Interfaces
}

// Computation says what an op's results are, where that is about integers or masks.
type Computation string

// Functions of two integers, which wrap round.
const (
	Add                Computation = "add"
	Sub                Computation = "subtract"
	Mul                Computation = "multiply"
	DivSigned          Computation = "divide signed"
	DivUnsigned        Computation = "divide unsigned"
	CeilDivSigned      Computation = "divide signed, rounding up"
	CeilDivUnsigned    Computation = "divide unsigned, rounding up"
	FloorDivSigned     Computation = "divide signed, rounding down"
	RemSigned          Computation = "signed remainder"
	RemUnsigned        Computation = "unsigned remainder"
	MinSigned          Computation = "signed minimum"
	MinUnsigned        Computation = "unsigned minimum"
	MaxSigned          Computation = "signed maximum"
	MaxUnsigned        Computation = "unsigned maximum"
	ShiftLeft          Computation = "shift left"
	ShiftRightSigned   Computation = "shift right signed"
	ShiftRightUnsigned Computation = "shift right unsigned"
	And                Computation = "and"
	Or                 Computation = "or"
	Xor                Computation = "xor"
)

// Other computations.
const (
	Compare      Computation = "compare" // by the op's first attribute, a word such as "slt"
	Select       Computation = "select"
	CastSigned   Computation = "cast signed" // it widens by copying the sign bit, or drops high bits
	CastUnsigned Computation = "cast unsigned"

	AffineApply Computation = "affine apply" // these three by the attribute "map"
	AffineMin   Computation = "affine minimum"
	AffineMax   Computation = "affine maximum"
	Linearize   Computation = "linearize" // these two by dynamic_basis and static_basis
	Delinearize Computation = "delinearize"

	Size     Computation = "size"     // of the first operand's dimension that the second gives
	Metadata Computation = "metadata" // the buffer, offset, sizes and strides of the operand

	CreateMask   Computation = "mask"          // true up to the operands
	ConstantMask Computation = "constant mask" // true up to mask_dim_sizes
	Repeat       Computation = "repeat"        // the operand, along the dimensions that it lacks
	Step         Computation = "step"          // each element's own position

	LoopIndex Computation = "loop index" // an induction variable of the structured op around it
)

// Numbers that place a thread on a GPU. Each may have a "dimension" and an "upper_bound".
const (
	ThreadID Computation = "thread id"
	BlockID  Computation = "block id"
	BlockDim Computation = "block size"
	GridDim  Computation = "grid size"
	GlobalID Computation = "global id"
	LaneID   Computation = "lane id"

	SubgroupID   Computation = "subgroup id"
	SubgroupSize Computation = "subgroup size"
	NumSubgroups Computation = "number of subgroups"

	ClusterID        Computation = "cluster id"
	ClusterDim       Computation = "number of clusters"
	ClusterBlockID   Computation = "block id in the cluster"
	ClusterDimBlocks Computation = "cluster size"
)

// Computes reports whether op is well formed and computes the given thing. It may be nil.
func (op *Op) Computes(c Computation) bool { return op.Interfaces().Computes == c }
