package spv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// survey is what a module's functions need to have declared, and the ids of it all.
type survey struct {
	*Module
	functions    []*Function // declarations first
	declared     []any       // each *Type and module-level *Value, after those that it refers to
	decorated    []*Value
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
	s.moduleNeeds()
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
	s.functionNeeds(f)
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
		s.instructionNeeds(in)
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
	s.name(v, v.Wish())
	if v.atModuleLevel() {
		s.declared = append(s.declared, v)
	}
	if v.Decorations != nil {
		s.decorated = append(s.decorated, v)
	}
	s.valueNeeds(v)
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
	s.typeNeeds(t)
}

func (s *survey) length(array *Type) *Value { return s.Constant(s.Int(32), uint64(array.Len)) }

func (s *survey) name(thing any, wish string) { s.ids[thing] = s.freshID(wish) }

// freshID returns an id that both spirv-as and MLIR accept, and that nothing else has.
func (s *survey) freshID(wish string) string {
	const longest = 120
	wish = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, cmp.Or(wish[:min(len(wish), longest)], "t"))
	stem, id := wish, wish
	if wish[0] <= '9' {
		stem = "v" + wish
		if strings.Trim(wish, "0123456789") != "" {
			id = stem
		}
	}
	for s.taken[id] > 0 {
		s.taken[stem] = max(s.taken[stem], 1)
		id = stem + "_" + strconv.Itoa(s.taken[stem])
		s.taken[stem]++
	}
	s.taken[id] = 1
	return id
}

// interfaceOf returns the Input and Output variables of an entry point: its arguments, and the built-in ones
// that it reads, itself or through its calls.
func interfaceOf(entry *Function) (found []*Value) {
	for _, v := range entry.Interface {
		if v.Type.Class == Input || v.Type.Class == Output {
			found = append(found, v)
		}
	}
	reached, seen := []*Function{entry}, map[*Function]bool{entry: true}
	for i := 0; i < len(reached); i++ {
		for in := range reached[i].instrs {
			if in.Callee != nil && !seen[in.Callee] {
				seen[in.Callee] = true
				reached = append(reached, in.Callee)
			}
			if in.Op == "Load" && in.Args[0].isBuiltIn() && !slices.Contains(found, in.Args[0]) {
				found = append(found, in.Args[0])
			}
		}
	}
	return found
}

func (v *Value) isBuiltIn() bool { return v.Global != nil && v.Global.BuiltIn != "" }
