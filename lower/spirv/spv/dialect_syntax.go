package spv

import (
	"cmp"
	"fmt"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/lex"
)

// notInDialect lists the extended instructions that MLIR 22 has no op for.
var notInDialect = []string{
	"Trunc", "Atan2", "NMin", "NMax",
	"cbrt", "copysign", "erfc", "exp2", "expm1", "fmod", "log2", "log10", "log1p", "trunc", "clz",
}

// syntax says how an op is written after its name, where that is not
// "$args : $a0type". Each $ is replaced by [dialectWriter.field].
var syntax = map[Op]string{
	"Variable":             ": $type",
	"Load":                 `"$class" $args$access : $type`,
	"Store":                `"$class" $args$access : $a1type`,
	"AccessChain":          "$a0[$rest] : $types -> $type",
	"PtrAccessChain":       "$a0[$rest] : $types -> $type",
	"CompositeConstruct":   "$args : ($types) -> $type",
	"CompositeExtract":     "$args[$literals] : $types",
	"CompositeInsert":      "$args[$literals] : $a0type into $type",
	"VectorExtractDynamic": "$a0[$rest] : $types",
	"VectorInsertDynamic":  "$a1, $a0[$a2] : $type, $a2type",
	"VectorShuffle":        "[$literals] $args : $types -> $type",
	"Image":                "$args : $types",
	"ImageFetch":           "$args : $types -> $type",
	"ShiftLeftLogical":     "$args$attrs : $types",
	"ShiftRightLogical":    "$args : $types",
	"ShiftRightArithmetic": "$args : $types",
	"UMulExtended":         "$args : $type",
	"SMulExtended":         "$args : $type",
	"Select":               "$args : $a0type, $type",
	"FunctionCall":         "$callee($args) : ($types) -> $type",
	"Branch":               "$edges",
	"BranchConditional":    "$a0, $edges",
	"ControlBarrier":       "",
	"MemoryBarrier":        "",
	"Return":               "",
	"Unreachable":          "",
	"PackHalf2x16":         "$args : $types -> $type",
	"UnpackHalf2x16":       "$args : $types -> $type",
}

var fieldPattern = lazyregexp.New(`\$\w+`)

func (w *dialectWriter) instruction(in *Instr) {
	if in.Op == Comment {
		w.line(in.From, "// %s", in.Text)
		return
	}
	if in.Op == "Unreachable" { // MLIR forbids it in a function's first block
		w.line(in.From, "spirv.Branch ^never.reached")
		w.line(in.From, "^never.reached:")
	}
	name := string(in.Op)
	form, special := syntax[Op(cmp.Or(in.Text, name))]
	switch {
	case strings.Contains(name, "Convert") || name == "Bitcast":
		form = "$args$attrs : $types to $type"
	case !special:
		form = "$args$attrs : $a0type"
	}
	switch {
	case in.Op == "ExtInst" && w.Kernel:
		name = "CL." + in.Text
	case in.Op == "ExtInst":
		name = "GL." + in.Text
	case in.Op == "AtomicFAddEXT":
		name = "EXT.AtomicFAdd"
	}
	keywords, args := splitKeywords(in)
	text := "spirv." + name + keywords + " " +
		fieldPattern.ReplaceAllStringFunc(form, func(field string) string { return w.field(in, args, field[1:]) })
	if in.Result != nil && in.Result.Type != w.Void() {
		text = w.ref(in.Result) + " = " + text
	}
	w.line(in.From, "%s", strings.TrimSpace(text))
}

func (w *dialectWriter) field(in *Instr, args []*Value, field string) string {
	switch field {
	case "args":
		return w.refs(args)
	case "rest":
		return w.refs(args[1:])
	case "types":
		return dialectTypes(args)
	case "type":
		return dialectType(in.Result.Type)
	case "a0", "a1", "a2":
		return w.ref(args[field[1]-'0'])
	case "a0type", "a1type", "a2type":
		return dialectType(args[field[1]-'0'].Type)
	case "access":
		return dialectAccess(in.Access)
	case "attrs":
		if in.Result == nil || in.Result.Decorations == nil {
			return ""
		}
		return " {" + strings.Join(mapped(in.Result.Decorations, Decoration.attribute), ", ") + "}"
	case "class":
		return string(args[0].Type.Class)
	case "callee":
		return lex.SymbolToken(in.Callee.Name)
	case "literals":
		return strings.Join(mapped(in.Literals, func(n uint32) string { return fmt.Sprint(int32(n), " : i32") }), ", ")
	}
	edge := func(e Edge) string { return "^" + w.ids[e.To] + w.refsAndTypes("(%s : %s)", e.Args) }
	return strings.Join(mapped(in.Edges, edge), ", ")
}

func dialectAccess(access Access) string {
	texts := mapped(access.operands(), func(o operand) string { return o.text })
	if len(texts) == 0 {
		return ""
	}
	texts[0] = lex.Quote(texts[0])
	return " [" + strings.Join(texts, ", ") + "]"
}

// splitKeywords takes out the scopes and memory semantics, which the dialect has as attributes.
func splitKeywords(in *Instr) (keywords string, operands []*Value) {
	args := in.Args
	switch {
	case in.Op == "ControlBarrier":
		return fmt.Sprintf(" %s, %s, %s", scope(args[0]), scope(args[1]), semantics(args[2])), nil
	case in.Op == "MemoryBarrier":
		return fmt.Sprintf(" %s, %s", scope(args[0]), semantics(args[1])), nil
	case in.Op == "AtomicCompareExchange":
		keywords = fmt.Sprintf(" %s %s %s", scope(args[1]), semantics(args[2]), semantics(args[3]))
		return keywords, []*Value{args[0], args[4], args[5]}
	case in.isAtomic():
		return fmt.Sprintf(" %s %s", scope(args[1]), semantics(args[2])), []*Value{args[0], args[3]}
	}
	return "", in.operands()
}

func scope(v *Value) string {
	return map[uint64]string{ScopeDevice: "<Device>", ScopeWorkgroup: "<Workgroup>"}[v.Bits[0]]
}

func semantics(v *Value) string {
	var flags []string
	for _, flag := range []operand{
		word("AcquireRelease", AcquireRelease), word("UniformMemory", UniformMemory),
		word("WorkgroupMemory", WorkgroupMemory), word("CrossWorkgroupMemory", CrossWorkgroupMemory),
	} {
		if uint32(v.Bits[0])&flag.words[0] != 0 {
			flags = append(flags, flag.text)
		}
	}
	return "<" + cmp.Or(strings.Join(flags, "|"), "None") + ">"
}

func dialectTypes(values []*Value) string {
	return strings.Join(mapped(typesOf(values), dialectType), ", ")
}

func dialectType(t *Type) string {
	stride := ""
	if t.Stride != 0 {
		stride = fmt.Sprint(", stride=", t.Stride)
	}
	switch t.Op {
	case "TypeVoid":
		return "()"
	case "TypeBool":
		return "i1"
	case "TypeVector":
		return fmt.Sprintf("vector<%dx%s>", t.Len, dialectType(t.Element))
	case "TypeArray":
		return fmt.Sprintf("!spirv.array<%d x %s%s>", t.Len, dialectType(t.Element), stride)
	case "TypeRuntimeArray":
		return fmt.Sprintf("!spirv.rtarray<%s%s>", dialectType(t.Element), stride)
	case "TypeImage":
		return t.dialectImage()
	case "TypeSampledImage":
		return "!spirv.sampled_image<" + dialectType(t.Element) + ">"
	case "TypePointer":
		return fmt.Sprintf("!spirv.ptr<%s, %s>", dialectType(t.Element), t.Class)
	case "TypeStruct":
		members := strings.Join(mapped(t.Members, dialectType), ", ")
		if t.Block {
			return "!spirv.struct<(" + members + " [0]), Block>"
		}
		return "!spirv.struct<(" + members + ")>"
	}
	return t.name
}

func dialectScalar(t *Type, bits uint64) string {
	text, finite := decimal(t, bits)
	if !finite {
		return fmt.Sprintf("0x%X", bits)
	}
	if t.IsFloat() && !strings.Contains(text, ".") {
		digits := strings.IndexByte(text+"e", 'e')
		return text[:digits] + ".0" + text[digits:]
	}
	return text
}

func dialectConstant(v *Value) string {
	lanes := mapped(v.Bits, func(bits uint64) string { return dialectScalar(v.Type.Scalar(), bits) })
	if len(lanes) == 1 {
		return lanes[0]
	} else if _, same := v.Uniform(); same {
		return "dense<" + lanes[0] + ">"
	}
	return "dense<[" + strings.Join(lanes, ", ") + "]>"
}
