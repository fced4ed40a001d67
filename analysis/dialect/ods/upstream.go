package ods

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// What MLIR's own dialects say only in C++, for the ops that are most often met beside memref code.

// irregular is the syntax of an op that has no format.
type irregular struct {
	parts []string // that read needs, as another release may declare others
	usage string
	read  func(*parser.Reader)
}

var upstreamSyntax = map[string]irregular{
	"llvm.alloca": {
		[]string{"arraySize", "elem_type", "res"},
		"%count x element-type : (count-type) -> result-type", readAlloca,
	},
	"llvm.call": {
		[]string{"callee", "callee_operands", "result"},
		"@callee(%arguments) : (types) -> result-type", readDirectCall,
	},
}

func readAlloca(r *parser.Reader) {
	r.Accept("inalloca")
	r.Operand("arraySize")
	r.Expect("x")
	r.UntypedAttribute("elem_type")
	r.AttrDict()
	r.Expect(":")
	r.FunctionalType("arraySize", "res")
}

func readDirectCall(r *parser.Reader) {
	skipModifiers(r)
	if r.Peek().Kind != lex.Symbol {
		r.GiveUp()
	}
	r.UntypedAttribute("callee")
	r.OperandList("(", ")", "callee_operands")
	if r.At("vararg") || r.At("[") {
		r.GiveUp()
	}
	r.AttrDict()
	r.Expect(":")
	r.Guess() // each type may have attributes
	r.FunctionalType("callee_operands", "result")
}

// addUpstreamRules adds what two traits lead MLIR's own verifiers to check. Other projects need not follow them.
func (o *opConverter) addUpstreamRules(t traits) {
	if t.has("ReturnLike") {
		o.rules.others = append(o.rules.others, checkReturn)
	}
	if t.implements("SymbolUserOpInterface") && len(o.references) == 1 {
		o.rules.others = append(o.rules.others, reference(o.references[0]).check)
	}
}

// reference is an attribute that names a symbol.
type reference string

// check looks in every table around the op, as it is C++ that chooses among them.
func (name reference) check(c *ir.Checker, op *ir.Op) {
	ref, ok := op.Attr(string(name)).(*ir.SymbolRef)
	if !ok || op.Section().Pass != "" {
		return
	}
	for table := range op.Ancestors() {
		if table.MayHave(ir.SymbolTable) && table.Symbol(ref.Path[0]) != nil {
			return
		}
	}
	c.Errorf(op.AttrSpan(string(name)), ir.CodeSymbol, "there is no symbol %s", lex.SymbolToken(ref.Path[0]))
}

func isReference(storage string) bool { return strings.HasSuffix(storage, "SymbolRefAttr") }

// upstreamDirectives have names too plain to mean the same in another project.
var upstreamDirectives = map[string]parser.Directive{
	"Var(operand)":                                                           readAccVar,
	"VarPtrType(type, attribute)":                                            readAccVarType,
	"AccVar(operand, type)":                                                  readAccDeviceVar,
	"NumGangs(operand, type, attribute, attribute)":                          readNumGangs,
	"DeviceTypeOperands(operand, type, attribute)":                           readDeviceOperands,
	"DeviceTypeOperandsWithKeywordOnly(operand, type, attribute, attribute)": readDeviceClause,
}

// readAccVar reads "varPtr(%a".
func readAccVar(r *parser.Reader, variables []string) {
	if !r.Accept("var") {
		r.Expect("varPtr")
	}
	r.Expect("(")
	r.Operand(variables[0])
}

// readAccVarType reads "type) varType(type)".
func readAccVarType(r *parser.Reader, variables []string) {
	r.Type(variables[0])
	r.Expect(")")
	if r.Accept("varType") {
		r.Expect("(")
		r.UntypedAttribute(variables[1])
		r.Expect(")")
	}
}

// readAccDeviceVar reads "accPtr(%a : type)".
func readAccDeviceVar(r *parser.Reader, variables []string) {
	if !r.Accept("accVar") {
		r.Expect("accPtr")
	}
	r.Expect("(")
	readTypedOperand(r, variables[0])
	r.Expect(")")
}

// readNumGangs reads "{%a : type, ...} [device], ...".
func readNumGangs(r *parser.Reader, variables []string) {
	for more := true; more; more = r.Accept(",") {
		r.List("{", "}", func() { readTypedOperand(r, variables[0]) })
		readDevices(r, variables[2])
	}
}

// readDeviceOperands reads "%a : type [device], ...".
func readDeviceOperands(r *parser.Reader, variables []string) {
	for more := true; more; more = r.Accept(",") {
		readTypedOperand(r, variables[0])
		readDevices(r, variables[2])
	}
}

// readDeviceClause reads nothing, or such operands in parentheses.
func readDeviceClause(r *parser.Reader, variables []string) {
	if !r.Accept("(") {
		return
	}
	if !r.AtValue() {
		r.GiveUp()
	}
	readDeviceOperands(r, variables)
	r.Expect(")")
}

func readTypedOperand(r *parser.Reader, variable string) {
	r.Operand(variable)
	r.Expect(":")
	r.Type(variable)
}

func readDevices(r *parser.Reader, variable string) {
	if r.At("[") {
		r.UntypedAttribute(variable)
	}
}
