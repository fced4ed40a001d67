package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// The linalg ops that cut a tensor into tiles and put it together again.

func linalgPackOps() (ops defs) {
	const tiling = "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos " +
		"`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) " +
		"`into` $dest attr-dict `:` type($source) `->` type($dest)"
	tilingAttrs := attrs{
		maybe("outer_dims_perm", i64ArrayAttr), required("inner_dims_pos", i64ArrayAttr),
		required("static_inner_tiles", i64ArrayAttr),
	}
	// Versions after MLIR 22 also take memrefs, and then give no result.
	from, to := one("source", rankedSource), one("dest", rankedSource)
	results := valueDefs{optional("result", rankedTensorType)}
	build := func(b *ir.Builder) {
		b.SetResults(slices.DeleteFunc(ir.UseTypes(b.Op.Operands("dest")), ir.IsMemRef))
	}
	ops.add(&ir.Def{
		Name:       "linalg.pack",
		Formerly:   []string{"tensor.pack"},
		Summary:    "Cuts the listed dimensions into tiles, which become the last dimensions. A short tile is padded.",
		Format:     "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " + tiling,
		Operands:   valueDefs{from, to, optional("padding_value", anyType), variadic("inner_tiles", indexType)},
		Results:    results,
		Attrs:      tilingAttrs,
		Traits:     ir.AttrSizedOperandSegments,
		Interfaces: affecting(reads("source"), writes("dest")),
		Build:      build,
		Verify:     verifyPack,
	}, &ir.Def{
		Name:       "linalg.unpack",
		Formerly:   []string{"tensor.unpack"},
		Summary:    "Puts the tiles in the last dimensions back into the listed ones, and drops their padding.",
		Format:     "$source " + tiling,
		Operands:   valueDefs{from, to, variadic("inner_tiles", indexType)},
		Results:    results,
		Attrs:      tilingAttrs,
		Interfaces: affecting(reads("source"), writes("dest")),
		Build:      build,
		Verify:     func(c *ir.Checker, op *ir.Op) { checkTiling(c, op, op.Operand("dest"), op.Operand("source")) },
	})
	return ops
}

// tileSizes returns the inner tiles. As in MLIR, a constant operand counts as its value.
func tileSizes(op *ir.Op) (sizes []ir.Extent) {
	for _, tile := range op.Mixed("inner_tiles", "static_inner_tiles") {
		size := ir.Static(tile.Constant)
		if tile.Use != nil {
			size = ir.Dynamic
			if n, ok := tile.Use.Value().ConstantInt(); ok {
				size = ir.Static(n)
			}
		}
		sizes = append(sizes, size)
	}
	return sizes
}

func checkTiling(c *ir.Checker, op *ir.Op, plain, packed *ir.Use) {
	checkTensorResults(c, op, op.Operands("dest"))
	checkHoles(c, op, "inner_tiles", "static_inner_tiles")
	checkDimensionList(c, op, "inner_dims_pos", plain)
	checkDimensionList(c, op, "outer_dims_perm", plain)
	rank, tiled := len(ir.PointShape(plain.Type)), op.Ints("inner_dims_pos")
	if order := op.Ints("outer_dims_perm"); len(order) > 0 && len(order) != rank {
		c.Errorf(op.AttrSpan("outer_dims_perm"), ir.CodeAttribute, "this must list each of the %s of %s, not %d",
			source.Count(rank, "dimension"), plain.Ref(), len(order))
	}
	checkMixedList(c, op, "inner_tiles", len(tiled), "one for each of inner_dims_pos")
	if c.Failed() {
		return
	}
	if i := slices.Index(tileSizes(op), ir.Static(0)); i >= 0 {
		c.Errorf(entrySpan(op, "static_inner_tiles", i), ir.CodeAttribute, "a tile cannot have the size 0")
		return
	}
	checkPackedShape(c, op, plain, packed)
}

func checkPackedShape(c *ir.Checker, op *ir.Op, plain, packed *ir.Use) {
	shape, tiles := ir.PointShape(plain.Type), ir.Extents(op.Ints("static_inner_tiles"))
	outer := slices.Clone(shape)
	var steps []string
	for i, dim := range op.Ints("inner_dims_pos") {
		outer[dim] = tileCount(shape[dim], tiles[i])
		steps = append(steps, fmt.Sprintf("%s ceildiv %s = %s", shape[dim], tiles[i], outer[dim]))
	}
	if order := op.Ints("outer_dims_perm"); len(order) > 0 {
		outer = pickedSizes(outer, order)
	}
	got := ir.PointShape(packed.Type)
	if len(got) == len(outer)+len(tiles) && slices.EqualFunc(got[:len(outer)], outer, ir.Extent.MayEqual) &&
		tilesFit(got[len(outer):], tiles, tileSizes(op)) {
		return
	}
	at, _ := packed.TypeSpan()
	c.Errorf(at, CodeLoopShape, "[%s] in tiles of [%s] has the shape [%s] (%s), but %s has [%s]",
		ir.Join(shape), ir.Join(tiles), ir.Join(slices.Concat(outer, tiles)), ir.Join(steps),
		packed.Ref(), ir.Join(got))
}

// tilesFit also lets the type give the size of a tile that is a constant operand, as versions after MLIR 22 do.
func tilesFit(got, written, folded []ir.Extent) bool {
	for i, size := range got {
		if size != written[i] && size != folded[i] {
			return false
		}
	}
	return true
}

func tileCount(size, tile ir.Extent) ir.Extent {
	elements, sizeIsStatic := size.Static()
	each, tileIsStatic := tile.Static()
	if !sizeIsStatic || !tileIsStatic || each < 1 {
		return ir.Dynamic
	}
	return ir.Static(ir.ExprCeilDiv.Apply(elements, each))
}

func verifyPack(c *ir.Checker, op *ir.Op) {
	checkTiling(c, op, op.Operand("source"), op.Operand("dest"))
	switch {
	case c.Failed():
	case op.Operand("padding_value") == nil:
		checkWholeTiles(c, op)
	case !ir.MayEqual(op.TypeOf("padding_value"), ir.ElementOf(op.TypeOf("source"))):
		c.Errorf(op.TypeSpan("padding_value"), ir.CodeType, "%s is padded with %s, not %s",
			op.TypeOf("source"), ir.ElementOf(op.TypeOf("source")), op.TypeOf("padding_value"))
	}
}

// checkWholeTiles checks that a pack without a padding value needs none.
func checkWholeTiles(c *ir.Checker, op *ir.Op) {
	shape, packed := ir.PointShape(op.TypeOf("source")), ir.PointShape(op.TypeOf("dest"))
	order, tiles := op.Ints("outer_dims_perm"), tileSizes(op)
	for i, dim := range op.Ints("inner_dims_pos") {
		divisor := tiles[i]
		if divisor.IsDynamic() && len(order) > 0 {
			divisor = packed[slices.Index(order, dim)]
		} else if divisor.IsDynamic() {
			divisor = packed[dim]
		}
		size, sizeIsStatic := shape[dim].Static()
		n, _ := divisor.Static()
		if sizeIsStatic && n > 0 && size%n != 0 {
			c.Errorf(entrySpan(op, "static_inner_tiles", i), CodeLoopShape,
				"dimension %d has size %d, and %d mod %d = %d, so the last tile needs a padding_value",
				dim, size, size, n, size%n)
		}
	}
}
