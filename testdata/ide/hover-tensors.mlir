func.func @f(%t: tensor<8x8xf32>, %any: tensor<?x6xf32>, %row: index, %n: index) {
  %tile = tensor.extract_slice %t[2, 2] [4, 3] [1, 2] : tensor<8x8xf32> to tensor<4x3xf32>
//@ hover %tile
//| ```mlir
//| %tile : tensor<4x3xf32>
//| ```
//| ```text
//| 12 elements of the 64 in %t.
//| [i, j] is [2 + i, 2 + 2*j] of %t.
//|
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . # . # . # .
//|   . . # . # . # .
//|   . . # . # . # .
//|   . . # . # . # .
//|   . . . . . . . .
//|   . . . . . . . .
//| ```
  %line = tensor.extract_slice %t[%row, 0] [1, 8] [1, 1] : tensor<8x8xf32> to tensor<8xf32>
//@ hover %line
//| ```mlir
//| %line : tensor<8xf32>
//| ```
//| ```text
//| 8 elements of the 64 in %t.
//| [d0] is [%row, d0] of %t.
//| Dimension 0 of %t is dropped.
//| Drawn for %row = 0.
//|   # # # # # # # #
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . . . . . . .
//| ```
  %part = tensor.extract_slice %any[1, 0] [%n, 2] [1, 1] : tensor<?x6xf32> to tensor<?x2xf32>
//@ hover %part
//| ```mlir
//| %part : tensor<?x2xf32>
//| ```
//| ```text
//| 2*%n elements of the 6*%any.size0 in %any.
//| [i, j] is [1 + i, j] of %any.
//| Not to scale: %n runs of 2 elements, starting 6 apart.
//|   . . . . . .
//|   . . # # . .
//|   . . # # . .
//|   . . : : . .
//|   . . # # . .
//|   . . . . . .
//| ```
  %new = tensor.insert_slice %tile into %t[4, 0] [4, 3] [1, 1] : tensor<4x3xf32> into tensor<8x8xf32>
//@ hover insert_slice
//| ```text
//| 12 elements of the 64 in %t.
//| [i, j] of %tile goes to [4 + i, j].
//|
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . . . . . . .
//|   # # # . . . . .
//|   # # # . . . . .
//|   # # # . . . . .
//|   # # # . . . . .
//| ```
//| ```mlir
//| tensor.insert_slice %source into %dest[offsets] [sizes] [strides] : source-type into dest-type
//| ```
//| Gives a copy of a tensor with a part replaced, by offsets, sizes and steps.
//|
//| ---
//|
//| **LLVM**
//|
//| tensor.insert\_slice is not lowered to LLVM: it works on tensors; bufferize first, as with --one-shot-bufferize
  %split = tensor.expand_shape %any [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
//@ hover %split
//| ```mlir
//| %split : tensor<?x2x3xf32>
//| ```
//| ```text
//| 6*%n elements, in the same order.
//| [d0, d1, d2] is [d0, 3*d1 + d2] of %any.
//| ```
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<8x8xf32> into tensor<64xf32>
//@ hover %flat
//| ```mlir
//| %flat : tensor<64xf32>
//| ```
//| ```text
//| 64 elements, in the same order.
//| [i, j] of %t goes to [8*i + j].
//| ```
  return
}
