package spv

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// survey is what a module's functions need to have declared, and the ids of it all.
type survey struct {
	*Module
	functions    []*Function // declarations first
	declared     []any       // each *Type and module-level *Value, after those that it refers to
	capabilities []string
	extensions   []string
	extended     bool // whether any ExtInst is used

	ids   map[any]string // of each *Type, *Value, *Block and *Function
	taken map[string]int
}

const extendedSetID = "std"

func (m *Module) survey() *survey {
	s := &survey{Module: m, ids: map[any]string{}, taken: map[string]int{extendedSetID: 1}}
	s.functions = slices.SortedStableFunc(slices.Values(m.Functions), func(f, g *Function) int {
		return min(len(f.Blocks), 1) - min(len(g.Blocks), 1)
	})
	if m.Kernel {
		s.need("Addresses", "Kernel")
	} else {
		s.need("Shader")
	}
	if m.Address64 {
		s.need("Int64")
	}
	// Without an entry point, only a library is valid.
	if !slices.ContainsFunc(m.Functions, func(f *Function) bool { return f.Entry }) {
		s.need("Linkage")
	}
	for _, f := range s.functions {
		f.prune()
		s.name(f, f.Name)
	}
	for _, f := range s.functions {
		s.function(f)
	}
	return s
}

func (s *survey) function(f *Function) {
	if f.Exported || len(f.Blocks) == 0 {
		s.need("Linkage")
	}
	if signature := s.signature(f); s.ids[signature] == "" {
		s.declareType(signature, f.Name+"_type")
	}
	for _, v := range slices.Concat(f.Params, f.Interface) {
		s.use(v)
	}
	for _, block := range f.Blocks {
		s.name(block, block.Name)
		for _, v := range block.Params {
			s.use(v)
		}
	}
	for in := range f.instrs {
		for _, v := range in.operands() {
			s.use(v)
		}
		if in.Result != nil {
			s.use(in.Result)
		}
		s.extended = s.extended || in.Op == "ExtInst"
		if in.Op == "AtomicFAddEXT" {
			s.need(fmt.Sprintf("AtomicFloat%dAddEXT", in.Result.Type.Width))
			s.extend("SPV_EXT_shader_atomic_float_add", never)
		} else if in.isAtomic() && in.Result.Type.Width == 64 {
			s.need("Int64Atomics")
		}
	}
}

func (s *survey) use(v *Value) {
	if s.ids[v] != "" {
		return
	}
	s.useType(v.Type)
	if len(v.Bits) > 1 {
		for _, bits := range v.Bits {
			s.use(s.Constant(v.Type.Element, bits))
		}
	}
	if s.name(v, v.Wish()); v.atModuleLevel() {
		s.declared = append(s.declared, v)
	}
	if v.Global != nil && v.Global.BuiltIn == "SubgroupLocalInvocationId" && !s.Kernel {
		s.need("GroupNonUniform")
	}
}

func (v *Value) atModuleLevel() bool { return v.Bits != nil || v.undef || v.Global != nil }

func (s *survey) useType(t *Type) {
	if t != nil && s.ids[t] == "" {
		s.declareType(t, t.name)
	}
}

func (s *survey) declareType(t *Type, name string) {
	s.useType(t.Element)
	for _, member := range t.Members {
		s.useType(member)
	}
	if t.Op == "TypeArray" {
		s.use(s.length(t))
	}
	s.name(t, name)
	s.declared = append(s.declared, t)
	switch {
	case (t.Op == "TypeInt" || t.Op == "TypeFloat") && t.Width != 32:
		s.need(fmt.Sprint(strings.TrimPrefix(string(t.Op), "Type"), t.Width))
	case t.Lanes() > 4:
		s.need("Vector16")
	case t.Class == Generic:
		s.need("GenericPointer")
	case t.Class == StorageBuffer:
		s.extend("SPV_KHR_storage_buffer_storage_class", 3)
		if width := t.innermost().Width; width < 32 {
			s.need(fmt.Sprintf("StorageBuffer%dBitAccess", width))
			s.extend(fmt.Sprintf("SPV_KHR_%dbit_storage", width), map[int]int{8: 5, 16: 3}[width])
		}
	}
}

func (s *survey) length(array *Type) *Value { return s.Constant(s.Int(32), uint64(array.Len)) }

func (s *survey) need(capabilities ...string) {
	for _, capability := range capabilities {
		if !slices.Contains(s.capabilities, capability) {
			s.capabilities = append(s.capabilities, capability)
		}
	}
}

const never = 99

// extend declares an extension, unless the module's version has taken it in.
func (s *survey) extend(extension string, coreSinceMinor int) {
	if s.Minor < coreSinceMinor && !slices.Contains(s.extensions, extension) {
		s.extensions = append(s.extensions, extension)
	}
}

// name gives a thing an id that both spirv-as and MLIR accept, and that nothing else has.
func (s *survey) name(thing any, wish string) {
	const longest = 120
	wish = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, cmp.Or(wish[:min(len(wish), longest)], "t"))
	stem, id := wish, wish
	if wish[0] <= '9' {
		if stem = "v" + wish; strings.Trim(wish, "0123456789") != "" {
			id = stem
		}
	}
	for s.taken[id] > 0 {
		s.taken[stem] = max(s.taken[stem], 1)
		id = stem + "_" + strconv.Itoa(s.taken[stem])
		s.taken[stem]++
	}
	s.ids[thing], s.taken[id] = id, 1
}

// inputs returns the built-in variables that an entry point reads, itself or through its calls.
func inputs(entry *Function) (found []*Value) {
	reached, seen := []*Function{entry}, map[*Function]bool{entry: true}
	for i := 0; i < len(reached); i++ {
		for in := range reached[i].instrs {
			if in.Callee != nil && !seen[in.Callee] {
				reached, seen[in.Callee] = append(reached, in.Callee), true
			}
			if in.Op == "Load" && in.Args[0].Type.Class == Input && !slices.Contains(found, in.Args[0]) {
				found = append(found, in.Args[0])
			}
		}
	}
	return found
}

// models returns the addressing, memory and execution models.
func (m *Module) models() (addressing, memory, execution operand) {
	switch {
	case !m.Kernel:
		return word("Logical", 0), word("GLSL450", 1), word("GLCompute", 5)
	case m.Address64:
		return word("Physical64", 2), word("OpenCL", 2), word("Kernel", 6)
	}
	return word("Physical32", 1), word("OpenCL", 2), word("Kernel", 6)
}
