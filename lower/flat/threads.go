package flat

import "memref-lsp/analysis/ir"

// What a GPU adds: numbers that place a thread, and ways for threads to wait for each other.

// ID is a number that places a thread on a GPU.
type ID struct {
	Kind ir.Computation // such as [ir.ThreadID] or [ir.GridDim]
	Axis int            // 0 to 2, for x to z; or NoAxis
}

// NoAxis is the axis of an [ID] that has none, such as a lane's.
const NoAxis = -1

// Uniformity says whether the lanes of a subgroup get the same result from an instruction.
type Uniformity uint8

// The kinds of [Uniformity].
const (
	LikeArgs Uniformity = iota // they do if they pass the same arguments
	Uniform                    // they always do
	PerLane                    // they may not, whatever the arguments
)

// Sync says what a Barrier or a Fence orders.
type Sync struct {
	Scope    SyncScope
	Ordering Ordering
	// WorkgroupMemoryOnly leaves the accesses to all other memory unordered.
	WorkgroupMemoryOnly bool
}

// SyncScope is a set of threads, by LLVM's name for it.
type SyncScope string

// The scopes.
const (
	Subgroup  SyncScope = "wavefront"
	Workgroup SyncScope = "workgroup"
	Device    SyncScope = "agent"
)

// Ordering is a memory ordering, by LLVM's name for it.
type Ordering string

// The orderings.
const (
	Unordered      Ordering = "" // a Barrier that only waits
	Acquire        Ordering = "acquire"
	Release        Ordering = "release"
	AcquireRelease Ordering = "acq_rel"
)

// ReadID reads an id as an integer of type t. name is the target's for it: an intrinsic, or a built-in variable.
func (b *Builder) ReadID(id ID, name string, t Type, args ...*Value) *Value {
	read := &Instr{Op: ReadID, ID: &id, Text: name, Args: args, Uniformity: id.uniformity()}
	return b.Emit(read, t).Result()
}

func (id ID) uniformity() Uniformity {
	switch id.Kind {
	case ir.ThreadID, ir.GlobalID, ir.LaneID:
		return PerLane
	}
	return Uniform
}

// Barrier waits for all threads of a scope. intrinsic is what LLVM IR calls for that, on a target that prints it.
func (b *Builder) Barrier(sync Sync, intrinsic string) {
	b.Emit(&Instr{Op: Barrier, Sync: &sync, Text: intrinsic})
}

// Fence orders this thread's accesses as the threads of a scope see them.
func (b *Builder) Fence(sync Sync) {
	b.Emit(&Instr{Op: Fence, Sync: &sync})
}
