package describe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values"
	"memref-lsp/analysis/values/origin"
)

// formula is a sum of products of names. No two terms have the same names, and none is zero.
type formula []term

type term struct {
	factor int64
	names  []string
}

// unwieldy stands for a formula that overflows, or is too long to help anyone.
var unwieldy = named("?")

func (t term) isUnwieldy() bool { return slices.Contains(t.names, "?") }

const mostTerms, mostNames = 12, 6

func named(name string) formula { return formula{{1, []string{name}}} }

// formulas is the arithmetic of formulas, which keeps the names of the source.
type formulas struct {
	values *values.Analysis // for Of
}

func (formulas) Const(n int64) formula {
	if n == 0 {
		return nil
	}
	return formula{{factor: n}}
}

func (formulas) Add(a, b formula) formula {
	sum := slices.Clone(a)
	for _, t := range b {
		i := slices.IndexFunc(sum, func(other term) bool { return sameNames(t.names, other.names) })
		if i < 0 {
			sum = append(sum, t)
			continue
		}
		total, ok := ir.Static(sum[i].factor).Add(ir.Static(t.factor))
		if !ok || t.isUnwieldy() {
			return unwieldy
		}
		sum[i].factor, _ = total.Static()
	}
	sum = slices.DeleteFunc(sum, func(t term) bool { return t.factor == 0 })
	if len(sum) > mostTerms {
		return unwieldy
	}
	return sum
}

func sameNames(a, b []string) bool {
	return len(a) == len(b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func (f formulas) Mul(a, b formula) (product formula) {
	for _, x := range a {
		for _, y := range b {
			factor, ok := ir.Static(x.factor).Mul(ir.Static(y.factor))
			if !ok || len(x.names)+len(y.names) > mostNames || x.isUnwieldy() || y.isUnwieldy() {
				return unwieldy
			}
			n, _ := factor.Static()
			product = f.Add(product, formula{{n, slices.Concat(x.names, y.names)}})
		}
	}
	return product
}

// Of returns a constant if the operand always has one value, and else its name.
func (f formulas) Of(use *ir.Use) formula {
	if n, static := f.values.Of(use).Static(); static {
		return f.Const(n)
	}
	return named(use.Ref())
}

// Unknown names a part of a descriptor, as in %m.stride0.
func (formulas) Unknown(memref *ir.Value, part origin.Part) formula {
	name := part.Role
	if part.Role != "offset" {
		name += strconv.Itoa(part.Dim)
	}
	if memref != nil && memref.Name() != "" {
		name = memref.Ref() + "." + name
	}
	return named(name)
}

func (formulas) Static(f formula) (n int64, ok bool) { return f.static() }

func (formulas) Equal(a, b formula) bool {
	return len(formulas{}.Add(a, formulas{}.Mul(b, formula{{factor: -1}}))) == 0
}

func (f formula) static() (n int64, ok bool) {
	return f.constantPart(), len(f) == 0 || len(f) == 1 && len(f[0].names) == 0
}

func (f formula) is(n int64) bool {
	value, ok := f.static()
	return ok && value == n
}

// constantPart returns the value where every name is 0.
func (f formula) constantPart() int64 {
	if i := slices.IndexFunc(f, func(t term) bool { return len(t.names) == 0 }); i >= 0 {
		return f[i].factor
	}
	return 0
}

func (f formula) String() string {
	if len(f) == 0 {
		return "0"
	}
	if first := slices.IndexFunc(f, func(t term) bool { return t.factor > 0 }); first > 0 {
		f = slices.Concat(f[first:], f[:first])
	}
	var out strings.Builder
	for i, t := range f {
		digits, negative := strings.CutPrefix(strconv.FormatInt(t.factor, 10), "-")
		switch {
		case negative && i == 0:
			out.WriteString("-")
		case negative:
			out.WriteString(" - ")
		case i > 0:
			out.WriteString(" + ")
		}
		factors := t.names
		if digits != "1" || len(factors) == 0 {
			factors = append([]string{digits}, factors...)
		}
		fmt.Fprint(&out, strings.Join(factors, "*"))
	}
	return out.String()
}

// names returns each name in the formula once.
func (f formula) names() (names []string) {
	for _, t := range f {
		for _, name := range t.names {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
