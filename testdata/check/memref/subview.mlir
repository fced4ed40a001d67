// a case per line
!m = memref<8x8xf32>
!ones = memref<1x1x4xf32, strided<[16, 8, 1]>>
!tiled = memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
func.func @subview(%m: !m, %ones: !ones, %tiled: !tiled, %open: memref<?xf32, 3>, %moved: memref<4xf32, strided<[2], offset: 3>>, %n: index) {
  memref.subview %m[2, 2] [4, 4] [1, 1] : !m to memref<4x4xf32, strided<[8, 1], offset: 18>>
  memref.subview %m[2, 2] [4, 4] [1, 1] : !m to memref<4x4xf32, affine_map<(i, j) -> (i * 8 + j + 18)>>
  memref.subview %m[0, 0] [4, 8] [1, 1] : !m to memref<4x8xf32>
  memref.subview %m[%n, 0] [%n, 4] [%n, 2] : !m to memref<?x4xf32, strided<[?, 2], offset: ?>>
  memref.subview %m[7, 0] [8, 8] [-1, 1] : !m to memref<8x8xf32, strided<[-8, 1], offset: 56>>
  memref.subview %m[0, 3] [8, 1] [1, 1] : !m to memref<8xf32, strided<[8], offset: 3>>
  memref.subview %m[1, 1] [1, 1] [1, 1] : !m to memref<f32, strided<[], offset: 9>>
  memref.subview %ones[0, 0, 0] [1, 1, 4] [1, 1, 1] : !ones to memref<1x4xf32, strided<[16, 1]>>
  memref.subview %ones[0, 0, 0] [1, 1, 4] [1, 1, 1] : !ones to memref<1x4xf32, strided<[8, 1]>>
  memref.subview %open[99] [4] [1] : memref<?xf32, 3> to memref<4xf32, strided<[1], offset: 99>, 3>
  memref.subview %m[2, 2] [4, 4] [1, 1] : !m to memref<4x4xf32> // want: error view-type "2*8 + 2*1 = 18" // fix: strided<[8, 1], offset: 18>
  memref.subview %m[2, 2] [4, 4] [1, 1] : !m to memref<4x4xf32, strided<[8, 1], offset: ?>> // want: error view-type // fix: offset: 18
  memref.subview %m[%n, 0] [4, 4] [1, 1] : !m to memref<4x4xf32, strided<[8, 1]>> // want: error view-type // fix: offset: ?
  memref.subview %m[0, 0] [4, 4] [2, 2] : !m to memref<4x4xf32, strided<[8, 1]>> // want: error view-type "[8*2, 1*2]" // fix: strided<[16, 2]>
  memref.subview %m[0, 0] [4, 4] [8, 1] : !m to memref<4x4xf32, strided<[8, 1]>> // want: error view-type "these are steps" // fix: 1, 1
  memref.subview %m[0, 3] [8, 1] [1, 1] : !m to memref<8xf32, strided<[1], offset: 3>> // want: error view-type // fix: memref<8xf32, strided<[8], offset: 3>>
  memref.subview %m[0, 0] [2, 8] [1, 1] : !m to memref<8xf32> // want: error view-type // fix: memref<2x8xf32
  memref.subview %m[0, 0] [1, 8] [1, 1] : !m to memref<7xf32> // want: error view-type // fix: memref<8xf32
  memref.subview %m[0, 0] [1, 4] [1, 1] : !m to !tiled // want: error view-type // fix: memref<4xf32
  memref.subview %m[0, 0] [4, 8] [1, 1] : !m to memref<4x8xi32> // want: error view-type // fix: 4x8xf32
  memref.subview %open[0] [4] [1] : memref<?xf32, 3> to memref<4xf32> // want: error view-type // fix: , 3>
  memref.subview %ones[0, 0, 0] [1, 1, 4] [1, 1, 1] : !ones to memref<1x4xf32> // want: error view-type // fix: strided
  memref.subview %moved[1] [2] [1] : memref<4xf32, strided<[2], offset: 3>> to memref<2xf32> // want: error view-type "3 + 1*2 = 5" // fix: offset: 5
  memref.subview %m[8, 0] [1, 8] [1, 1] : !m to memref<1x8xf32, strided<[8, 1], offset: 64>> // want: error slice-range "cannot start at 8"
  memref.subview %m[0, 2] [8, 4] [1, 2] : !m to memref<8x4xf32, strided<[8, 2], offset: 2>> // want: error slice-range "2 + 3*2 = 8"
  memref.subview %m[-1, 0] [1, 8] [1, 1] : !m to memref<1x8xf32, strided<[8, 1], offset: -8>> // want: error slice-range "negative"
  memref.subview %m[0, 0] [-1, 8] [1, 1] : !m to memref<1x8xf32> // want: error slice-range "negative"
  memref.subview %m[0] [4, 8] [1, 1] : !m to memref<4x8xf32> // want: error operand-count "2 entries"
  memref.subview %m[0, 0] [4, 8] [1] : !m to memref<4x8xf32> // want: error operand-count
  memref.subview %m[0, 0] [4, 99999999999999999999] [1, 1] : !m to memref<4x8xf32> // want: error attribute
  memref.subview %tiled[0] [2] [1] : !tiled to memref<2xf32> // want: error op-type "strided"
  "memref.subview"(%m, %n) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: 0, 0>, static_sizes = array<i64: 8, 8>, static_strides = array<i64: 1, 1>}> : (!m, index) -> !m // want: error operand-count "leaves 0 entries"
  return
}
