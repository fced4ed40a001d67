// MLIR keeps the text of this attribute as it is, as its dialect is not loaded.
    "foreign.op"() {layout = #foreign.layout<rows,
        columns>} : () -> ()
//@ format
//| // MLIR keeps the text of this attribute as it is, as its dialect is not loaded.
//| "foreign.op"() {layout = #foreign.layout<rows,
//|         columns>} : () -> ()
