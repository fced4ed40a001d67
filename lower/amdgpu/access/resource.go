package access

import (
	"fmt"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/lower/amdgpu/offset"
	"memref-lsp/lower/flat"
)

// recallResource describes a resource again at an access that is shown without the op that made it.
func (p *printer) recallResource(resource *flat.Value) {
	if def := resource.Def; p.partial && def != nil && def.Source != p.instr.Source &&
		strings.HasPrefix(def.Text, "llvm.amdgcn.make.buffer.rsrc") && len(def.Args) == 4 {
		p.describeResource(def)
	}
}

// describeResource shows the four words that a call of make.buffer.rsrc gives, and what its bounds check covers.
func (p *printer) describeResource(made *flat.Instr) {
	stride, records, flags := made.Args[1], made.Args[2], made.Args[3]
	base := addressOf(made.Args[0])
	p.commentf("%s: base = %s", p.register(made.Result(), "rsrc"), p.spell(base)+p.inElements(made.Args[0], base))

	count, fixed := records.Const()
	count &= 1<<p.RecordBits() - 1
	counted := offset.Of(records).Spell(p.name)
	if fixed {
		counted = fmt.Sprint(count)
	}
	if p.Chip == chip.GFX1250 {
		p.commentf("  words = [base[31:0], %s], for %s records", p.wideWords(count, records, stride, flags), counted)
	} else {
		second := p.word("base[47:32]", field{stride, " << 16", stride.Int & 0xffff << 16})
		last := p.word("", field{flags, "", flags.Int & 0xffffffff})
		p.commentf("  words = [base[31:0], %s, %s, %s]", second, counted, last)
	}

	switch {
	case p.isUnchecked(count, flags):
		p.commentf("  the bounds check is off")
	case !stride.Is(0) && made.Overloaded:
		p.commentf("  the bounds check covers %s records of stride %s", counted, p.name(stride))
	case p.Generation == 9 && made.Source.Attr("boundsCheck") != nil && !made.Source.Flag("boundsCheck"):
		p.commentf("  the bounds check covers %s bytes from the base; %s cannot turn it off", counted, p.Name)
	default:
		p.commentf("  the bounds check covers %s bytes from the base", counted)
	}
}

// wideWords writes the last three words of a resource of gfx1250, over all of which the record count is spread.
func (p *printer) wideWords(count int64, records, stride, flags *flat.Value) string {
	second := p.word("base[56:32]", field{records, "[6:0] << 25", count & 0x7f << 25})
	third := p.word("", field{records, "[38:7]", count >> 7 & 0xffffffff})
	last := p.word("",
		field{records, "[44:39]", count >> 39},
		field{stride, " << 12", stride.Int & 0xffff << 12},
		field{flags, " << 28", flags.Int & 0xf << 28})
	return second + ", " + third + ", " + last
}

func (p *printer) isUnchecked(count int64, flags *flat.Value) bool {
	if p.Chip == chip.GFX1250 {
		return count == 1<<p.RecordBits()-1
	}
	return p.Generation > 9 && flags.Is(p.ResourceFlags(false))
}

// inElements says what view's offset lies behind the bytes that were added to a base.
func (p *printer) inElements(pointer *flat.Value, base address) string {
	if pointer.Kind != flat.Computed || pointer.Def.Op != flat.ElementPointer || pointer.Def.Args[0] != base.root {
		return ""
	}
	return " bytes, the view's offset of " + operand(offset.Of(pointer.Def.Args[1]), p.name) + " elements"
}

// field is some bits of a word of a resource.
type field struct {
	from  *flat.Value
	place string // how they get there, if from is not constant
	bits  int64  // if it is
}

func (p *printer) word(base string, fields ...field) string {
	var parts []string
	var constant int64
	if base != "" {
		parts = append(parts, base)
	}
	for _, f := range fields {
		if f.from.Kind == flat.Integer {
			constant |= f.bits
		} else {
			parts = append(parts, p.register(f.from, "")+f.place)
		}
	}
	if constant != 0 || parts == nil {
		parts = append(parts, fmt.Sprintf("%#x", constant))
	}
	return strings.Join(parts, " | ")
}
