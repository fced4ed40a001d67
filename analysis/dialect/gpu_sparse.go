package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
)

// The host's calls into a library of sparse linear algebra. A handle keeps the buffers that it is made of.

var (
	denseHandle  = exactly(ir.DialectType{Name: "!gpu.sparse.dntensor_handle"})
	sparseHandle = exactly(ir.DialectType{Name: "!gpu.sparse.spmat_handle"})
	spgemmHandle = exactly(ir.DialectType{Name: "!gpu.sparse.spgemmop_handle"})

	transposeModeAttr = dialectEnumAttr("#gpu.mat_transpose_mode", "NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE")
)

// eachOne declares a value for each of the names in a list.
func eachOne(names string, c ir.Constraint) (values valueDefs) {
	for name := range strings.FieldsSeq(names) {
		values = append(values, one(name, c))
	}
	return values
}

// commaSeparated returns a format that reads each of the names in a list as the pattern does NAME.
func commaSeparated(pattern, names string) string {
	element := func(name string) string { return strings.ReplaceAll(pattern, "NAME", name) }
	return strings.Join(spelt(strings.Fields(names), element), " `,` ")
}

func gpuSparseOps() (ops defs) {
	ops = slices.Concat(sparseHandleOps(), sparseProductOps(), spgemmOps())
	for _, def := range ops {
		makeAsync(def)
		captureBuffers(def)
	}
	return ops
}

// captureBuffers says that the library may read or write each memref of an op, then or later.
func captureBuffers(def *ir.Def) {
	for _, operand := range def.Operands {
		if operand.Predicate == rankedMemRef.Predicate {
			def.Effects = append(def.Effects, captures(operand.Name))
		}
	}
}

func sparseHandleOps() (ops defs) {
	create := func(name, summary, sizes, buffers string) *ir.Def {
		return &ir.Def{
			Name:    name,
			Summary: summary,
			Format: commaSeparated("$NAME", sizes+" "+buffers) + " attr-dict `:` " +
				commaSeparated("type($NAME)", buffers),
			Operands: slices.Concat(eachOne(sizes, indexType), eachOne(buffers, rankedMemRef)),
			Results:  valueDefs{one("spmat", sparseHandle)},
		}
	}
	ops.add(
		create("gpu.create_coo", "Describes a sparse matrix by a list of rows, one of columns and one of values.",
			"rows cols nnz", "rowIdxs colIdxs values"),
		create("gpu.create_coo_aos", "Describes a sparse matrix by a list of row and column pairs, and one of values.",
			"rows cols nnz", "idxs values"),
		create("gpu.create_csr", "Describes a sparse matrix whose rows are compressed.",
			"rows cols nnz", "rowPos colIdxs values"),
		create("gpu.create_csc", "Describes a sparse matrix whose columns are compressed.",
			"rows cols nnz", "colPos rowIdxs values"),
		create("gpu.create_bsr", "Describes a sparse matrix of dense blocks whose rows are compressed.",
			"brows bcols bnnz rBlockSize cBlockSize", "bRowPos bColIdxs values"),
	)
	pruneFlag := dialectEnumAttr("#gpu.prune_2to4_spmat_flag", "NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK")
	const csrBuffers = "positions coordinates values"
	ops.add(&ir.Def{
		Name:     "gpu.create_2to4_spmat",
		Summary:  "Describes a matrix in which two of each four elements are zero.",
		Format:   "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)",
		Operands: append(eachOne("rows cols", indexType), one("memref", rankedMemRef)),
		Results:  valueDefs{one("spMat", sparseHandle)},
		Attrs:    attrs{maybe("pruneFlag", pruneFlag)},
	}, &ir.Def{
		Name:     "gpu.create_dn_tensor",
		Summary:  "Describes a dense vector or matrix to the sparse library.",
		Format:   "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
		Operands: valueDefs{one("memref", rankedMemRef), variadic("dims", indexType)},
		Results:  valueDefs{one("dnTensor", denseHandle)},
		Traits:   ir.AttrSizedOperandSegments,
	}, &ir.Def{
		Name:     "gpu.destroy_dn_tensor",
		Summary:  "Releases the handle of a dense vector or matrix.",
		Format:   "$dnTensor attr-dict",
		Operands: valueDefs{one("dnTensor", denseHandle)},
	}, &ir.Def{
		Name:     "gpu.destroy_sp_mat",
		Summary:  "Releases the handle of a sparse matrix.",
		Format:   "$spmat attr-dict",
		Operands: valueDefs{one("spmat", sparseHandle)},
	}, &ir.Def{
		Name:     "gpu.spmat_get_size",
		Summary:  "Gives the numbers of rows, of columns and of stored elements of a sparse matrix.",
		Format:   "$spmat attr-dict",
		Operands: valueDefs{one("spmat", sparseHandle)},
		Results:  eachOne("rows cols nnz", indexType),
	}, &ir.Def{
		Name:    "gpu.set_csr_pointers",
		Summary: "Gives a sparse matrix with compressed rows the buffers that hold it.",
		Format: commaSeparated("$NAME", "spmat "+csrBuffers) + " attr-dict `:` " +
			commaSeparated("type($NAME)", csrBuffers),
		Operands: slices.Concat(eachOne("spmat", sparseHandle), eachOne(csrBuffers, rankedMemRef)),
	})
	return ops
}

// sparseProduct returns what the ops for one product share: the matrices, of which so many may be transposed.
func sparseProduct(transposable int, matrices ...ir.ValueDef) ir.Def {
	def := ir.Def{Operands: matrices, Attrs: attrs{required("computeType", typeAttr)}}
	var parts []string
	for i, matrix := range matrices {
		part := "$" + matrix.Name
		if i < transposable {
			mode := []string{"modeA", "modeB"}[i]
			def.Attrs = append(def.Attrs, maybe(mode, transposeModeAttr))
			part += " (`{` $" + mode + "^ `}`)?"
		}
		parts = append(parts, part)
	}
	def.Format = strings.Join(parts, " `,` ")
	return def
}

// extended returns one op that has all of the model, and then the parts of the given definition.
func extended(model, own ir.Def) *ir.Def {
	own.Format = model.Format + " " + own.Format
	own.Operands = slices.Concat(model.Operands, own.Operands)
	own.Attrs = slices.Concat(model.Attrs, own.Attrs)
	return &own
}

func sparseProductOps() (ops defs) {
	const (
		sizeFormat    = "attr-dict `into` $computeType"
		productFormat = "`,` $buffer attr-dict `:` type($buffer) `into` $computeType"
	)
	spmv := sparseProduct(1, one("spmatA", sparseHandle), one("dnX", denseHandle), one("dnY", denseHandle))
	spmm := sparseProduct(2, one("spmatA", sparseHandle), one("dnmatB", denseHandle), one("dnmatC", denseHandle))
	sddmm := sparseProduct(2, one("dnmatA", denseHandle), one("dnmatB", denseHandle), one("spmatC", sparseHandle))
	ops.add(extended(spmv, ir.Def{
		Name:    "gpu.spmv_buffer_size",
		Summary: "Gives the bytes of scratch memory that gpu.spmv needs.",
		Format:  sizeFormat,
		Results: eachOne("bufferSz", indexType),
	}), extended(spmv, ir.Def{
		Name:     "gpu.spmv",
		Summary:  "Multiplies a sparse matrix by a dense vector.",
		Format:   productFormat,
		Operands: eachOne("buffer", rankedMemRef),
	}), extended(sddmm, ir.Def{
		Name:    "gpu.sddmm_buffer_size",
		Summary: "Gives the bytes of scratch memory that gpu.sddmm needs.",
		Format:  sizeFormat,
		Results: eachOne("bufferSz", indexType),
	}), extended(sddmm, ir.Def{
		Name:     "gpu.sddmm",
		Summary:  "Multiplies two dense matrices, but only at the elements that a sparse one stores.",
		Format:   productFormat,
		Operands: eachOne("buffer", rankedMemRef),
	}), extended(spmm, ir.Def{
		Name:    "gpu.spmm_buffer_size",
		Summary: "Gives the bytes of each piece of scratch memory that gpu.spmm needs.",
		Format:  "attr-dict `:` type($bufferSzs) `into` $computeType",
		Results: valueDefs{variadic("bufferSzs", indexType)},
		Traits:  ir.AttrSizedResultSegments,
	}), extended(spmm, ir.Def{
		Name:     "gpu.spmm",
		Summary:  "Multiplies a sparse matrix by a dense one.",
		Format:   "`,` $buffers attr-dict `:` type($buffers) `into` $computeType",
		Operands: valueDefs{variadic("buffers", rankedMemRef)},
		Traits:   ir.AttrSizedOperandSegments,
	}))
	return ops
}

func spgemmOps() (ops defs) {
	product := sparseProduct(2, eachOne("spmatA spmatB spmatC", sparseHandle)...)
	product.Operands = slices.Concat(eachOne("desc", spgemmHandle), product.Operands)
	phase := dialectEnumAttr("#gpu.spgemm_work_estimation_or_compute_kind", "WORK_ESTIMATION", "COMPUTE")
	compute := extended(product, ir.Def{
		Name:     "gpu.spgemm_work_estimation_or_compute",
		Summary:  "Plans or computes the product of two sparse matrices, and gives the scratch memory that it needs.",
		Format:   "`,` $desc `,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)",
		Operands: valueDefs{one("bufferSz", indexType), one("buffer", rankedMemRef)},
		Results:  eachOne("bufferSzNew", indexType),
		Attrs:    attrs{required("kind", phase)},
	})
	compute.Format = "`{` $kind `}` " + compute.Format
	ops.add(compute, extended(product, ir.Def{
		Name:    "gpu.spgemm_copy",
		Summary: "Copies the product of two sparse matrices into the third.",
		Format:  "`,` $desc attr-dict `:` $computeType",
	}), &ir.Def{
		Name:    "gpu.spgemm_create_descr",
		Summary: "Makes the state for one product of two sparse matrices.",
		Format:  "attr-dict",
		Results: eachOne("desc", spgemmHandle),
	}, &ir.Def{
		Name:     "gpu.spgemm_destroy_descr",
		Summary:  "Releases the state of a product of two sparse matrices.",
		Format:   "$desc attr-dict",
		Operands: eachOne("desc", spgemmHandle),
	})
	return ops
}
