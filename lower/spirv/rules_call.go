package spirv

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
	"memref-lsp/parser/lex"
)

// maxName is SPIR-V's limit for a string.
const maxName = 65535

func isPrintable(name string) bool {
	return len(name) <= maxName && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

// lowerFunction takes every part of every argument. The translator decides which of them a caller can supply.
func (p *plan) lowerFunction(b *flat.Builder, op *ir.Op) {
	if !p.partial && p.roots[op] && !environmentOf(op, p.options).equal(p.env) {
		b.Refuse("its spirv.target_env differs from that of the first function, and a module has one; lower it alone")
	}
	f, signature, body := &flat.Function{Name: b.SymbolName(op)}, dialect.Signature(op), bodyOf(op)
	switch {
	case isEntry(op) && len(signature.Results) > 0:
		b.Refuse("an entry point cannot return anything")
	case !isPrintable(f.Name):
		b.Refuse("its name must be printable text of at most %d bytes", maxName)
	case f.Name != op.SymbolName():
		b.Notef("this is named %s, as its own name is taken", lex.SymbolToken(f.Name))
	}
	f.Results = resultTypes(b, op)
	if body == nil {
		for _, t := range signature.Inputs {
			f.Params = append(f.Params, b.Params(nil, "%arg", t)...)
		}
		b.Function(f, nil)
		return
	}
	b.Function(f, func() {
		for i := range signature.Inputs {
			arg := &body.Args[i]
			params := b.Params(arg, arg.Ref(), arg.Type)
			f.Params = append(f.Params, params...)
			if !isUnstridedImage(b, arg.Type) {
				b.Define(arg, params...)
			}
		}
		if op.Is("gpu.func") {
			workgroup, private := dialect.Attributions(op)
			for i := range workgroup {
				allocate(b, &workgroup[i], spv.Workgroup, nil)
			}
			for i := range private {
				allocate(b, &private[i], spv.InFunction, nil)
			}
		}
		b.Body(op.Region("body"))
	})
}

// maxInlined bounds the ops that calls are replaced by, which could double with each level.
const maxInlined = 200_000

func (p *plan) lowerCall(b *flat.Builder, op *ir.Op) {
	callee, results := calleeOf(op), ir.ValueTypes(op.Results)
	switch {
	case callee == nil || b.Snapshot.Invalid(callee):
		b.Refuse("its callee is missing, foreign or broken")
	case p.recursive[op]:
		b.Refuse("it is recursive, which SPIR-V forbids")
	case bodyOf(callee) == nil && mustInline(callee):
		b.Refuse("a function that takes or returns a memref is inlined, and %s has no body", op.Attr("callee"))
	case bodyOf(callee) == nil && !p.partial && !p.library && !p.env.openCL:
		b.Refuse("%s has no body, and Vulkan links no modules", op.Attr("callee"))
	case mustInline(callee):
		p.inline(b, op, callee)
		return
	}
	var types []flat.Type
	for _, t := range results {
		types = append(types, b.PartTypes(t)...)
	}
	call := b.Emit(&flat.Instr{Op: flat.Call, Text: b.SymbolName(callee), Args: b.Scalars(op.Uses)}, types...)
	b.SetEachResult(b.Split(slices.Clone(call.Results), results))
}

func (p *plan) inline(b *flat.Builder, call, callee *ir.Op) {
	body := callee.Region("body")
	p.inlined += p.sizes[callee]
	if p.inlined > maxInlined {
		b.Refuse("it must be inlined, and that has reached its limit of %d ops", maxInlined)
	} else if len(body.Blocks) > 1 {
		b.Refuse("it must be inlined, and %s", unstructured)
	}
	b.Notef("%s is inlined, as SPIR-V can neither pass a view of a buffer nor call an entry point", call.Attr("callee"))
	if !p.partial {
		b.SetEachResult(b.Inline(body, b.PartsOfAll(call.Uses), ir.ValueTypes(call.Results)))
	}
}
