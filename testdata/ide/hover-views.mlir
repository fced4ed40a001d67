func.func @tiles(%img: memref<8x8xf32>, %cube: memref<4x3x6xf16, 3>, %big: memref<65536x65536xf32>, %row: index) {
//@ hover %cube
//| ```mlir
//| %cube : memref<4x3x6xf16, 3>
//| ```
//| ```text
//| The caller's memory. 72 elements, 144 bytes; contiguous.
//| [i, j, k] is element 18*i + 6*j + k of the buffer.
//| In memory space 3.
//| ```
  %tile = memref.subview %img[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: 18>>
//@ hover %tile
//| ```mlir
//| %tile : memref<4x4xf32, strided<[8, 1], offset: 18>>
//| ```
//| ```text
//| A view of %img. 16 elements, 64 bytes, spread over 112 bytes; rows are contiguous.
//| [i, j] is element 18 + 8*i + j of the buffer.
//|
//|   . . . . . . . .
//|   . . . . . . . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . # # # # . .
//|   . . . . . . . .
//|   . . . . . . . .
//| ```
  %plane = memref.subview %cube[2, 1, 0] [1, 2, 3] [1, 1, 2] : memref<4x3x6xf16, 3> to memref<2x3xf16, strided<[6, 2], offset: 42>, 3>
//@ hover strided
//| ```mlir
//| memref<2x3xf16, strided<[6, 2], offset: 42>, 3>
//| ```
//| ```text
//| A view of %cube. 6 elements, 12 bytes, spread over 22 bytes; not contiguous.
//| [i, j] is element 42 + 6*i + 2*j of the buffer.
//| In memory space 3.
//| Dimension 0 of %cube is dropped.
//| The slice [2, :, :] of the buffer.
//|   . . . . . .
//|   # . # . # .
//|   # . # . # .
//| ```
  %part = memref.subview %big[0, 2048] [16384, 30720] [1, 1] : memref<65536x65536xf32> to memref<16384x30720xf32, strided<[65536, 1], offset: 2048>>
//@ hover %part
//| ```mlir
//| %part : memref<16384x30720xf32, strided<[65536, 1], offset: 2048>>
//| ```
//| ```text
//| A view of %big. 503316480 elements, 2013265920 bytes (1.9 GiB), spread over 4294828032 bytes; rows are contiguous.
//| [i, j] is element 2048 + 65536*i + j of the buffer.
//| Rows 0 to 19114 of 65536. A cell is 2390x2390 elements; + is partly covered.
//|   + # # # # # # # # # # # # + . . . . . . . . . . . . . .
//|   + # # # # # # # # # # # # + . . . . . . . . . . . . . .
//|   + # # # # # # # # # # # # + . . . . . . . . . . . . . .
//|   + # # # # # # # # # # # # + . . . . . . . . . . . . . .
//|   + # # # # # # # # # # # # + . . . . . . . . . . . . . .
//|   + # # # # # # # # # # # # + . . . . . . . . . . . . . .
//|   + + + + + + + + + + + + + + . . . . . . . . . . . . . .
//|   . . . . . . . . . . . . . . . . . . . . . . . . . . . .
//| ```
  return
}
func.func @dynamic(%n: index, %i: index, %any: memref<?x?xf32, strided<[?, 1], offset: ?>>, %unranked: memref<*xi4>) {
//@ hover %any
//| ```mlir
//| %any : memref<?x?xf32, strided<[?, 1], offset: ?>>
//| ```
//| ```text
//| The caller's memory. %any.size0*%any.size1 elements, 4*%any.size0*%any.size1 bytes; rows are contiguous.
//| [d0, d1] is element %any.offset + %any.stride0*d0 + d1 of the buffer.
//| Not to scale: %any.size0 runs of %any.size1 elements, starting %any.stride0 apart.
//|   . . . . . . . .
//|   . . # # … # . .
//|   . . # # … # . .
//|   . . : : : : . .
//|   . . # # … # . .
//| ```
//@ hover %unranked
//| ```mlir
//| %unranked : memref<*xi4>
//| ```
//| ```text
//| The caller's memory. Its descriptor carries the rank.
//| On LLVM each i4 takes a whole byte, unless a pass packs them.
//| ```
  %c2 = arith.constant 2 : index
  %heap = memref.alloc(%n, %c2) {alignment = 64} : memref<?x?xf32>
//@ hover %heap
//| ```mlir
//| %heap : memref<?x?xf32>
//| ```
//| ```text
//| A buffer on the heap. 2*%n elements, 8*%n bytes; contiguous.
//| [i, j] is element 2*i + j of the buffer.
//| The first element is aligned to 64 bytes.
//| ```
  %stack = memref.alloca() {alignment = 64} : memref<3x4xf32>
  %line = memref.subview %stack[%i, 0] [1, %c2] [1, 1] : memref<3x4xf32> to memref<?xf32, strided<[1], offset: ?>>
//@ hover %line
//| ```mlir
//| %line : memref<?xf32, strided<[1], offset: ?>>
//| ```
//| ```text
//| A view of %stack. 2 elements, 8 bytes; contiguous.
//| [d0] is element 4*%i + d0 of the buffer.
//| Dimension 0 of %stack is dropped.
//| The first element is aligned to 16 bytes.
//| Drawn for %i = 0.
//|   # # . .
//|   . . . .
//|   . . . .
//| ```
  %turned = memref.transpose %stack (i, j) -> (j, i) : memref<3x4xf32> to memref<4x3xf32, strided<[1, 4]>>
//@ hover %turned
//| ```mlir
//| %turned : memref<4x3xf32, strided<[1, 4]>>
//| ```
//| ```text
//| A view of %stack. 12 elements, 48 bytes; columns are contiguous.
//| [i, j] is element i + 4*j of the buffer.
//| The first element is aligned to 64 bytes.
//|
//|   # # # #
//|   # # # #
//|   # # # #
//| ```
  %bytes = memref.alloc() : memref<24xi8>
  %typed = memref.view %bytes[%c2][] : memref<24xi8> to memref<2x3xi16>
//@ hover %typed
//| ```mlir
//| %typed : memref<2x3xi16>
//| ```
//| ```text
//| A view of %bytes. 6 elements, 12 bytes; contiguous.
//| [i, j] starts at byte 2 + 6*i + 2*j of the buffer.
//| A cell is 1 byte.
//|   . . # # # # # # # # # # # # . . . . . . . . . .
//| ```
  %same = memref.reinterpret_cast %bytes to offset: [4], sizes: [5, 3], strides: [0, 1] : memref<24xi8> to memref<5x3xi8, strided<[0, 1], offset: 4>>
//@ hover %same
//| ```mlir
//| %same : memref<5x3xi8, strided<[0, 1], offset: 4>>
//| ```
//| ```text
//| A view of %bytes. 15 elements, 15 bytes, spread over 3 bytes; some share an address.
//| [i, j] is element 4 + j of the buffer.
//|
//|   . . . . # # # . . . . . . . . . . . . . . . . .
//| ```
  return
}
func.func private @types(memref<f32>, memref<0x4xf32>, memref<8x8xf32, affine_map<(i, j) -> (i floordiv 2, j)>>, memref<4611686018427387904x4xf32>)
//@ hover memref<f32
//| ```mlir
//| memref<f32>
//| ```
//| ```text
//| 1 element, 4 bytes; contiguous.
//| [] is element 0 of the buffer.
//| ```
//@ hover 0x4
//| ```mlir
//| memref<0x4xf32>
//| ```
//| ```text
//| No elements.
//| ```
//@ hover floordiv
//| ```mlir
//| memref<8x8xf32, affine_map<(d0, d1) -> (d0 floordiv 2, d1)>>
//| ```
//| ```text
//| 64 elements, 256 bytes.
//| The layout is not strided: affine_map<(d0, d1) -> (d0 floordiv 2, d1)>
//| ```
//@ hover 4611
//| ```mlir
//| memref<4611686018427387904x4xf32>
//| ```
//| ```text
//| ? elements, ? bytes; contiguous.
//| [i, j] is element 4*i + j of the buffer.
//| ```

func.func @computed(%m: memref<32xf32>) {
  %c4 = arith.constant 4 : index
  %at = affine.apply affine_map<(d) -> (d * 4)>(%c4)
  %v = memref.subview %m[%at] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
//@ hover %v
//| ```mlir
//| %v : memref<4xf32, strided<[1], offset: ?>>
//| ```
//| ```text
//| A view of %m. 4 elements, 16 bytes; contiguous.
//| [i] is element 16 + i of the buffer.
//|
//|   . . . . . . . . . . . . . . . . # # # # . . . . . . . . . . . .
//| ```
  return
}
