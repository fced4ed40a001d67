package spv

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/parser/source"
)

// statement is an instruction as both the assembly and the binary have it.
type statement struct {
	op         Op
	result, of string // the ids of the result and of its type, if there are any
	operands   []operand
	from       source.Span
}

// operand is a literal in both of its forms, or without words an id.
type operand struct {
	text  string
	words []uint32

	isLastUse bool // of an id, which the writer may then forget
}

func word(text string, n uint32) operand { return operand{text: text, words: []uint32{n}} }

func number(n uint32) operand { return word(strconv.FormatUint(uint64(n), 10), n) }

var stringEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quoted(text string) operand {
	padded := append([]byte(text), make([]byte, 4-len(text)%4)...)
	o := operand{text: `"` + stringEscapes.Replace(text) + `"`}
	for chunk := range slices.Chunk(padded, 4) {
		o.words = append(o.words, binary.LittleEndian.Uint32(chunk))
	}
	return o
}

func classOperand(class Class) operand { return word(string(class), classes[class]) }

// sequencer lays a module out in the order that SPIR-V prescribes.
type sequencer struct {
	*survey
	write func(statement)
	from  source.Span

	scalars map[scalar]string // the ids of the constants that are written, for tables
	cells   int               // how many more there are, each for one cell
}

func sequence(surveyed *survey, write func(statement)) {
	s := &sequencer{survey: surveyed, write: write, scalars: map[scalar]string{}}
	s.preamble()
	s.annotations()
	var tables []*Value // last, so that they can share the constants of the code
	for _, thing := range s.declared {
		switch thing := thing.(type) {
		case *Type:
			s.writeType(thing)
		case *Value:
			if thing.Initial != nil {
				tables = append(tables, thing)
			} else {
				s.writeValue(thing)
			}
		}
	}
	for _, table := range tables {
		s.writeTable(table)
	}
	for _, f := range s.functions {
		s.define(f)
	}
}

func (s *sequencer) id(thing any) operand { return operand{text: s.ids[thing]} }

func idsOf[T any](s *sequencer, things []T) (operands []operand) {
	for _, thing := range things {
		operands = append(operands, s.id(thing))
	}
	return operands
}

// add writes a statement. Its result is a *Value, something else that has an id, or nil.
func (s *sequencer) add(result any, op Op, operands ...operand) {
	st := statement{op: op, result: s.ids[result], operands: operands, from: s.from}
	switch result := result.(type) {
	case *Value:
		if result != nil {
			st.of = s.ids[result.Type]
		}
	case *Function:
		st.of = s.ids[result.Result]
	}
	s.write(st)
}

func (s *sequencer) preamble() {
	for _, capability := range s.capabilities {
		s.add(nil, "Capability", word(capability, capabilities[capability]))
	}
	for _, extension := range s.extensions {
		s.add(nil, "Extension", quoted(extension))
	}
	if s.extended {
		set := map[bool]string{false: "GLSL.std.450", true: "OpenCL.std"}[s.Kernel]
		s.write(statement{op: "ExtInstImport", result: extendedSetID, operands: []operand{quoted(set)}})
	}
	addressing, memory, execution := s.models()
	s.add(nil, "MemoryModel", addressing, memory)
	for _, f := range s.functions {
		s.from = f.From
		if f.Entry {
			head := []operand{execution, s.id(f), quoted(f.Name)}
			s.add(nil, "EntryPoint", append(head, idsOf(s, interfaceOf(f))...)...)
		}
	}
	for _, f := range s.functions {
		s.from = f.From
		if size := f.LocalSize; size != nil {
			s.add(nil, "ExecutionMode", s.id(f), word("LocalSize", 17), number(size[0]), number(size[1]),
				number(size[2]))
		}
		for _, mode := range f.Modes {
			s.add(nil, "ExecutionMode", s.id(f), word(mode.Name, executionModes[mode.Name]), number(mode.Value))
		}
	}
}

func (s *sequencer) decorate(thing any, decoration string, operands ...operand) {
	s.add(nil, "Decorate", append([]operand{s.id(thing), word(decoration, decorations[decoration])}, operands...)...)
}

func (s *sequencer) annotations() {
	for _, f := range s.functions {
		s.from = f.From
		if l := f.Linkage; l != nil {
			s.decorate(f, "LinkageAttributes", quoted(l.Name), word(l.Type, linkageTypes[l.Type]))
		}
	}
	for _, v := range s.decorated {
		s.from = source.Span{}
		if v.def != nil {
			s.from = v.def.From
		}
		for _, decoration := range v.Decorations {
			s.add(nil, "Decorate", append([]operand{s.id(v)}, decoration.operands()...)...)
		}
	}
	for _, thing := range s.declared {
		s.from = source.Span{}
		switch thing := thing.(type) {
		case *Type:
			if thing.Stride != 0 {
				s.decorate(thing, "ArrayStride", number(uint32(thing.Stride)))
			} else if thing.Block {
				s.decorate(thing, "Block")
				s.add(nil, "MemberDecorate", s.id(thing), number(0), word("Offset", decorations["Offset"]), number(0))
			}
		case *Value:
			if thing.Global != nil {
				s.annotateVariable(thing, thing.Global)
			}
		}
	}
}

func (s *sequencer) annotateVariable(v *Value, g *Global) {
	s.from = g.From
	if g.Bound {
		s.decorate(v, "DescriptorSet", number(g.Set))
		s.decorate(v, "Binding", number(g.Binding))
	} else if g.BuiltIn != "" {
		s.decorate(v, "BuiltIn", word(g.BuiltIn, builtIns[g.BuiltIn]))
	}
}

func (s *sequencer) writeType(t *Type) {
	var operands []operand
	s.from = source.Span{}
	switch t.Op {
	case "TypeInt":
		operands = []operand{number(uint32(t.Width)), number(0)}
		if t.Signed {
			operands[1] = number(1)
		}
	case "TypeImage":
		operands = append([]operand{s.id(t.Element)}, t.imageOperands()...)
	case "TypeFloat":
		operands = []operand{number(uint32(t.Width))}
	case "TypeVector":
		operands = []operand{s.id(t.Element), number(uint32(t.Len))}
	case "TypeArray":
		operands = []operand{s.id(t.Element), s.id(s.length(t))}
	case "TypePointer":
		operands = []operand{classOperand(t.Class), s.id(t.Element)}
	case "TypeRuntimeArray", "TypeFunction", "TypeSampledImage":
		operands = []operand{s.id(t.Element)}
	}
	s.add(t, t.Op, append(operands, idsOf(s, t.Members)...)...)
}

func (s *sequencer) writeValue(v *Value) {
	s.from = source.Span{}
	switch {
	case v.Global != nil:
		s.from = v.Global.From
		s.add(v, "Variable", classOperand(v.Type.Class))
	case v.undef:
		s.add(v, "Undef")
	case len(v.Bits) > 1:
		var lanes []operand
		for _, bits := range v.Bits {
			lanes = append(lanes, s.id(s.Constant(v.Type.Element, bits)))
		}
		s.add(v, "ConstantComposite", lanes...)
	case v.Type.IsBool():
		s.add(v, [...]Op{"ConstantFalse", "ConstantTrue"}[v.Bits[0]])
	default:
		c := scalar{v.Type, v.Bits[0]}
		s.scalars[c] = s.ids[v]
		s.add(v, "Constant", c.operand())
	}
}

var noControl = word("None", 0)

func (s *sequencer) define(f *Function) {
	s.from = f.From
	s.add(f, "Function", f.control(), s.id(s.signature(f)))
	for _, param := range f.Params {
		s.add(param, "FunctionParameter")
	}
	incoming := map[*Value][]operand{}
	for _, block := range f.Blocks {
		for _, edge := range block.terminator().Edges {
			for n, param := range edge.To.Params {
				incoming[param] = append(incoming[param], s.id(edge.Args[n]), s.id(block))
			}
		}
	}
	for i, block := range f.Blocks {
		s.from = block.From
		s.add(block, "Label")
		for _, param := range block.Params {
			s.add(param, "Phi", incoming[param]...)
		}
		if i == 0 {
			for _, in := range f.Variables {
				s.from = in.From
				s.add(in.Result, "Variable", classOperand(InFunction))
			}
		}
		for _, in := range block.Instrs {
			s.instruction(in, block)
		}
	}
	s.from = f.From
	s.add(nil, "FunctionEnd")
}

func (s *sequencer) instruction(in *Instr, block *Block) {
	var operands []operand
	s.from = in.From
	switch {
	case in.Op == Comment:
		operands = []operand{{text: in.Text}}
	case in.Op == "ExtInst":
		operands = []operand{{text: extendedSetID}, word(in.Text, s.extendedSet()[in.Text])}
	case in.Callee != nil:
		operands = []operand{s.id(in.Callee)}
	case in.Edges != nil && block.Continue != nil:
		s.add(nil, "LoopMerge", s.id(block.Merge), s.id(block.Continue), noControl)
	case in.Edges != nil && block.Merge != nil:
		s.add(nil, "SelectionMerge", s.id(block.Merge), noControl)
	}
	operands = append(operands, idsOf(s, in.Args)...)
	for _, n := range in.Literals {
		operands = append(operands, number(n))
	}
	operands = append(operands, in.Access.operands()...)
	for _, edge := range in.Edges {
		operands = append(operands, s.id(edge.To))
	}
	s.add(in.Result, in.Op, operands...)
}
