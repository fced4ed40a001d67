package ir

// What a definition can say about the threads of a GPU. Each string names one of the op's operands or attributes.

// Launch says that an op starts a grid of threads, which run its callee or else its first region.
type Launch struct {
	Grid, Block  [3]string
	Cluster      [3]string // optional operands
	SharedMemory string    // an optional operand: the bytes of dynamic workgroup memory
}

// Barrier says that a thread waits at an op until all threads of its workgroup have come.
type Barrier struct {
	Fences Fenced
	// CountsWaves says that the hardware only counts the waves that come, so each may wait at an op of its own.
	CountsWaves bool
}

// Fenced is the memory whose earlier writes every thread sees after a [Barrier].
type Fenced uint8

// The choices of [Fenced].
const (
	AllMemory Fenced = iota
	WorkgroupMemory
	NoMemory // the program waits for its accesses with ops of its own
)

// Move says where each thread of an op reads or writes, if that need not be in bounds as an [Access] must.
type Move struct {
	MemRef, Indices string
	Data            string   // the operand, result or type attribute that has the type of what is moved
	Offsets         []string // optional operands and attributes, which count elements from the indices on

	Distances string // a vector with one more such offset for each element of the data
	Mask      string

	InLaneOrder bool // the first lane's indices hold for the wave, and each lane has the slot after the one before
}

// Collective says that an op's result in one thread depends on an operand in other threads.
type Collective struct {
	Kind  CollectiveKind
	Value string // the operand that the threads exchange
	Lane  string // the operand that picks a lane, if the op has one
}

// CollectiveKind says which threads a [Collective] op reads. Attributes have their names in the op's dialect.
type CollectiveKind uint8

// The kinds of [Collective].
const (
	Shuffle         CollectiveKind = iota // the lane that mode makes of Lane, if that is below width
	Rotate                                // the lane (own + offset) mod width
	Broadcast                             // the lane Lane or, without one, the first that is active
	SubgroupReduce                        // all of the subgroup, or of a cluster_size at a cluster_stride, by op
	WorkgroupReduce                       // all of the workgroup, by op or else by the op's region
	Swizzle                               // the lane ((own & and_mask) | or_mask) ^ xor_mask, among 32
	SwapRows                              // the lane own ^ row_length
	Permute                               // the lane Lane / 4
	Ballot                                // every lane, each of which gives one bit
	Patterned                             // lanes that only the hardware's own encoding names
)

// MatrixMultiply says that the lanes of a subgroup together compute A * B + C, and each holds some elements.
// The attributes m, n, k and blocks give the shape. Package chip says which lane holds which element.
type MatrixMultiply struct {
	Family         MatrixFamily
	A, B, C        string
	ScaleA, ScaleB string // the factors for blocks of A and B, if the op has them
}

// MatrixFamily is a kind of matrix instruction.
type MatrixFamily string

// The families.
const (
	MFMA       MatrixFamily = "mfma"
	SparseMFMA MatrixFamily = "smfmac" // A holds two of each four elements along k
	WMMA       MatrixFamily = "wmma"
)

// Intrinsic says that an op is one call of an intrinsic of LLVM.
type Intrinsic struct {
	Name string
	Args []string // operands and integer attributes, in the order of the call
}
