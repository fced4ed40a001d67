package trace

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// How regions and calls hand values on. Only integers and memrefs are, as one flat list of their parts.

func partsIn(t ir.Type) int {
	if memref, ok := t.(*ir.MemRef); ok {
		return stridePart(memref.Rank()-1) + 1
	}
	if ir.Is[*ir.Vector](t) || widthOf(t) == 0 {
		return 0
	}
	return 1
}

func countParts(values []ir.Value) (n int) {
	for i := range values {
		n += partsIn(values[i].Type)
	}
	return n
}

// partsFor returns the parts that some values get from operands. They are unknown unless the operands fit.
func (m *machine) partsFor(receivers []ir.Value, operands []ir.Use) (parts []integer) {
	if len(operands) != len(receivers) {
		return m.unknowns(receivers, varying.Unfollowed)
	}
	for i := range receivers {
		switch t, use := receivers[i].Type, &operands[i]; {
		case partsIn(t) == 0:
		case use.Type != t:
			parts = append(parts, m.unknowns(receivers[i:i+1], varying.Unfollowed)...)
		case ir.IsMemRef(t):
			parts = append(parts, m.viewOf(use).parts()...)
		default:
			parts = append(parts, m.of(use))
		}
	}
	return parts
}

// unknowns returns parts for some values, of which nothing is known.
func (m *machine) unknowns(values []ir.Value, why varying.CauseKind) (parts []integer) {
	for i := range values {
		for range partsIn(values[i].Type) {
			parts = append(parts, m.unknown(&values[i], why))
		}
	}
	return parts
}

// bind gives some values their parts, which change with the given levels.
func (m *machine) bind(values []ir.Value, parts []integer, varies levels) {
	if len(parts) != countParts(values) {
		parts = m.unknowns(values, varying.Unfollowed)
	}
	m.spend(stepCost * len(parts))
	for i := range values {
		for index := range partsIn(values[i].Type) {
			m.bound[part{&values[i], index}] = parts[0].VaryingWith(varies)
			parts = parts[1:]
		}
	}
}

// boundTo returns the parts that some values were last given.
func (m *machine) boundTo(values []ir.Value) (parts []integer) {
	for i := range values {
		for index := range partsIn(values[i].Type) {
			parts = append(parts, m.bound[part{&values[i], index}])
		}
	}
	return parts
}

func (m *machine) bindArguments() {
	args := m.launch.Op.Regions[0].Entry().Args
	for _, given := range m.launch.Arguments {
		if given.Position >= len(args) {
			continue
		}
		arg := &args[given.Position]
		if ir.IsMemRef(arg.Type) {
			m.bound[part{arg, sizePart(given.Dim)}] = varying.Const(given.N)
		} else if partsIn(arg.Type) == 1 {
			m.bound[part{arg, 0}] = varying.Const(given.N)
		}
	}
}
