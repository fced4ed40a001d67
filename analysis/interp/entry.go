package interp

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// Find returns the first function of a name, as in "f", "@f" or "@module::@f", that has a body.
// Without a name it is @main, or else the only one.
func Find(snapshot *analysis.Snapshot, name string) (*ir.Op, error) {
	var all []*ir.Op
	for _, section := range snapshot.Sections {
		for op := range section.Root.Walk() {
			if HasBody(op) {
				all = append(all, op)
			}
		}
	}
	if name == "" && len(all) == 1 {
		return all[0], nil
	}
	wanted := strings.ReplaceAll(name, "@", "")
	if name == "" {
		wanted = "main"
	}
	var names []string
	for _, function := range all {
		if hasPath(function, strings.Split(wanted, "::")) {
			return function, nil
		}
		names = append(names, symbolOf(function))
	}
	const mostListed = 10
	switch {
	case len(names) == 0:
		return nil, fmt.Errorf("there is no function with a body to run")
	case len(names) > mostListed:
		names = append(names[:mostListed], "…")
	}
	return nil, fmt.Errorf("there is no function @%s with a body; --func can choose among %s",
		wanted, strings.Join(names, ", "))
}

// hasPath reports whether the names of a symbol and of those around it end as given.
func hasPath(op *ir.Op, path []string) bool {
	for _, name := range slices.Backward(path) {
		if op == nil || op.SymbolName() != name {
			return false
		}
		op = op.Parent()
	}
	return true
}

// CanRun reports whether a function has a body, and arguments that can be made up. It does not look at the body.
func CanRun(function *ir.Op) bool {
	if !HasBody(function) || dialect.Builtin().Lookup(function.Name()) == nil {
		return false
	}
	signature := dialect.Signature(function)
	return !slices.ContainsFunc(signature.Inputs, func(t ir.Type) bool { return !canMakeUp(t) }) &&
		!slices.ContainsFunc(signature.Results, func(t ir.Type) bool { return !isSupported(t) })
}

func isSupported(t ir.Type) bool {
	_, ok := formatOf(t)
	return ok
}

// enter runs the function that the user asks for, and reports on it.
func (m *machine) enter(request Request) {
	op := request.Function
	if !HasBody(op) || dialect.Builtin().Lookup(op.Name()) == nil {
		panic(faultf(op, codeGap, "%s cannot be run: it has an error, or is no function with a body", symbolOf(op)))
	}
	kernel := m.launchAlone(request)
	var f *function
	if kernel != nil {
		f = m.compiled(op, kernel.device)
	} else {
		f = m.compiled(op, nil)
	}
	r := m.newFrame(op, f)
	arguments := m.makeArguments(request, f, r)
	report := reporter{machine: m, function: op, to: m.stdout}
	if op.SymbolName() == "main" {
		report.to = m.stderr
	}
	if kernel != nil {
		kernel.run(f, f.body, r)
	} else {
		m.activate(activation{f, r, op}, f.body)
		report.results(f, r)
	}
	report.changes(arguments)
	report.finish()
}

// launchAlone returns the launch for a function that is a kernel or is to run as one, and else nil.
func (m *machine) launchAlone(request Request) *launch {
	op := request.Function
	block, grid := request.Block, request.Grid
	if len(block) == 0 {
		block = dialect.BlockSize(op)
	}
	if len(grid) == 0 {
		grid = dialect.GridSize(op)
	}
	isDeclared := len(block)+len(grid) > 0 || dialect.IsKernel(op) || op.Has(ir.Attributions)
	if !isDeclared && !needsThreads(op, map[*ir.Op]bool{}) {
		return nil
	}
	l := &launch{machine: m, site: op, body: op, device: m.deviceFor(op), cluster: axes{1, 1, 1}}
	if len(block) == 0 {
		block = []int64{int64(l.device.Wave)}
		m.text = fmt.Appendf(m.text, "%s does not say how large its blocks are, so each is one wave of %d threads\n",
			symbolOf(op), l.device.Wave)
		m.write(op, m.stderr)
	}
	l.block, l.grid, l.dynamicBytes = m.axesOf("block", block), m.axesOf("grid", grid), l.device.LDS
	return l
}

func (m *machine) axesOf(noun string, sizes []int64) axes {
	all := axes{1, 1, 1}
	if len(sizes) > len(all) || slices.ContainsFunc(sizes, func(size int64) bool { return size < 1 }) {
		m.check(fmt.Errorf("a %s has up to three positive sizes, not %s", noun, ir.Join(sizes)))
	}
	copy(all[:], sizes)
	return all
}
