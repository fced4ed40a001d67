// a case per line
!m = memref<4x8xf32>
!tiled = memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
func.func @cast(%m: !m, %tiled: !tiled, %any: memref<*xf32>, %empty: memref<4x0xf32>) {
  memref.cast %m : !m to memref<?x?xf32, strided<[?, ?], offset: ?>>
  memref.cast %m : !m to memref<4x8xf32, affine_map<(i, j) -> (i * 8 + j)>>
  memref.cast %m : !m to memref<*xf32>
  memref.cast %m : !m to memref<4x8xf32, 0>
  memref.cast %any : memref<*xf32> to !tiled
  memref.cast %tiled : !tiled to memref<?xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
  memref.cast %empty : memref<4x0xf32> to memref<4x0xf32, strided<[7, 1]>>
  memref.cast %m : !m to memref<4x8xf32, strided<[16, 1]>> // want: error cast "stride of dimension 0 from 8 to 16"
  memref.cast %m : !m to memref<4x8xf32, strided<[8, 1], offset: 2>> // want: error cast "offset from 0 to 2"
  memref.cast %tiled : !tiled to memref<4xf32> // want: error cast "not strided"
  memref.cast %m : !m to memref<8x4xf32> // want: error op-type
  memref.cast %m : !m to memref<?xf32> // want: error op-type
  memref.cast %m : !m to memref<4x8xi32> // want: error op-type
  memref.cast %m : !m to memref<*xf32, 1> // want: error op-type "memory space"
  memref.cast %m : !m to memref<4x8xf32, #gpu.address_space<workgroup>> // want: error op-type
  memref.memory_space_cast %m : !m to memref<4x8xf32, "far">
  memref.memory_space_cast %any : memref<*xf32> to memref<*xf32, 1>
  memref.memory_space_cast %m : !m to memref<?x8xf32, 1> // want: error view-type // fix: memref<4x8xf32, 1>
  memref.memory_space_cast %m : !m to memref<4x8xf32, strided<[8, 1]>, 1> // want: error view-type
  memref.memory_space_cast %any : memref<*xf32> to memref<4xf32, 1> // want: error view-type // fix: memref<*xf32, 1>
  return
}
// -----
// a case per line
!m = memref<?xf32>
func.func @reinterpret(%m: !m, %any: memref<*xf32>, %n: index) {
  memref.reinterpret_cast %m to offset: [0], sizes: [2, 4], strides: [4, 1] : !m to memref<2x4xf32>
  memref.reinterpret_cast %any to offset: [%n], sizes: [%n], strides: [%n] : memref<*xf32> to memref<?xf32, strided<[?], offset: ?>>
  memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [1] : !m to memref<?xf32, strided<[?], offset: ?>>
  memref.reinterpret_cast %m to offset: [0], sizes: [], strides: [] : !m to memref<f32>
  memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [1] : !m to memref<4xf32> // want: error view-type // fix: memref<4xf32, strided<[1], offset: 2>>
  memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : !m to memref<4xf32> // want: error view-type // fix: ?xf32
  memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : !m to memref<4xf32> // want: error view-type
  memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : !m to memref<4xi32> // want: error view-type
  memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : !m to memref<4xf32, 1> // want: error view-type
  memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : !m to memref<4x1xf32> // want: error view-type
  memref.reinterpret_cast %m to offset: [0, 0], sizes: [4], strides: [1] : !m to memref<4xf32> // want: error operand-count
  memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1, 1] : !m to memref<4xf32> // want: error operand-count
  memref.reinterpret_cast %m to offset: [-1], sizes: [4], strides: [1] : !m to memref<4xf32, strided<[1], offset: -1>> // want: error slice-range
  return
}
// -----
// a case per line
!bytes = memref<64xi8>
func.func @view(%b: !bytes, %odd: memref<64xi8, strided<[2]>>, %f: memref<4xf32>, %n: index) {
  memref.view %b[%n][%n] : !bytes to memref<?x2xf32>
  memref.view %b[%n][] : !bytes to memref<?xf32> // want: error operand-count
  memref.view %b[%n][] : !bytes to memref<4xf32, 1> // want: error view-type // fix: memref<4xf32>
  memref.view %b[%n][] : !bytes to memref<4xf32, strided<[2]>> // want: error view-type
  memref.view %odd[%n][] : memref<64xi8, strided<[2]>> to memref<4xf32> // want: error layout
  memref.view %f[%n][] : memref<4xf32> to memref<4xf32> // want: error op-type "i8"
  memref.view %b[][] : !bytes to memref<4xf32> // want: error syntax
  return
}
// -----
// a case per line
!m = memref<8xf32>
func.func @reshape(%m: !m, %odd: memref<8xf32, strided<[2]>>, %two: memref<2xi32>, %some: memref<?xindex>) {
  memref.reshape %m(%two) : (!m, memref<2xi32>) -> memref<?x?xf32>
  memref.reshape %m(%some) : (!m, memref<?xindex>) -> memref<*xf32>
  memref.reshape %m(%two) : (!m, memref<2xi32>) -> memref<?xf32> // want: error op-type "rank 1"
  memref.reshape %m(%some) : (!m, memref<?xindex>) -> memref<?xf32> // want: error op-type
  memref.reshape %m(%two) : (!m, memref<2xi32>) -> memref<?x?xi32> // want: error op-type
  memref.reshape %m(%m) : (!m, !m) -> memref<*xf32> // want: error op-type "integers"
  memref.reshape %odd(%two) : (memref<8xf32, strided<[2]>>, memref<2xi32>) -> memref<?x?xf32> // want: error layout
  memref.reshape %m(%two) : (!m, memref<2xi32>) -> memref<2x4xf32, strided<[8, 1]>> // want: error layout
  return
}
