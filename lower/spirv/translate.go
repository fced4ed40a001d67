package spirv

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/spirv/spv"
)

// translator turns flat code into a SPIR-V module.
type translator struct {
	*spv.Builder // of the function being translated
	*plan
	out   *listing.Listing
	index *spv.Type

	words   map[any]int // the width of the integers that a buffer must be made of, by its origin
	settled bool        // words is what an earlier attempt found

	source     *ir.Op   // of the instruction being translated
	depth      int      // of the constructs around it
	flags      []string // of that instruction
	lanes      int      // of long vectors so far
	tableCells int64    // so far
	values     map[*flat.Value]value
	functions  map[string]*spv.Function
	builtIns   map[string]*spv.Value
	shared     map[any]value // the buffers of globals, by name or by tableKey
}

func newTranslator(p *plan, out *listing.Listing, words map[any]int) *translator {
	m := spv.NewModule(p.env.openCL, p.env.openCL && p.options.IndexWidth == 64, p.env.minor)
	return &translator{
		Builder: &spv.Builder{Module: m}, plan: p, out: out, index: m.Int(p.options.IndexWidth), words: words,
		settled: len(words) > 0,
		values:  map[*flat.Value]value{}, functions: map[string]*spv.Function{}, builtIns: map[string]*spv.Value{},
		shared: map[any]value{},
	}
}

// refusal unwinds the translation of one instruction. It never leaves [attempt].
type refusal struct{ reason string }

func refuse(format string, args ...any) { panic(refusal{fmt.Sprintf(format, args...)}) }

// attempt returns the reason for which work refuses, or "".
func attempt(work func()) (reason string) {
	defer func() {
		if p := recover(); p != nil {
			r, ok := p.(refusal)
			if !ok {
				panic(p)
			}
			reason = r.reason
		}
	}()
	work()
	return ""
}

func (t *translator) notef(format string, args ...any) { t.out.Notef(t.From, format, args...) }

// gap reports that the current op is not in the output, unless that has just been said.
func (t *translator) gap(reason string) {
	if n := len(t.out.Notes); n > 0 && t.out.Notes[n-1].Span == t.From && t.out.Notes[n-1].Code == listing.CodeGap {
		return
	}
	t.out.Gapf(t.From, "%s is not lowered to %s: %s", t.source.Name(), title, reason)
	if t.Function != nil {
		t.comment("gap: " + reason)
	}
}

// comment keeps the user's text, which a reason may quote, on one line.
func (t *translator) comment(text string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' })
	t.Add(nil, spv.Instr{Op: spv.Comment, Text: strings.Join(words, " ")})
}

// at attributes what follows to an op, and names it after a stem.
func (t *translator) at(op *ir.Op, stem string) {
	if op != nil {
		t.source, t.From, t.Stem = op, op.NameSpan(), identifier(stem)
	}
}

func identifier(name string) string { return strings.ReplaceAll(name, ".", "_") }

// instruction translates one instruction that is no terminator, or leaves a gap in its place.
func (t *translator) instruction(in *flat.Instr) {
	stem := "t"
	if named := slices.Concat(in.Args, in.Results); len(named) > 0 {
		stem = cmp.Or(named[len(named)-1].Stem, stem)
	}
	t.at(in.Source, stem)
	undo, notes := t.Mark(), len(t.out.Notes)
	var results []value
	if reason := attempt(func() { results = t.compute(in) }); reason != "" {
		undo()
		t.at(in.Source, stem)
		t.out.Notes, results = t.out.Notes[:notes], nil
		t.gap(reason)
		for _, result := range in.Results {
			results = append(results, t.unknown(result, reason))
		}
	}
	for i, result := range in.Results {
		id := results[i].id
		isComputed := id != nil && id.Def() != nil
		if isComputed && (id.Name == "" || id.Def().From == t.From && result.Role == "") {
			id.Name = identifier(result.Name())
		}
		t.values[result] = results[i]
	}
}

// unknown stands for a value that a gap, or code outside a partial module, computes.
func (t *translator) unknown(v *flat.Value, whyNot string) value {
	result := value{of: v.Type}
	if reason := attempt(func() { result = t.standIn(v.Type, identifier(v.Name()), spv.External) }); reason != "" {
		result.missing = cmp.Or(whyNot, reason)
	}
	return result
}

// operand returns what a flat value has become, which may be missing.
func (t *translator) operand(v *flat.Value) value {
	result, known := t.values[v]
	if !known {
		result = value{of: v.Type}
		reason := attempt(func() {
			switch {
			case v.IsConstant():
				result = t.constant(v)
			case v.Source != nil && ir.Is[flat.Pointer](v.Type):
				result = t.externalBuffer(v)
			default:
				result = t.unknown(v, "")
			}
		})
		result.missing = cmp.Or(reason, result.missing)
		t.values[v] = result
	}
	if result.late != nil {
		return value{of: result.of, id: result.late()}
	}
	return result
}

func (t *translator) operands(values []*flat.Value) []value {
	all := make([]value, len(values))
	for i, v := range values {
		all[i] = t.operand(v)
	}
	return all
}
