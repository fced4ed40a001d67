package ir

import (
	"slices"

	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// RegionDef returns the declaration of the i-th region.
func (d *Def) RegionDef(i int) *RegionDef { return &d.Regions[min(i, len(d.Regions)-1)] }

// customRegions makes every declared region, and binds the arguments that the op's syntax names.
func (b *Builder) customRegions() {
	op := b.Op
	for i := range op.Def.Regions {
		def, slot := &op.Def.Regions[i], parser.Slot(op.Def.firstRegionSlot()+i)
		bound, before := b.bindings(op.Node.Pieces, slot), len(op.Regions)
		for _, nested := range op.Node.Regions {
			if nested.Slot == slot {
				needsEntry := def.Implicit || len(bound) > 0 || op.Has(Graph)
				op.Regions = append(op.Regions, newRegion(b.section, op, nested, needsEntry))
			}
		}
		if len(op.Regions) == before && def.Arity != parser.Variadic {
			op.Regions = append(op.Regions, newRegion(b.section, op, parser.Nested{Region: absentRegion}, false))
		}
		if len(bound) > 0 {
			b.bind(op.Regions[before], bound)
		}
	}
}

func (b *Builder) bind(r *Region, bound []Value) {
	entry := r.Entry()
	if entry == nil {
		entry = &Block{Region: r} // a declaration may name its arguments
	}
	if entry.Label != nil {
		b.Errorf(entry.Span(), CodeRegion, "%s names the arguments of this block, so it can have no label", b.Op.Name())
		return
	}
	for i := range bound {
		bound[i].Block = entry
	}
	r.Bound, entry.Args = bound, bound
}

// ReorderArgs makes the order[i]-th name that the syntax binds the region's i-th argument. Later ones stay.
func (b *Builder) ReorderArgs(region string, order []int) {
	args := b.Op.Region(region).Bound
	written := slices.Clone(args)
	for i, from := range order {
		args[i] = written[from]
		args[i].index = int32(i)
	}
}

func (b *Builder) genericRegions() {
	op := b.Op
	for _, nested := range op.Node.Regions {
		op.Regions = append(op.Regions, newRegion(b.section, op, nested, false))
	}
	regions, successors := op.Def.Regions, op.Def.Successors
	b.checkCount("region", len(op.Regions), len(regions),
		len(regions) > 0 && regions[len(regions)-1].Arity == parser.Variadic)
	b.checkCount("successor", countRole(op.Node.Pieces, parser.Successor), len(successors),
		len(successors) > 0 && successors[len(successors)-1].Arity == parser.Variadic)
}

func (b *Builder) checkCount(noun string, found, declared int, lastIsVariadic bool) {
	if found != declared && (!lastIsVariadic || found < declared-1) {
		b.Errorf(b.Op.NameSpan(), CodeRegion, "%s has %s, not %d", b.Op.Name(), source.Count(declared, noun), found)
	}
}

// checkRegions checks the number of blocks and the entry blocks' arguments, and derives their types.
func (b *Builder) checkRegions() {
	op := b.Op
	for i, r := range op.Regions {
		def, entry := op.Def.RegionDef(i), r.Entry()
		switch {
		case entry == nil && def.Arity != parser.Optional && !def.MayBeEmpty:
			b.Errorf(op.NameSpan(), CodeRegion, "the %s region of %s needs a block", source.Quote(def.Name), op.Name())
		case len(r.Blocks) > 1 && def.OneBlock:
			b.Errorf(op.NameSpan(), CodeRegion, "the %s region of %s has one block, not %d",
				source.Quote(def.Name), op.Name(), len(r.Blocks))
		case entry == nil:
		case entry.Fault != nil || entry.Label != nil && slices.Contains(ValueTypes(entry.Args), nil):
			b.fail(nil)
		case def.Args != nil:
			b.checkArgs(entry, def.Args(op))
		}
	}
}

func (b *Builder) checkArgs(entry *Block, want []Type) {
	if len(entry.Args) != len(want) {
		b.Errorf(b.Op.NameSpan(), CodeSignature, "%s gives this region %s (%s), but it takes %d",
			b.Op.Name(), source.Count(len(want), "argument"), Join(want), len(entry.Args))
		return
	}
	for i, t := range want {
		if arg := &entry.Args[i]; arg.Type == nil {
			arg.Type = t
		} else if !MayEqual(arg.Type, t) {
			b.Errorf(b.Op.NameSpan(), CodeSignature, "%s makes %s %s, but it is declared %s",
				b.Op.Name(), arg.Name(), t, arg.Type)
		}
	}
}
