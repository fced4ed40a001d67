package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// A chain of vector.insert or insert_strided_slice would be quadratic if each link copied all
// rows. So the links share one list of rows, which belongs to the newest. An older one keeps
// only the rows that its successor replaced, and is put together again if it is ever used.

// version is the result of an insert.
type version struct {
	inserted []numberedRow // what its own op put in
	rows     []*Value      // all of them; only the newest version has these
	next     *version      // nil for the newest
	replaced []numberedRow // the rows of this version that next does not have
}

// numberedRow is a row with its place among those of a vector.
type numberedRow struct {
	number int
	row    *Value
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

// replaceRows defines the current op's result as a vector operand with some rows replaced.
func (b *Builder) replaceRows(dest *ir.Use, inserted []numberedRow) {
	older := b.versions()[dest.Value()]
	if older == nil || older.next != nil || dest.Value().Type != dest.Type {
		older = &version{rows: slices.Clone(b.Parts(dest))}
	}
	newest := &version{inserted: inserted, rows: older.rows}
	older.next = newest
	older.rows = nil

	result := b.Op.Result()
	for _, insert := range inserted {
		older.replaced = append(older.replaced, numberedRow{insert.number, newest.rows[insert.number]})
		newest.rows[insert.number] = insert.row
		if b.hasComputed(insert.row) && result.Name() != "" {
			insert.row.nameAfter(result, insert.number, len(newest.rows))
		}
	}
	b.versions()[result] = newest
	delete(b.values, result)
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
		for _, old := range undo.replaced {
			rows[old.number] = old.row
		}
	}
	return rows
}
