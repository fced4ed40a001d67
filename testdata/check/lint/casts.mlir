// disable: unused-value
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @false_cast(%m: memref<6xi32>, %grid: memref<4x8xi32>, %unknown: !any, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %late = memref.subview %m[%c3] [%c2] [%c1] : memref<6xi32> to !any
  %a = memref.cast %late : !any to memref<2xi32> // want: warning false-cast "the offset is 0, but that of %late is 3"
  %b = memref.cast %late : !any to memref<2xi32, strided<[1], offset: 3>>
  %c = memref.cast %late : !any to memref<3xi32, strided<[1], offset: 3>> // want: warning false-cast "size 0 is 3"
  %sparse = memref.subview %m[%c0] [%c2] [%c2] : memref<6xi32> to !any
  %d = memref.cast %sparse : !any to memref<2xi32> // want: warning false-cast "stride 0 is 1"
  %single = memref.subview %m[%c0] [%c1] [%c2] : memref<6xi32> to !any
  %e = memref.cast %single : !any to memref<1xi32>
  %apart = memref.reinterpret_cast %unknown to offset: [0], sizes: [%n], strides: [%c2] : !any to memref<?xi32, strided<[?]>>
  %one = memref.cast %apart : memref<?xi32, strided<[?]>> to memref<1xi32>
  %f = memref.cast %unknown : !any to memref<2xi32>
  %unranked = memref.cast %grid : memref<4x8xi32> to memref<*xi32>
  %g = memref.cast %unranked : memref<*xi32> to memref<?x?xi32>
  %h = memref.cast %unranked : memref<*xi32> to memref<32xi32> // want: warning false-cast "rank 1"
  %left = memref.subview %grid[0, 0] [4, %c3] [1, 1] : memref<4x8xi32> to memref<4x?xi32, strided<[8, 1]>>
  %k = memref.cast %left : memref<4x?xi32, strided<[8, 1]>> to memref<4x?xi32> // want: warning false-cast "stride 0 is 3"
  scf.for %i = %c0 to %c3 step %c1 {
    %moving = memref.subview %m[%i] [%c2] [%c1] : memref<6xi32> to !any
    %l = memref.cast %moving : !any to memref<2xi32> // want: warning false-cast "reaches 2"
  }
  return
}

!tail = memref<4xi32, strided<[1], offset: 4>>
func.func @lost_offset(%tail: !tail, %unknown: !any) {
  %a = memref.reinterpret_cast %tail to offset: [0], sizes: [2, 2], strides: [2, 1] : !tail to memref<2x2xi32> // want: warning lost-offset "own offset is 4"
  %b = memref.reinterpret_cast %tail to offset: [4], sizes: [2, 2], strides: [2, 1] : !tail to memref<2x2xi32, strided<[2, 1], offset: 4>>
  %c = memref.reinterpret_cast %unknown to offset: [0], sizes: [2, 2], strides: [2, 1] : !any to memref<2x2xi32>
  %again = memref.reinterpret_cast %b to offset: [0], sizes: [4], strides: [1] : memref<2x2xi32, strided<[2, 1], offset: 4>> to memref<4xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %tail : !tail -> memref<i32>, index, index, index
  %d = memref.reinterpret_cast %base to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<i32> to memref<2x2xi32>
  return
}
