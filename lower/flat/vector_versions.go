package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// A chain of vector.insert would be quadratic if each link copied all rows. So the
// links share one list of rows, which belongs to the newest. An older one keeps only
// the rows that its successor replaced, and is put together again if it is ever used.

// version is the result of a vector.insert.
type version struct {
	next  *version // nil for the newest
	first int      // the number of the first of rows
	rows  []*Value // all of the newest; of any other, those that next replaced
}

// versions holds the version of each inserted vector.
type versions map[*ir.Value]*version

func (b *Builder) versions() versions {
	all := State[versions](b)
	if *all == nil {
		*all = versions{}
	}
	return *all
}

// peekVector returns a vector operand at no cost in its rows, which the next insert may change.
func (b *Builder) peekVector(use *ir.Use) vector {
	if v := use.Value(); v != nil && v.Type == use.Type {
		t := v.Type.(*ir.Vector)
		if rows := b.values[v]; rows != nil {
			return vector{t, rows}
		}
		if newest := b.versions()[v]; newest != nil && newest.next == nil {
			return vector{t, newest.rows}
		}
	}
	return b.vectorAt(use)
}

// replaceRows defines the current op's result as a vector operand with other rows from the given one on.
func (b *Builder) replaceRows(dest *ir.Use, first int, rows []*Value) {
	older := b.versions()[dest.Value()]
	if older == nil || older.next != nil || dest.Value().Type != dest.Type {
		older = &version{rows: slices.Clone(b.Parts(dest))}
	}
	newest := &version{rows: older.rows}
	*older = version{next: newest, first: first, rows: slices.Clone(newest.rows[first:][:len(rows)])}
	copy(newest.rows[first:], rows)

	result := b.Op.Result()
	for i, row := range rows {
		if row.Kind == Computed && row.Def.Source == b.Op && result.Name() != "" {
			row.Stem, row.Role = Stem(result.Ref()), roleOf(result.Type, first+i, len(newest.rows))
		}
	}
	b.versions()[result] = newest
	delete(b.values, result)
	if b.Module.Partial { // which keeps every result
		b.values[result] = b.restore(newest)
	}
}

// restore returns a list of its own with all rows of a version.
func (b *Builder) restore(v *version) []*Value {
	var older []*version
	for ; v.next != nil; v = v.next {
		older = append(older, v)
	}
	b.Spend(len(older) + len(v.rows))
	rows := slices.Clone(v.rows)
	for _, undo := range slices.Backward(older) {
		copy(rows[undo.first:], undo.rows)
	}
	return rows
}
