// Package flat is the form that all targets share. Views are address arithmetic,
// affine maps are instructions, every loop is one kind of loop, and what is
// constant is folded. It has no memrefs and no vectors of rank above 1: a source
// value is a list of parts (see [Builder.PartTypes]).
//
// A [Target] adds rules for what differs: functions, calls, allocation, GPU ops.
package flat

import (
	"memref-lsp/analysis/ir"
)

// Module is the lowering of one section.
type Module struct {
	Globals   []*Global
	Functions []*Function
	Aliases   []Alias
	Partial   bool // only some ops are in it, so it uses [External] values
	Elided    bool // long initial values are cut short
}

// Alias is a name by which a listing calls a long struct. It holds for that pointer, and not for equal types.
type Alias struct {
	Name   string
	Source *ir.Op
	Type   *Struct
}

// Global is an array with a fixed address.
type Global struct {
	Name     string
	Source   *ir.Op
	Element  Type
	Len      int64
	Space    int
	Align    int64
	Initial  *ir.Elements // nil for text, or if there is no initial value
	Text     string
	External bool // defined elsewhere
	Private  bool
	Constant bool
}

// Function is a definition, or a declaration if it has no blocks.
type Function struct {
	Name    string
	Source  *ir.Op
	Params  []*Value
	Results []Type
	Body    Region
	Header
}

// Region is a list of blocks, each after those that dominate it. It has several
// only where the source has: all else is structured.
type Region struct{ Blocks []*Block }

// Block is a list of instructions, of which the last is a terminator.
type Block struct {
	Name   string
	Source *ir.Op
	Params []*Value
	Instrs []*Instr
}

// Instr is one instruction.
type Instr struct {
	Op      Opcode
	Source  *ir.Op
	Args    []*Value
	Results []*Value

	Text    string   // a predicate, a callee, the kind of an atomic or an assumption, the reason of a gap
	Flags   []string // LLVM's: nsw, nuw, inbounds, exact, nontemporal, fast-math flags
	Type    Type     // what an ElementPointer steps over, or an Alloca holds
	Align   int64    // of an access or an Alloca, or of an Intrinsic's pointers; 0 is natural
	Indices []int64  // a path into an aggregate, a shuffle's mask, a switch's cases, a branch's weights
	Regions []*Region
	Edges   []Edge

	Site *CallSite // of a Call; it may be nil
	ID   *ID       // of a ReadID
	Sync *Sync     // of a Barrier or a Fence

	Uniformity Uniformity
	Removable  bool // a Load that the source does not ask for, so it goes if nothing uses it
	Overloaded bool // a Call of an intrinsic whose name may lack its types, so that LLVM must declare it
}

// Result returns the first result, or nil.
func (i *Instr) Result() *Value {
	if len(i.Results) == 0 {
		return nil
	}
	return i.Results[0]
}

// Edge is a way out of a block.
type Edge struct {
	To   *Block
	Args []*Value
}

// Opcode says what an instruction does. Where LLVM has the instruction, it is
// LLVM's name, with LLVM's meaning and order of arguments.
type Opcode string

// Arithmetic on scalars, or on vectors lane by lane.
const (
	Add    Opcode = "add"
	Sub    Opcode = "sub"
	Mul    Opcode = "mul"
	SDiv   Opcode = "sdiv"
	UDiv   Opcode = "udiv"
	SRem   Opcode = "srem"
	URem   Opcode = "urem"
	And    Opcode = "and"
	Or     Opcode = "or"
	Xor    Opcode = "xor"
	Shl    Opcode = "shl"
	LShr   Opcode = "lshr"
	AShr   Opcode = "ashr"
	FAdd   Opcode = "fadd"
	FSub   Opcode = "fsub"
	FMul   Opcode = "fmul"
	FDiv   Opcode = "fdiv"
	FRem   Opcode = "frem"
	FNeg   Opcode = "fneg"
	ICmp   Opcode = "icmp"
	FCmp   Opcode = "fcmp"
	Select Opcode = "select"
)

// Conversions to the type of the result.
const (
	Trunc         Opcode = "trunc"
	ZExt          Opcode = "zext"
	SExt          Opcode = "sext"
	FPTrunc       Opcode = "fptrunc"
	FPExt         Opcode = "fpext"
	FPToSI        Opcode = "fptosi"
	FPToUI        Opcode = "fptoui"
	SIToFP        Opcode = "sitofp"
	UIToFP        Opcode = "uitofp"
	Bitcast       Opcode = "bitcast"
	PtrToInt      Opcode = "ptrtoint"
	IntToPtr      Opcode = "inttoptr"
	AddrSpaceCast Opcode = "addrspacecast"
)

// Vectors and aggregates.
const (
	ExtractElement Opcode = "extractelement"
	InsertElement  Opcode = "insertelement"
	Shuffle        Opcode = "shufflevector"
	ExtractValue   Opcode = "extractvalue"
	InsertValue    Opcode = "insertvalue"
)

// Memory and calls.
const (
	ElementPointer  Opcode = "getelementptr" // (buffer, index)
	Alloca          Opcode = "alloca"        // (count)
	Load            Opcode = "load"          // (pointer)
	Store           Opcode = "store"         // (value, pointer)
	Atomic          Opcode = "atomicrmw"     // (pointer, value); Text is LLVM's name of the operation
	CompareExchange Opcode = "cmpxchg"       // (pointer, expected, new) gives {old, swapped}
	Assume          Opcode = "assume"        // Text is "align" or "separate_storage"
	Call            Opcode = "call"          // of Text, or of the first argument if that is empty
	Intrinsic       Opcode = "intrinsic"     // a call of Text, such as "llvm.sqrt.f32", that has no effect
)

// The threads of a GPU.
const (
	ReadID  Opcode = "id"      // Text is the target's name for the ID
	Barrier Opcode = "barrier" // Text is the intrinsic, if the target prints LLVM IR
	Fence   Opcode = "fence"
)

// Control flow.
const (
	// If runs Regions[0] or Regions[1]. Each ends in a Yield of the results.
	If Opcode = "if"
	// Loop starts the parameters of Regions[0], its head, with its arguments. The
	// head ends in a Test. Regions[1], the body, may use the head's values and
	// ends in a Yield of the head's next parameters.
	Loop Opcode = "loop"
	// Scope runs a region of several blocks, any of which may Yield the results.
	Scope Opcode = "scope"

	Yield       Opcode = "yield"
	Test        Opcode = "test"   // (go on?, the results of the loop if not...)
	Branch      Opcode = "br"     // along one edge, or by a condition along one of two
	Switch      Opcode = "switch" // Edges[0] is the default, Edges[i+1] is for Indices[i]
	Return      Opcode = "ret"
	Unreachable Opcode = "unreachable"
)

// Instructions that emit no code. A listing shows them as comments.
const (
	// Gap stands for an op that could not be lowered. Its results are [External] values.
	Gap Opcode = "gap"
	// Keep holds on to the parts of the source value named Text, in a partial module.
	Keep Opcode = "keep"
)

// HasEffect reports whether an instruction must stay even if nothing uses it.
func (i *Instr) HasEffect() bool {
	switch i.Op {
	case Load, Store, Atomic, CompareExchange, Barrier, Fence, Assume, Call, Gap, Keep,
		If, Loop, Scope, Yield, Test, Branch, Switch, Return, Unreachable:
		return !i.Removable
	}
	return false
}

// Instrs yields the instructions of all blocks, each before those in its regions.
func (r *Region) Instrs(yield func(*Instr) bool) { r.walk(yield) }

func (r *Region) walk(yield func(*Instr) bool) bool {
	for _, block := range r.Blocks {
		for _, instr := range block.Instrs {
			if !yield(instr) {
				return false
			}
			for _, inner := range instr.Regions {
				if !inner.walk(yield) {
					return false
				}
			}
		}
	}
	return true
}
