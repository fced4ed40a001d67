// Package spv holds a SPIR-V module, and writes it as assembly, as binary and
// in MLIR's SPIR-V dialect. It knows nothing of the code being lowered.
//
// Only what the functions use is written: dead instructions are dropped, and
// types, constants, variables, capabilities and extensions follow from the rest.
package spv

import (
	"cmp"
	"slices"
	"strings"

	"memref-lsp/parser/source"
)

// Module is a SPIR-V module.
type Module struct {
	Kernel    bool // for OpenCL, with physical addresses; else for Vulkan, with logical ones
	Address64 bool // of a Kernel module
	Minor     int  // of the version 1.Minor, which is at most 1.3
	Functions []*Function

	types     map[string]*Type
	constants map[constantKey]*Value
}

type constantKey struct {
	of    *Type
	lanes [16]uint64
	undef bool
}

// NewModule returns an empty module.
func NewModule(kernel, address64 bool, minor int) *Module {
	return &Module{
		Kernel: kernel, Address64: address64, Minor: minor,
		types: map[string]*Type{}, constants: map[constantKey]*Value{},
	}
}

// Op is the name of an instruction without its "Op", as in "IAdd".
type Op string

// Comment is not an instruction but a line of text, in [Instr.Text].
const Comment Op = ";"

// Class is a storage class.
type Class string

// The storage classes that can be written.
const (
	StorageBuffer   Class = "StorageBuffer"
	Uniform         Class = "Uniform"
	PushConstant    Class = "PushConstant"
	Workgroup       Class = "Workgroup"
	CrossWorkgroup  Class = "CrossWorkgroup"
	UniformConstant Class = "UniformConstant"
	Generic         Class = "Generic"
	Private         Class = "Private"
	InFunction      Class = "Function"
	Input           Class = "Input"
	Output          Class = "Output"
	Image           Class = "Image"

	PhysicalStorageBuffer Class = "PhysicalStorageBuffer"
)

// Scopes and memory semantics, which instructions take as constants.
const (
	ScopeDevice    = 1
	ScopeWorkgroup = 2

	Relaxed              = 0
	AcquireRelease       = 0x8
	UniformMemory        = 0x40
	WorkgroupMemory      = 0x100
	CrossWorkgroupMemory = 0x200
)

// Value is anything with an id and a type.
type Value struct {
	Type *Type
	Name string // a wish: the writers make it legal and unique

	Bits        []uint64 // of a constant, one entry per lane
	Global      *Global  // of a variable of the module
	Initial     *Table   // of a variable
	Decorations []Decoration

	undef bool
	stem  string
	def   *Instr
}

// Global describes a variable of the module.
type Global struct {
	From         source.Span
	BuiltIn      string
	Bound        bool
	Set, Binding uint32
}

// Instr is an instruction in a block.
type Instr struct {
	Op       Op
	Result   *Value // nil if there is none
	Args     []*Value
	Literals []uint32  // follow the arguments
	Access   Access    // of a Load or a Store
	Text     string    // the instruction that an ExtInst names, or a comment
	Callee   *Function // of a FunctionCall
	Edges    []Edge    // of a branch
	From     source.Span
}

// Edge leads to a block, with values for its parameters.
type Edge struct {
	To   *Block
	Args []*Value
}

// Block is a list of instructions that ends in a branch or a return. Its
// parameters become OpPhi instructions.
type Block struct {
	Name   string
	Params []*Value
	Instrs []*Instr
	From   source.Span

	Merge    *Block // set in the header of a selection or a loop
	Continue *Block // set in the header of a loop
}

func (b *Block) terminator() *Instr { return b.Instrs[len(b.Instrs)-1] }

// Function is a function, or without blocks the declaration of an imported one.
type Function struct {
	Name      string // must be unique
	From      source.Span
	Params    []*Value
	Result    *Type
	Variables []*Instr // of the storage class Function
	Blocks    []*Block // the blocks of a construct lie between its header and its merge block

	Entry     bool
	LocalSize []uint32 // of an entry point; may be nil for OpenCL
	Modes     []Mode   // its others
	Linkage   *Linkage // nil if only this module knows the function
	Control   []string // hints, such as Inline
	Interface []*Value // variables to declare even if nothing uses them
	Kept      []*Value // values to compute even if nothing uses them
}

// Constant returns a scalar or a vector, given the bits of each lane or one value for all.
func (m *Module) Constant(t *Type, bits ...uint64) *Value {
	lanes := make([]uint64, t.Lanes())
	for i := range lanes {
		lanes[i] = bits[i%len(bits)] & (1<<t.Scalar().Width - 1)
	}
	key := constantKey{of: t}
	copy(key.lanes[:], lanes)
	if m.constants[key] == nil {
		m.constants[key] = &Value{Type: t, Name: constantName(t, lanes), Bits: lanes}
	}
	return m.constants[key]
}

// Undef returns a value of which nothing is known.
func (m *Module) Undef(t *Type) *Value {
	key := constantKey{of: t, undef: true}
	if m.constants[key] == nil {
		m.constants[key] = &Value{Type: t, Name: "undef_" + t.name, undef: true}
	}
	return m.constants[key]
}

// External returns an undefined value with a name, to stand for one that is computed elsewhere.
func External(t *Type, name string) *Value { return &Value{Type: t, Name: name, undef: true} }

// Variable returns a new variable of the module.
func (m *Module) Variable(name string, t *Type, class Class, global Global) *Value {
	return &Value{Type: m.Pointer(t, class), Name: name, Global: &global}
}

// Uniform returns the bits of a constant whose lanes are all the same.
func (v *Value) Uniform() (bits uint64, ok bool) {
	if v.Bits == nil || slices.Min(v.Bits) != slices.Max(v.Bits) {
		return 0, false
	}
	return v.Bits[0], true
}

// Is reports whether every lane of v is the given constant.
func (v *Value) Is(bits uint64) bool {
	own, ok := v.Uniform()
	return ok && own == bits
}

// Wish returns the name that v has in the output, unless that is illegal or taken.
func (v *Value) Wish() string {
	if v.Name != "" || v.def == nil {
		return v.Name
	}
	return v.stem + "_" + strings.ToLower(cmp.Or(v.def.Text, string(v.def.Op)))
}

// Def returns the instruction that computes v, or nil.
func (v *Value) Def() *Instr { return v.def }

// HasExtended reports whether an instruction of GLSL.std.450, or of OpenCL.std
// for a Kernel module, can be written, in the dialect if that is asked.
func (m *Module) HasExtended(name string, dialect bool) bool {
	_, known := m.extendedSet()[name]
	return known && (!dialect || !slices.Contains(notInDialect, name))
}

func (m *Module) extendedSet() map[string]uint32 {
	if m.Kernel {
		return openCLInstructions
	}
	return glslInstructions
}
