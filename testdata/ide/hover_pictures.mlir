func.func @f(%tall: memref<64x8xf32>, %any: memref<?x?xf32>, %i: index, %n: index) {
  %few = memref.subview %tall[40, 2] [3, 4] [1, 1] : memref<64x8xf32> to memref<3x4xf32, strided<[8, 1], offset: 322>>
//@ hover %few
//| ```mlir
//| %few : memref<3x4xf32, strided<[8, 1], offset: 322>>
//| ```
//| ```text
//| A view of %tall. 12 elements, 48 bytes, spread over 80 bytes; rows are contiguous.
//| [i, j] is element 322 + 8*i + j of the buffer.
//| Rows 39 to 43 of 64.
//|   . . . . . . . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . . . . . . .
//| ```
//@ hover memref.subview
//| ```text
//| A view of %tall. 12 elements, 48 bytes, spread over 80 bytes; rows are contiguous.
//| [i, j] is element 322 + 8*i + j of the buffer.
//| Rows 39 to 43 of 64.
//|   . . . . . . . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . . . . . . .
//| ```
//| ```mlir
//| memref.subview %source[offsets] [sizes] [strides] : source-type to result-type
//| ```
//| Views a part of a memref, given by offsets, sizes and steps. Dimensions of size 1 may be dropped.
//|
//| ---
//|
//| **LLVM**
//|
//| ```llvm
//| ; %few is %tall.aligned with offset 322, sizes [3, 4], strides [8, 1]
//| ```
  %row = memref.subview %tall[%i, 0] [2, 8] [1, 1] : memref<64x8xf32> to memref<2x8xf32, strided<[8, 1], offset: ?>>
//@ hover %row
//| ```mlir
//| %row : memref<2x8xf32, strided<[8, 1], offset: ?>>
//| ```
//| ```text
//| A view of %tall. 16 elements, 64 bytes; contiguous.
//| [d0, d1] is element 8*%i + 8*d0 + d1 of the buffer.
//| Drawn for %i = 0. Rows 0 to 2 of 64.
//|   # # # # # # # #
//|   # # # # # # # #
//|   . . . . . . . .
//| ```
  %rows = memref.subview %tall[1, 2] [%n, 4] [1, 1] : memref<64x8xf32> to memref<?x4xf32, strided<[8, 1], offset: 10>>
//@ hover %rows
//| ```mlir
//| %rows : memref<?x4xf32, strided<[8, 1], offset: 10>>
//| ```
//| ```text
//| A view of %tall. 4*%n elements, 16*%n bytes, spread over 32*%n - 16 bytes; rows are contiguous.
//| [i, j] is element 10 + 8*i + j of the buffer.
//| Not to scale: %n runs of 4 elements, starting 8 apart.
//|   . . . . . . . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . : : : : . .
//|   . . # # # # . .
//|   . . . . . . . .
//| ```
  %part = memref.subview %any[%i, 0] [%n, %n] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
//@ hover %part
//| ```mlir
//| %part : memref<?x?xf32, strided<[?, 1], offset: ?>>
//| ```
//| ```text
//| A view of %any. %n*%n elements, 4*%n*%n bytes; rows are contiguous.
//| [d0, d1] is element %i*%any.size1 + %any.size1*d0 + d1 of the buffer.
//| Not to scale: %n runs of %n elements, starting %any.size1 apart.
//|   . . . . . . . .
//|   . . # # … # . .
//|   . . # # … # . .
//|   . . : : : : . .
//|   . . # # … # . .
//|   . . . . . . . .
//| ```
//@ hover %any
//| ```mlir
//| %any : memref<?x?xf32>
//| ```
//| ```text
//| The caller's memory. %any.size0*%any.size1 elements, 4*%any.size0*%any.size1 bytes; contiguous.
//| [d0, d1] is element %any.size1*d0 + d1 of the buffer.
//| ```
  return
}
