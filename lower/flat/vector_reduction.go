package flat

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// The ops that combine the lanes of one vector.

func init() {
	register(map[string]Rule{
		"vector.reduction":       lowerReduction,
		"vector.multi_reduction": lowerMultiReduction,
		"vector.scan":            lowerScan,
	})
}

func lowerReduction(b *Builder, op *ir.Op) {
	kind, row := b.combiningKind(op.Result().Type), b.Operand("vector")
	on := allLanes(row.Type)
	if mask, masked := b.enclosingMask(); masked {
		on = mask.rows[0]
		if kind.reduce == "fmaximum" {
			b.Notef("lanes that are off count as -infinity; " +
				"upstream 22 counts them as almost 0, which beats a negative lane")
		}
	}
	var acc *Value
	if op.Operand("acc") != nil {
		acc = b.Operand("acc")
	}
	b.SetResults(b.reduceRow(kind, row, on, acc))
}

func lowerMultiReduction(b *Builder, op *ir.Op) {
	source := b.vector("source")
	kept := dialect.KeptDims(source.Vector, op.Ints("reduction_dims")...)
	nest := b.newReductionNest(b.combiningKind(source.Element), source.Vector, kept, source.Rank()-1)
	terms := nest.rowsOf(source, countTo(source.Rank()))
	b.SetResults(nest.reduce(op.Result().Type, b.Parts(op.Operand("acc")), terms)...)
}

func lowerScan(b *Builder, op *ir.Op) {
	source, initial := b.vector("source"), b.vector("initial_value")
	dim, _ := op.Int("reduction_dim")
	others := slices.Delete(slices.Clone(source.Scalable), int(dim), int(dim)+1)
	switch {
	case source.Scalable[dim]:
		b.Refuse("it would have to unroll a scalable dimension, whose length is known only at run time")
	case initial.Element != source.Element || !slices.Equal(initial.Scalable, others):
		b.Refuse("%s is not a slice of %s", initial.Vector, source.Vector)
	}
	b.Notef("upstream 22's passes leave a scan as it is; " +
		"this follows its pattern transform.apply_patterns.vector.lower_scan")

	s := scan{kind: b.combiningKind(source.Element), inclusive: op.Flag("inclusive"), length: int(source.Shape[dim])}
	if int(dim) < source.Rank()-1 {
		s.stride = len(source.rows) / int(product(source.Shape[:dim+1]))
		dest, last := s.run(b, source.rows, initial.rows)
		b.SetEachResult([][]*Value{dest, last})
		return
	}
	s.stride = 1
	dest, last := s.run(b, b.scalarsOf(source), b.scalarsOf(initial))
	b.SetEachResult([][]*Value{b.rowsOfScalars(source.Vector, dest), b.rowsOfScalars(initial.Vector, last)})
}

// scan runs through a list of rows or of scalars, in which the scanned dimension has the given length and stride.
type scan struct {
	kind           combiningKind
	inclusive      bool
	length, stride int
}

// run returns the running results, and the last of each run. An inclusive scan ignores the initial values.
func (s scan) run(b *Builder, source, initial []*Value) (dest, last []*Value) {
	dest = make([]*Value, len(source))
	for i := range source {
		step, before := i/s.stride%s.length, i-s.stride
		switch {
		case step == 0 && s.inclusive:
			dest[i] = source[i]
		case step == 0:
			dest[i], initial = initial[0], initial[1:]
		case s.inclusive:
			dest[i] = b.Combine(s.kind.pair, dest[before], source[i])
		default:
			dest[i] = b.Combine(s.kind.pair, dest[before], source[before])
		}
		if step == s.length-1 {
			last = append(last, dest[i])
		}
	}
	return dest, last
}
