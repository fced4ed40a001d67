package llvm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// platform is what the modules around the lowered code say of its machine. An inner module's word wins.
type platform map[string]ir.Attr

const (
	tripleAttr     = "llvm.target_triple"
	dataLayoutAttr = "llvm.data_layout"
	specAttr       = "dlti.dl_spec"
	asmAttr        = "llvm.module_asm"
)

// namedMetadata gives the metadata that each of some attributes of a module becomes.
var namedMetadata = []struct{ attr, name string }{
	{"llvm.ident", "llvm.ident"}, {"llvm.commandline", "llvm.commandline"},
	{"llvm.dependent_libraries", "llvm.dependent-libraries"},
}

var platformAttrs = []string{
	tripleAttr, dataLayoutAttr, specAttr, asmAttr, "llvm.ident", "llvm.commandline", "llvm.dependent_libraries",
}

func platformOf(job flat.Job) platform {
	p := platform{}
	for _, module := range job.Modules() {
		for _, name := range platformAttrs {
			if value := module.Attr(name); value != nil {
				p[name] = value
			}
		}
	}
	return p
}

// DeclaredIndexWidth returns the width of an index that the modules around a job's code give, or else 64.
func DeclaredIndexWidth(job flat.Job) int { return platformOf(job).indexWidth() }

func (p platform) indexWidth() int {
	if width := indexWidthIn(p[specAttr]); width >= 8 && width <= 64 {
		return width
	}
	return 64
}

// indexWidthIn returns what a #dlti.dl_spec says of an index, or 0.
func indexWidthIn(spec ir.Attr) int {
	entry, _ := dialect.DataLayoutEntry(spec, "index")
	width, _ := entry.Int()
	return int(width)
}

func (p platform) text(name string) string {
	text, _ := textOf(p[name])
	return text
}

// texts returns a string, or those of a list.
func (p platform) texts(name string) (texts []string) {
	items := []ir.Attr{p[name]}
	if array, ok := p[name].(*ir.ArrayAttr); ok {
		items = array.Items
	}
	for _, item := range items {
		if text, ok := textOf(item); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// dataLayout returns LLVM's string, or "".
func (p platform) dataLayout() string {
	translated, _ := translateSpec(p[specAttr])
	return cmp.Or(p.text(dataLayoutAttr), translated)
}

// lowerModule lowers a module, and notes where that is not done for the machine that the module names.
func (p platform) lowerModule(b *flat.Builder, module *ir.Op) {
	spec := module.Attr(specAttr)
	for _, name := range platformAttrs {
		if own := module.Attr(name); own != nil && !ir.EqualAttr(own, p[name]) {
			b.Notef("its %s is left out, as all modules of a listing share one; lower its functions one by one", name)
		}
	}
	if width := indexWidthIn(spec); width != 0 && width != b.Target.IndexWidth {
		b.Notef("an index has %d bits here, and not the %d of this module's data layout", b.Target.IndexWidth, width)
	}
	if _, unknown := translateSpec(spec); len(unknown) > 0 && module.Attr(dataLayoutAttr) == nil {
		b.Notef("LLVM's data layout has no entry for %s, so upstream 22 fails here", ir.Join(unknown))
	}
	if module.Attr(tripleAttr) != nil && p.dataLayout() == "" && !is64Bit(p.text(tripleAttr)) {
		b.Notef("it has no data layout, so sizes count 8 bytes for a pointer; give it an %s", dataLayoutAttr)
	}
	b.Symbols(module)
}

func is64Bit(triple string) bool {
	arch, _, _ := strings.Cut(triple, "-")
	return strings.Contains(arch, "64") || slices.Contains([]string{"amdgcn", "s390x", "sparcv9"}, arch)
}

// specLetters gives LLVM's letter for each key of a #dlti.dl_spec whose value is a number that may be 0.
var specLetters = map[string]string{
	"dlti.stack_alignment": "S", "dlti.alloca_memory_space": "A",
	"dlti.global_memory_space": "G", "dlti.program_memory_space": "P",
}

// translateSpec returns LLVM's string for a #dlti.dl_spec, and the keys that such a string cannot have.
func translateSpec(spec ir.Attr) (layout string, unknown []string) {
	var named, typed []string // upstream puts the types last
	for key, value := range dialect.DataLayoutEntries(spec) {
		entry, known := translateEntry(key, value)
		switch {
		case !known:
			unknown = append(unknown, key)
		case entry == "":
		case strings.HasPrefix(key, "dlti."):
			named = append(named, entry)
		default:
			typed = append(typed, entry)
		}
	}
	return strings.Join(append(named, typed...), "-"), unknown
}

func translateEntry(key string, value ir.Param) (entry string, known bool) {
	if letter := specLetters[key]; letter != "" {
		n, ok := value.Int()
		return when(n != 0, fmt.Sprint(letter, n)), ok
	}
	switch key {
	case "index":
		return "", true
	case "dlti.endianness":
		return map[string]string{"big": "E", "little": "e"}[value.Text()], true
	case "dlti.mangling_mode":
		return "m:" + value.Text(), true
	case "dlti.legal_int_widths":
		_, widths, _ := strings.Cut(string(value), ":")
		return "n" + strings.Join(numbersIn(widths), ":"), true
	case "dlti.function_pointer_alignment":
		params, ok := dialect.FunctionPointerAlignment.Read(value.Attr())
		kind := map[bool]string{true: "Fn", false: "Fi"}[params["function_dependent"] == "true"]
		return when(params["alignment"] != "0", kind+params["alignment"].Text()), ok
	}
	return translateTypeEntry(key, value)
}

// translateTypeEntry reads an entry such as i64 = dense<[32, 64]> : vector<2xi64>.
func translateTypeEntry(key string, value ir.Param) (entry string, known bool) {
	literal, _, _ := strings.Cut(string(value), ":")
	numbers := numbersIn(literal)
	if len(numbers) == 0 {
		return "", false
	}
	// nth repeats the last number, as a splat does and as what is left out does.
	nth := func(n int) string { return numbers[min(n, len(numbers)-1)] }
	if space, isPointer := strings.CutPrefix(key, "!llvm.ptr"); isPointer {
		index := nth(0)
		if len(numbers) == 4 {
			index = nth(3)
		}
		space = cmp.Or(strings.Trim(space, "<>"), "0")
		return "p" + strings.Join([]string{space, nth(0), nth(1), nth(2), index}, ":"), true
	}
	isNumberType := len(key) > 1 && (key[0] == 'i' || key[0] == 'f') && strings.Trim(key[1:], "0123456789") == ""
	return key + ":" + nth(0) + when(nth(1) != nth(0), ":"+nth(1)), isNumberType
}

func numbersIn(text string) (numbers []string) {
	lexer := lex.Lexer{Src: text}
	for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
		if token.Kind == lex.Int {
			numbers = append(numbers, token.Text)
		}
	}
	return numbers
}

// printHeader prints what stands before the globals in LLVM IR.
func (p platform) printHeader(out *printer) {
	if layout := p.dataLayout(); layout != "" {
		out.line(nil, "target datalayout = ", lex.Quote(layout))
	}
	if triple := p.text(tripleAttr); triple != "" {
		out.line(nil, "target triple = ", lex.Quote(triple))
	}
	for _, line := range p.texts(asmAttr) {
		out.line(nil, "module asm ", lex.Quote(line))
	}
}

// printMetadata prints what stands after the functions in LLVM IR.
func (p platform) printMetadata(out *printer) {
	nodes := 0
	for _, metadata := range namedMetadata {
		texts := p.texts(metadata.attr)
		if len(texts) == 0 {
			continue
		}
		out.paragraph()
		names := make([]string, len(texts))
		for i, text := range texts {
			names[i] = fmt.Sprint("!", nodes)
			out.line(nil, names[i], " = !{!", lex.Quote(text), "}")
			nodes++
		}
		out.line(nil, "!", metadata.name, " = !{", strings.Join(names, ", "), "}")
	}
}

// dialectAttrs returns the attributes of the module in the LLVM dialect.
func (p platform) dialectAttrs() (attrs []ir.NamedAttr) {
	for _, name := range platformAttrs {
		value := p[name]
		if layout := p.dataLayout(); name == dataLayoutAttr && layout != "" {
			value = ir.StringAttr(layout)
		}
		if value != nil && name != specAttr {
			attrs = append(attrs, ir.NamedAttr{Name: name, Value: value})
		}
	}
	return attrs
}
