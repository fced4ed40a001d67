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
}

func word(text string, n uint32) operand { return operand{text, []uint32{n}} }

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
}

func (m *Module) sequence(write func(statement)) {
	s := &sequencer{survey: m.survey(), write: write}
	s.preamble()
	s.annotations()
	for _, thing := range s.declared {
		switch thing := thing.(type) {
		case *Type:
			s.writeType(thing)
		case *Value:
			s.writeValue(thing)
		}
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
		if s.from = f.From; f.Entry {
			s.add(nil, "EntryPoint", append([]operand{execution, s.id(f), quoted(f.Name)}, idsOf(s, inputs(f))...)...)
		}
	}
	for _, f := range s.functions {
		if size := f.LocalSize; size != nil {
			s.from = f.From
			s.add(nil, "ExecutionMode", s.id(f), word("LocalSize", 17), number(size[0]), number(size[1]), number(size[2]))
		}
	}
}

func (s *sequencer) decorate(thing any, decoration string, operands ...operand) {
	s.add(nil, "Decorate", append([]operand{s.id(thing), word(decoration, decorations[decoration])}, operands...)...)
}

func (s *sequencer) annotations() {
	for _, f := range s.functions {
		if s.from = f.From; len(f.Blocks) == 0 {
			s.decorate(f, "LinkageAttributes", quoted(f.Name), word("Import", 1))
		} else if f.Exported {
			s.decorate(f, "LinkageAttributes", quoted(f.Name), word("Export", 0))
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
	if s.from = g.From; g.Bound {
		s.decorate(v, "DescriptorSet", number(g.Set))
		s.decorate(v, "Binding", number(g.Binding))
	} else if g.BuiltIn != "" {
		s.decorate(v, "BuiltIn", word(g.BuiltIn, builtIns[g.BuiltIn]))
	}
}

func (s *sequencer) writeType(t *Type) {
	var operands []operand
	switch s.from = (source.Span{}); t.Op {
	case "TypeInt":
		operands = []operand{number(uint32(t.Width)), number(0)}
	case "TypeFloat":
		operands = []operand{number(uint32(t.Width))}
	case "TypeVector":
		operands = []operand{s.id(t.Element), number(uint32(t.Len))}
	case "TypeArray":
		operands = []operand{s.id(t.Element), s.id(s.length(t))}
	case "TypePointer":
		operands = []operand{classOperand(t.Class), s.id(t.Element)}
	case "TypeRuntimeArray", "TypeFunction":
		operands = []operand{s.id(t.Element)}
	}
	s.add(t, t.Op, append(operands, idsOf(s, t.Members)...)...)
}

func (s *sequencer) writeValue(v *Value) {
	switch s.from = (source.Span{}); {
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
		words := []uint32{uint32(v.Bits[0]), uint32(v.Bits[0] >> 32)}
		s.add(v, "Constant", operand{literal(v.Type, v.Bits[0]), words[:(v.Type.Width+31)/32]})
	}
}

var noControl = word("None", 0)

func (s *sequencer) define(f *Function) {
	s.from = f.From
	s.add(f, "Function", noControl, s.id(s.signature(f)))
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
	switch s.from = in.From; {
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
	for _, edge := range in.Edges {
		operands = append(operands, s.id(edge.To))
	}
	s.add(in.Result, in.Op, operands...)
}
