package linear

import "slices"

// Template is a form whose only variables are the parameters of a function, by their positions.
// It is plain data, so it outlives the analysis of that function, and a caller can fill it in.
type Template struct {
	constant int64
	terms    []templateTerm
}

// templateTerm is a multiple of a parameter, or of a quotient that is rounded down.
type templateTerm struct {
	factor    int64
	parameter int
	dividend  *Template // if it is a quotient
	divisor   int64
}

// Parameters are the variables that stand for what a function is given.
type Parameters struct{ positions map[*variable]int }

// NewParameters numbers the forms that are variables. The others are constants, which need no number.
func NewParameters(forms []Form) Parameters {
	positions := map[*variable]int{}
	for i, f := range forms {
		if len(f.terms) == 1 {
			positions[f.terms[0].variable] = i
		}
	}
	return Parameters{positions}
}

// AttainedMax is [Form.AttainedMax] in terms of the parameters.
func (p Parameters) AttainedMax(f Form, unguarded Loops) (Template, bool) {
	for range maxSteps {
		template, open := p.express(f, maxQuotients)
		if open < 0 {
			return template, true
		}
		t := f.terms[open]
		end, chosen := t.highestCertain(unguarded)
		if chosen {
			unguarded = unguarded.Without(t.choice)
		}
		rest := Form{f.constant, slices.Delete(slices.Clone(f.terms), open, open+1)}
		replaced, ok := addTimes(rest, end.Form, t.factor)
		if !ok || !end.known {
			break
		}
		f = replaced
	}
	return Template{}, false
}

// maxQuotients is how deeply the divisions of a template nest.
const maxQuotients = 3

// express returns f as a template and -1,
// or else the position of its newest term that is no function of the parameters.
func (p Parameters) express(f Form, quotients int) (template Template, open int) {
	template.constant = f.constant
	for i, t := range slices.Backward(f.terms) {
		if position, ok := p.positions[t.variable]; ok {
			template.terms = append(template.terms, templateTerm{factor: t.factor, parameter: position})
			continue
		}
		if t.quotient == nil || quotients == 0 {
			return Template{}, i
		}
		dividend, open := p.express(t.quotient.dividend, quotients-1)
		if open >= 0 {
			return Template{}, i
		}
		quotient := templateTerm{factor: t.factor, dividend: &dividend, divisor: t.quotient.divisor}
		template.terms = append(template.terms, quotient)
	}
	return template, -1
}

// Instantiate returns a template's value for the given arguments.
func (a *Algebra) Instantiate(template Template, arguments []Form) Form {
	sum := a.Const(template.constant)
	for _, t := range template.terms {
		if t.dividend == nil {
			sum = a.addTimes(sum, arguments[t.parameter], t.factor)
			continue
		}
		quotient := a.FloorDiv(a.Instantiate(*t.dividend, arguments), a.Const(t.divisor))
		sum = a.addTimes(sum, quotient, t.factor)
	}
	return sum
}

// IsConstant reports whether no argument changes the template's value.
func (t Template) IsConstant() bool { return len(t.terms) == 0 }
