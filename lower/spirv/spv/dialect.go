package spv

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/lower/listing"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// dialectWriter writes a module in MLIR's SPIR-V dialect.
type dialectWriter struct {
	*survey
	out   *listing.Listing
	depth int

	// Of the function being written, by position in its list of blocks:
	blocks   []*Block
	position map[*Block]int
	lastUse  map[*Value]int
}

// WriteDialect adds the module to a listing as a spirv.module.
func (m *Module) WriteDialect(out *listing.Listing) {
	out.Language = "mlir"
	for _, f := range m.Functions {
		relayBackEdges(f)
	}
	w := &dialectWriter{survey: m.survey(), out: out}
	addressing, memory, execution := w.models()
	w.line(source.Span{}, "spirv.module %s %s requires #spirv.vce<v1.%d, [%s], [%s]> {", addressing.text, memory.text,
		m.Minor, strings.Join(w.capabilities, ", "), strings.Join(w.extensions, ", "))
	w.depth++
	for _, thing := range w.declared {
		if v, ok := thing.(*Value); ok && v.Global != nil {
			w.variable(v)
		}
	}
	for _, f := range w.functions {
		w.function(f)
	}
	for _, f := range w.functions {
		if !f.Entry {
			continue
		}
		symbols := append([]string{lex.SymbolToken(f.Name)}, mapped(interfaceOf(f), w.symbol)...)
		w.line(f.From, "spirv.EntryPoint %q %s", execution.text, strings.Join(symbols, ", "))
		if size := f.LocalSize; size != nil {
			w.line(f.From, `spirv.ExecutionMode %s "LocalSize", %d, %d, %d`, symbols[0], size[0], size[1], size[2])
		}
		for _, mode := range f.Modes {
			w.line(f.From, "spirv.ExecutionMode %s %q, %d", symbols[0], mode.Name, mode.Value)
		}
	}
	w.depth--
	w.line(source.Span{}, "}")
}

// relayBackEdges passes the next values of a loop that has constructs in it through its
// continue block. MLIR 22 serializes a construct's result on a back edge as the id 0.
func relayBackEdges(f *Function) {
	var headers []*Block // of the open loops
	nests := map[*Block]bool{}
	for i, block := range f.Blocks {
		if len(headers) > 0 {
			header := headers[len(headers)-1]
			nests[header] = nests[header] || block.Merge != nil
			if block == header.Continue {
				headers = headers[:len(headers)-1]
				if nests[header] {
					relay(f.Blocks[i-1], block, header)
				}
			}
		}
		if block.Continue != nil {
			headers = append(headers, block)
		}
	}
}

func relay(last, through, header *Block) {
	into, back := &last.terminator().Edges[0], &through.terminator().Edges[0]
	for _, param := range header.Params {
		through.Params = append(through.Params, &Value{Type: param.Type, Name: param.Name + "_relayed"})
	}
	into.Args, back.Args = back.Args, slices.Clone(through.Params)
}

func (w *dialectWriter) line(from source.Span, format string, args ...any) {
	w.out.Add(from, strings.Repeat("  ", w.depth)+fmt.Sprintf(format, args...))
}

func (w *dialectWriter) symbol(v *Value) string { return lex.SymbolToken(w.ids[v]) }

func (w *dialectWriter) variable(v *Value) {
	decoration := ""
	if g := v.Global; g.Bound {
		decoration = fmt.Sprintf(" bind(%d, %d)", g.Set, g.Binding)
	} else if g.BuiltIn != "" {
		decoration = fmt.Sprintf(" built_in(%q)", g.BuiltIn)
	}
	w.line(v.Global.From, "spirv.GlobalVariable %s%s : %s", w.symbol(v), decoration, dialectType(v.Type))
}

func (w *dialectWriter) function(f *Function) {
	params := strings.Join(mapped(f.Params, func(v *Value) string { return w.parameter(f, v) }), ", ")
	head := fmt.Sprintf(`spirv.func %s(%s)`, lex.SymbolToken(f.Name), params)
	if f.Result != w.Void() {
		head += " -> " + dialectType(f.Result)
	}
	head += " " + lex.Quote(f.control().text)
	if f.Linkage != nil {
		head += fmt.Sprintf(" attributes {linkage_attributes = "+
			"#spirv.linkage_attributes<linkage_name = %s, linkage_type = <%s>>}",
			lex.Quote(f.Linkage.Name), f.Linkage.Type)
	}
	if len(f.Blocks) == 0 {
		w.line(f.From, "%s", head)
		return
	}
	w.line(f.From, "%s {", head)
	w.depth++
	w.prologue(f)
	w.body(f)
	w.depth--
	w.line(f.From, "}")
}

func (w *dialectWriter) parameter(f *Function, v *Value) string {
	text := dialectType(v.Type)
	if len(f.Blocks) > 0 {
		text = w.ref(v) + ": " + text
	}
	if v.Decorations != nil { // the dialect has room for one
		text += fmt.Sprintf(" {spirv.decoration = #spirv.decoration<%s>}", v.Decorations[len(v.Decorations)-1])
	}
	return text
}

// prologue writes the values that SPIR-V keeps in the module, and the dialect in each function that uses them.
func (w *dialectWriter) prologue(f *Function) {
	written := map[*Value]bool{}
	for in := range f.instrs {
		_, operands := splitKeywords(in)
		for _, v := range operands {
			if written[v] || !v.atModuleLevel() {
				continue
			}
			written[v] = true
			definition := "spirv.Undef"
			if v.Global != nil {
				definition = "spirv.mlir.addressof " + w.symbol(v)
			} else if v.Bits != nil {
				definition = "spirv.Constant " + dialectConstant(v)
			}
			if v.Bits == nil || v.Type != w.Bool() {
				definition += " : " + dialectType(v.Type)
			}
			w.line(source.Span{}, "%s = %s", w.ref(v), definition)
		}
	}
	for _, in := range f.Variables {
		if in.Result.Initial != nil {
			w.table(in)
		} else {
			w.instruction(in)
		}
	}
}

// body writes each selection and loop as a region. That takes in the branch
// which enters the construct, and ends with the label of its merge block.
func (w *dialectWriter) body(f *Function) {
	w.blocks, w.position, w.lastUse = f.Blocks, map[*Block]int{}, map[*Value]int{}
	for i, block := range f.Blocks {
		w.position[block] = i
		for _, in := range block.Instrs {
			for _, v := range in.operands() {
				w.lastUse[v] = i
			}
		}
	}
	results := map[*Block][]*Value{} // of the open regions, by merge block
	for i, block := range f.Blocks {
		if i > 0 {
			w.label(block)
		}
		if values, closes := results[block]; closes {
			w.line(block.From, "spirv.mlir.merge%s", w.refsAndTypes(" %s : %s", values))
			w.depth--
			w.line(block.From, "}")
		}
		for _, in := range block.Instrs {
			if kind, merge := opened(block, in); merge != nil {
				results[merge] = w.escaping(i+1, merge)
				w.open(in.From, kind, results[merge])
			}
			w.instruction(in)
		}
	}
}

// opened returns the construct that an instruction of a block enters, if any.
func opened(block *Block, in *Instr) (kind string, merge *Block) {
	switch {
	case in.Edges == nil:
	case block.Merge != nil && block.Continue == nil:
		return "selection", block.Merge
	case in.Edges[0].To.Continue != nil && in.Edges[0].To.Continue != block:
		return "loop", in.Edges[0].To.Merge
	}
	return "", nil
}

// escaping returns the values of a construct that are used after it.
func (w *dialectWriter) escaping(first int, merge *Block) (values []*Value) {
	end := w.position[merge]
	for _, block := range w.blocks[first:end] {
		values = append(values, block.Params...)
		for _, in := range block.Instrs {
			values = append(values, in.Result)
		}
	}
	return slices.DeleteFunc(append(values, merge.Params...), func(v *Value) bool { return w.lastUse[v] < end })
}

// open starts a region. Its results take the names that they have inside it.
func (w *dialectWriter) open(from source.Span, kind string, results []*Value) {
	if len(results) == 0 {
		w.line(from, "spirv.mlir.%s {", kind)
	} else {
		w.line(from, "%s = spirv.mlir.%s -> %s {", w.refs(results), kind, dialectTypes(results))
	}
	w.depth++
}

func (w *dialectWriter) label(block *Block) {
	params := ""
	if len(block.Params) > 0 {
		params = "(" + w.typed(block.Params) + ")"
	}
	w.depth--
	w.line(block.From, "^%s%s:", w.ids[block], params)
	w.depth++
}

func (w *dialectWriter) ref(v *Value) string { return "%" + w.ids[v] }

func (w *dialectWriter) refs(values []*Value) string {
	return strings.Join(mapped(values, w.ref), ", ")
}

func (w *dialectWriter) typed(values []*Value) string {
	return strings.Join(mapped(values, func(v *Value) string { return w.ref(v) + ": " + dialectType(v.Type) }), ", ")
}

// refsAndTypes fills a format with the names and the types of values, and is empty if there are none.
func (w *dialectWriter) refsAndTypes(format string, values []*Value) string {
	if len(values) == 0 {
		return ""
	}
	return fmt.Sprintf(format, w.refs(values), dialectTypes(values))
}

func mapped[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}
