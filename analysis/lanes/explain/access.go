package explain

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/lanes/varying"
	"memref-lsp/parser/source"
)

// Headline sums up an access, as in "32-way bank conflict".
func Headline(f *lanes.Figure) string {
	switch {
	case f.Banks != nil && f.Banks.Ways == 1:
		return "no bank conflict"
	case f.Banks != nil:
		return fmt.Sprintf("%d-way bank conflict", f.Banks.Ways)
	case f.Lines != nil:
		return fmt.Sprintf("%s, %s used", source.Count(f.Lines.Count, "cache line"), percent(f.Lines.Used()))
	}
	return "no figure"
}

// Summary is the line of a report for an access.
func Summary(f *lanes.Figure) string {
	what := fmt.Sprintf("%s %s of %s", f.Space, f.Kind, f.MemRef.Ref())
	if f.Bytes > 0 {
		what += ", " + source.Count(f.Bytes, "byte") + " a lane"
	}
	switch {
	case f.Banks != nil:
		return fmt.Sprintf("%s: %s in %s", what, Headline(f), f.Instruction())
	case f.Lines != nil:
		return what + ": " + Headline(f)
	}
	return what + ": no figure, as " + f.Reason
}

// Remark is a few words on an access that does poorly, and else "".
func Remark(f *lanes.Figure) string {
	switch {
	case f.Banks != nil && f.Banks.Ways > 1:
		return fmt.Sprintf("%d-way", f.Banks.Ways)
	case f.Lines != nil && f.Lines.IsPoor():
		return percent(f.Lines.Used()) + " used"
	}
	return ""
}

func percent(share float64) string {
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*share), ".0") + "%"
}

// Access draws the worst wave of an access, and says what would cure it. The cure may be empty.
func Access(f *lanes.Figure, cure lanes.Cure) (text Text) {
	switch {
	case f.Banks != nil:
		text.banks(f)
		text.cures(f, cure)
	case f.Lines != nil:
		text.lines(f)
	default:
		text.sayf("There is no figure, as %s.", f.Reason)
	}
	return text
}

func (t *Text) banks(f *lanes.Figure) {
	worst := &f.Banks.Worst
	t.draw(drawBanks(worst))
	served := fmt.Sprintf("%s serves %s of wave %d together", capital(f.Instruction()), worst.Lanes, worst.Wave)
	if f.Banks.Ways == 1 {
		t.sayf("%s, in one cycle.", served)
		return
	}
	bank, colliding := worst.Busiest()
	who := colliding.String()
	if colliding == worst.Lanes {
		who = "all of them"
	}
	t.sayf("%s, and %s collide in bank %d%s. That costs a wave %s.",
		served, who, bank, worst.When, source.Count(f.Banks.ExtraCycles, "extra cycle"))
}

// capital starts a sentence with a phrase, unless that is a mnemonic.
func capital(phrase string) string {
	if !strings.Contains(phrase, " ") {
		return phrase
	}
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}

func (t *Text) cures(f *lanes.Figure, cure lanes.Cure) {
	var sentences []string
	if align, ways := f.WithAlignment(); ways < f.Banks.Ways && takesAlignment(f.Op) {
		sentences = append(sentences, fmt.Sprintf(
			"If its addresses keep to it, alignment = %d allows a wider instruction, which leaves %s.",
			align, Left(ways)))
	}
	if p := cure.Padding; p != nil {
		sentences = append(sentences, fmt.Sprintf("Padding each row of %s by %s leaves %s, and %s.",
			cure.Buffer.Ref(), source.Count(p.Elements, "element"), Left(p.Ways), Cost(p)))
	}
	if s := cure.Swizzle; s != nil {
		sentences = append(sentences, fmt.Sprintf("Indexing %s by %s in every access leaves %s, and costs no memory.",
			cure.Buffer.Ref(), formulaOf(s), Left(s.Ways)))
	}
	if sentences != nil {
		t.sayf("%s", strings.Join(sentences, " "))
	}
}

func takesAlignment(op *ir.Op) bool {
	return slices.ContainsFunc(op.Def.Attrs, func(attr ir.AttrDef) bool { return attr.Name == "alignment" })
}

// Left words the conflict that a cure leaves.
func Left(ways int) string {
	if ways == 1 {
		return "no conflict"
	}
	return fmt.Sprintf("%d ways", ways)
}

// Cost words that of a padding, as in "costs 256 bytes".
func Cost(p *lanes.Padding) string {
	cost := "costs " + source.Count(p.Bytes, "byte")
	if p.OccupancyAfter < p.OccupancyBefore {
		cost += fmt.Sprintf(", so that a SIMD holds %s, not %d",
			source.Count(p.OccupancyAfter, "wave"), p.OccupancyBefore)
	}
	return cost
}

func formulaOf(s *lanes.Swizzle) string {
	mask := "row"
	if s.Rows > 1 {
		mask = fmt.Sprintf("(row floordiv %d)", s.Rows)
	}
	mask = fmt.Sprintf("(%s mod %d)", mask, s.Period)
	if s.Chunk > 1 {
		mask = fmt.Sprintf("(%s * %d)", mask, s.Chunk)
	}
	return "column xor " + mask
}

func (t *Text) lines(f *lanes.Figure) {
	l := f.Lines
	t.draw(drawLines(l))
	t.sayf("Wave %d wants %d of the %d bytes that it fetches%s.",
		l.Wave, l.UsedBytes, int64(l.Count)*l.LineBytes, l.When)
}

var evidence = map[chip.Evidence]string{
	chip.Assumed:  "Which lanes are served together is assumed from a like case, as no measurement is known.",
	chip.Disputed: "Sources disagree on which lanes are served together.",
	chip.Stated:   "Which lanes are served together is as AMD states it, and is not known to have been measured.",
}

// Assumptions returns what the figure of one access assumes beyond its [Setup], as sentences.
func Assumptions(f *lanes.Figure) (sentences []string) {
	addf := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	switch {
	case f.Banks != nil:
		worst := f.Banks.Worst
		if f.Move == nil && f.Bytes > f.Align {
			addf("The instruction is the one for addresses aligned to %s, which is all that the op promises.",
				source.Count(f.Align, "byte"))
		}
		if f.Kind == trace.Atomic || f.Move != nil {
			worst.Evidence = chip.Assumed
		}
		if worst.Evidence != chip.Measured {
			addf("%s", evidence[worst.Evidence])
		}
	case f.Lines != nil:
		addf("The buffer is taken to start on a line of %d bytes.", f.Lines.LineBytes)
		if _, known := f.Chip.CacheLine(); known == chip.Assumed {
			addf("That size of a line is assumed from a like chip.")
		}
	default:
		return nil
	}
	if f.Shift.Kind != varying.NoCause {
		addf("The worst start in a line is counted, as the true one depends on %s.", f.Shift)
	}
	if f.Guard.Kind != varying.NoCause {
		addf("All lanes that may take part are counted, as a condition depends on %s.", f.Guard)
	}
	if f.IsSampled {
		addf("Only a sample of the trips and blocks was followed.")
	}
	return sentences
}
