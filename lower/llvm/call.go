package llvm

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

func init() { register(map[string]flat.Rule{"func.constant": lowerFunctionConstant}) }

func lowerFunctionConstant(b *flat.Builder, op *ir.Op) {
	if d := b.Target.DataLayout; d != nil && d.ProgramSpace != 0 {
		b.Refuse("the data layout puts functions in address space %d, and a function value is in 0", d.ProgramSpace)
	}
	name, _ := calleeOf(b, op.Attr("value"))
	b.SetResults(flat.AddressOf(name, 0))
}

// calleeOf also returns the function's op, which a pass dump may lack.
func calleeOf(b *flat.Builder, ref ir.Attr) (string, *ir.Op) {
	symbol := ref.(*ir.SymbolRef)
	if callee, _ := b.Op.Resolve(symbol); callee != nil {
		return b.SymbolName(callee), callee
	}
	return symbol.Path[0], nil
}

func (c convention) call(b *flat.Builder, op *ir.Op) {
	call := newCall(b)
	if symbol := op.Def.Call.Callee; symbol != "" {
		call.Text, call.callee = calleeOf(b, op.Attr(symbol))
		c = c.of(call.callee)
	} else {
		call.Args = []*flat.Value{b.Operand("callee")}
	}
	uses := op.Operands(op.Def.Call.Arguments)
	for i := range uses {
		call.addArgument(i, c.pass(b, uses[i].Type, b.Parts(&uses[i])))
	}
	types := ir.ValueTypes(op.Results)
	returned := call.emit(c.resultType(b, types)).Result()
	for i, t := range types {
		whole := returned
		if len(types) > 1 {
			whole = b.Field(returned, returned.Type.(*flat.Struct).Fields[i], int64(i))
		}
		b.Define(&op.Results[i], c.accept(b, t, whole)...)
	}
}

// pass returns the arguments for a value.
func (c convention) pass(b *flat.Builder, t ir.Type, parts []*flat.Value) []*flat.Value {
	switch {
	case !ir.IsMemRef(t):
		return []*flat.Value{b.Pack(t, parts)}
	case c.bare:
		checkBare(b, t)
		return parts[1:2]
	}
	return parts
}

// accept returns the parts of a result that a call has returned.
func (c convention) accept(b *flat.Builder, t ir.Type, whole *flat.Value) []*flat.Value {
	switch {
	case c.bare && ir.IsMemRef(t):
		parts := b.Params(nil, "", t) // the type fixes all but the pointers
		parts[0], parts[1] = whole, whole
		return parts
	case ir.Is[*ir.UnrankedMemRef](t):
		return moveToStack(b, b.Unpack(t, whole))
	}
	return b.Unpack(t, whole)
}

// CallIntrinsic lowers an llvm.call_intrinsic, and returns the call. It leaves the
// declaration to LLVM, which completes an overloaded name from the types.
func CallIntrinsic(b *flat.Builder, op *ir.Op) *flat.Instr {
	if len(op.Ints("op_bundle_sizes")) > 0 {
		b.Refuse("operand bundles are not lowered")
	}
	call := newCall(b)
	call.Text, call.Overloaded = op.Keyword("intrin"), true
	for i, arg := range b.Operands("args") {
		call.addArgument(i, []*flat.Value{arg})
	}
	instr := call.emit(convention{}.resultType(b, ir.ValueTypes(op.Results)))
	if len(op.Results) > 0 {
		b.SetResults(instr.Result())
	}
	return instr
}

// pendingCall is the call that the current op becomes. It has the op's own attributes, and those of the callee
// that change the ABI.
type pendingCall struct {
	*flat.Instr
	b      *flat.Builder
	callee *ir.Op // nil unless it is known
	site   flat.CallSite
}

func newCall(b *flat.Builder) *pendingCall {
	return &pendingCall{Instr: &flat.Instr{Op: flat.Call}, b: b}
}

// addArgument passes the op's i-th argument. One in several parts has no attributes.
func (c *pendingCall) addArgument(i int, parts []*flat.Value) {
	c.Args = append(c.Args, parts...)
	if len(parts) != 1 {
		return
	}
	attributes := argAttrs(c.b.Op, i).noting(c.b, "argument "+strconv.Itoa(i)).whole(c.b, parts[0].Type)
	if c.callee != nil {
		attributes = merge(attributes, inABI(argAttrs(c.callee, i).whole(c.b, parts[0].Type)))
	}
	setArgAttributes(&c.site, len(c.Args)-1, attributes)
}

func setArgAttributes(site *flat.CallSite, arg int, attributes []flat.ParamAttribute) {
	if len(attributes) == 0 {
		return
	}
	if site.ArgAttributes == nil {
		site.ArgAttributes = map[int][]flat.ParamAttribute{}
	}
	site.ArgAttributes[arg] = attributes
}

// merge adds the attributes whose names are not there yet.
func merge(own, more []flat.ParamAttribute) []flat.ParamAttribute {
	name := func(a flat.ParamAttribute) string { return strings.Fields(a.Dialect)[0] }
	for _, attribute := range more {
		if !slices.ContainsFunc(own, func(a flat.ParamAttribute) bool { return name(a) == name(attribute) }) {
			own = append(own, attribute)
		}
	}
	return own
}

func (c *pendingCall) emit(results []flat.Type) *flat.Instr {
	b, count := c.b, len(c.b.Op.Results)
	if len(results) > 0 {
		c.site.ResultAttributes = resultAttrs(b.Op, count).noting(b, "the result").whole(b, results[0])
	}
	if len(results) > 0 && c.callee != nil {
		promised := inABI(resultAttrs(c.callee, count).whole(b, results[0]))
		c.site.ResultAttributes = merge(c.site.ResultAttributes, promised)
	}
	for _, attr := range b.Op.Attrs {
		if !c.carry(attr, results) {
			b.Notef("%s is left out, as LLVM has no form for %s here", attr.Name, attr.Value)
		}
	}
	if c.callee != nil {
		c.followCallee()
	}
	c.Site = &c.site
	return b.Emit(c.Instr, results...)
}

// callAttrs are those that mean on a call what they do on a function.
var callAttrs = []string{
	"convergent", "no_unwind", "will_return", "no_inline", "always_inline", "inline_hint", "memory_effects",
}

// carry reports false for an attribute that has a meaning on a call, but not with this value.
func (c *pendingCall) carry(attr ir.NamedAttr, results []flat.Type) (ok bool) {
	switch {
	case attr.Name == "CConv":
		c.site.Convention, ok = callingConvention(attr.Value)
		return ok
	case attr.Name == "TailCallKind":
		kind := dialect.TailCallKind.Get(attr.Value, "value").Text()
		if kind == "tail" || kind == "musttail" || kind == "notail" {
			c.site.Tail = kind
		}
		return c.site.Tail != "" || kind == "none"
	case attr.Name == "fastmathFlags":
		if len(results) > 0 && ir.Is[ir.Float](flat.ScalarOf(results[0])) {
			c.Flags = flat.FastMathFlags(attr.Value)
		}
	case slices.Contains(callAttrs, attr.Name):
		var h flat.Header
		ok = carryAttr(c.b, &h, attr, false)
		c.site.Attributes = append(c.site.Attributes, h.Attributes...)
		c.site.DialectAttrs = append(c.site.DialectAttrs, h.DialectAttrs...)
		return ok
	}
	return true
}

// followCallee makes the call agree with its callee, without which its behaviour is undefined.
func (c *pendingCall) followCallee() {
	if own, _ := callingConvention(c.callee.Attr("CConv")); own != c.site.Convention {
		c.site.Convention = own
		c.b.Notef("this call takes the convention of its callee; " +
			"upstream 22 keeps the call's own CConv, which makes the call undefined")
	}
	c.site.VarArgs = c.callee.Flag("func.varargs")
	if c.site.VarArgs && c.b.Op.Attr("var_callee_type") == nil {
		c.b.Notef("the callee takes a variable number of arguments; upstream 22 fails without a var_callee_type here")
	}
}
