// Package offset sees offsets as sums such as 4*%i + 4100, whose constant an instruction may hold.
package offset

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/lower/flat"
)

// Sum is its terms plus a constant. The zero value is 0.
type Sum struct {
	Terms    []Term
	Constant int64
}

// Term is a multiple of a value.
type Term struct {
	Factor int64
	Value  *flat.Value
}

// maxSteps bounds how many instructions are looked through for one value.
const maxSteps = 64

// Of returns an integer as a sum, which is equal to it modulo its width. It looks
// through the arithmetic that the lowering made up, and through that of the source
// only where a constant is to be found, so that the terms keep their source names.
func Of(v *flat.Value) Sum {
	steps := maxSteps
	return expand(v, &steps).Wrapped(flat.Width(v.Type))
}

// Opaque returns a sum that does not look into its value.
func Opaque(v *flat.Value) Sum {
	if n, ok := v.Const(); ok {
		return Sum{Constant: n}
	}
	return Sum{Terms: []Term{{1, v}}}
}

func expand(v *flat.Value, steps *int) Sum {
	*steps--
	if v.Kind != flat.Computed || *steps < 0 {
		return Opaque(v)
	}
	var sum Sum
	switch def := v.Def; {
	case def.Op == flat.Add, def.Op == flat.Or && isDisjoint(def, steps):
		sum = expand(def.Args[0], steps).Plus(expand(def.Args[1], steps))
	case def.Op == flat.Sub:
		sum = expand(def.Args[0], steps).Plus(expand(def.Args[1], steps).Times(-1))
	case def.Op == flat.Mul && isSmall(def.Args[1], -1<<62, 1<<62):
		sum = expand(def.Args[0], steps).Times(def.Args[1].Int)
	case def.Op == flat.Shl && isSmall(def.Args[1], 0, int64(min(flat.Width(v.Type), 64)-1)):
		sum = expand(def.Args[0], steps).Times(1 << def.Args[1].Int)
	case def.Op == flat.Trunc:
		sum = expand(def.Args[0], steps)
	default:
		return Opaque(v)
	}
	if sum.Constant == 0 && v.Role == "" {
		return Opaque(v)
	}
	return sum
}

func isSmall(v *flat.Value, least, most int64) bool {
	n, ok := v.Const()
	return ok && least <= n && n <= most
}

// isDisjoint reports whether an or sets only bits that are clear, and so is an addition.
func isDisjoint(or *flat.Instr, steps *int) bool {
	n, ok := or.Args[1].Const()
	return ok && n >= 0 && bits.Len64(uint64(n)) <= lowZeros(or.Args[0], steps)
}

// lowZeros returns how many low bits of an integer are certainly clear.
func lowZeros(v *flat.Value, steps *int) int {
	if n, ok := v.Const(); ok {
		return bits.TrailingZeros64(uint64(n))
	}
	*steps--
	if v.Kind != flat.Computed || *steps < 0 {
		return 0
	}
	switch args := v.Def.Args; v.Def.Op {
	case flat.Add, flat.Sub, flat.Or:
		return min(lowZeros(args[0], steps), lowZeros(args[1], steps))
	case flat.And:
		return max(lowZeros(args[0], steps), lowZeros(args[1], steps))
	case flat.Mul:
		return lowZeros(args[0], steps) + lowZeros(args[1], steps)
	case flat.Shl:
		if isSmall(args[1], 0, 63) {
			return lowZeros(args[0], steps) + int(args[1].Int)
		}
	case flat.Trunc, flat.ZExt, flat.SExt:
		return lowZeros(args[0], steps)
	}
	return 0
}

// CannotCarry reports whether the constant lies wholly in low bits that the terms leave clear.
func (s Sum) CannotCarry() bool {
	return s.Constant >= 0 && !slices.ContainsFunc(s.Terms, func(t Term) bool {
		steps := maxSteps
		return bits.TrailingZeros64(uint64(t.Factor))+lowZeros(t.Value, &steps) < bits.Len64(uint64(s.Constant))
	})
}

// IsConstant reports whether the sum has no terms.
func (s Sum) IsConstant() bool { return len(s.Terms) == 0 }

// With returns the same terms with another constant.
func (s Sum) With(constant int64) Sum { return Sum{s.Terms, constant} }

// Plus returns s + t.
func (s Sum) Plus(t Sum) Sum {
	terms := slices.Clone(s.Terms)
	for _, term := range t.Terms {
		if i := slices.IndexFunc(terms, func(old Term) bool { return old.Value == term.Value }); i >= 0 {
			terms[i].Factor += term.Factor
		} else {
			terms = append(terms, term)
		}
	}
	return Sum{slices.DeleteFunc(terms, isZero), s.Constant + t.Constant}
}

// Times returns s * factor.
func (s Sum) Times(factor int64) Sum { return s.mapped(func(n int64) int64 { return n * factor }) }

// Wrapped returns the sum as signed arithmetic of so many bits has it.
func (s Sum) Wrapped(width int) Sum {
	spare := max(64-width, 0)
	return s.mapped(func(n int64) int64 { return n << spare >> spare })
}

func (s Sum) mapped(change func(int64) int64) Sum {
	terms := slices.Clone(s.Terms)
	for i := range terms {
		terms[i].Factor = change(terms[i].Factor)
	}
	return Sum{slices.DeleteFunc(terms, isZero), change(s.Constant)}
}

func isZero(t Term) bool { return t.Factor == 0 }

// Spell writes the sum, with each value as name has it.
func (s Sum) Spell(name func(*flat.Value) string) string {
	var parts []string
	for _, term := range s.Terms {
		parts = append(parts, term.spell(name))
	}
	if s.Constant != 0 || s.IsConstant() {
		parts = append(parts, strconv.FormatInt(s.Constant, 10))
	}
	return strings.ReplaceAll(strings.Join(parts, " + "), " + -", " - ")
}

func (t Term) spell(name func(*flat.Value) string) string {
	switch t.Factor {
	case 1:
		return name(t.Value)
	case -1:
		return "-" + name(t.Value)
	}
	return strconv.FormatInt(t.Factor, 10) + "*" + name(t.Value)
}
