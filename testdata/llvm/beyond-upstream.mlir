// Upstream 22 fails on each noted op, so the right values are written out.
func.func @grid(%line: memref<?xi32>, %h: index, %w: index) -> i32 {
  %c1 = arith.constant 1 : index
  %g = memref.expand_shape %line [[0, 1]] output_shape [%h, %w] : memref<?xi32> into memref<?x?xi32> // note: two dynamic sizes
  %x = memref.load %g[%c1, %c1] : memref<?x?xi32>
  return %x : i32
}
!any = memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>
!row = memref<1x2xi32, strided<[?, ?], offset: ?>>
func.func @pick(%a: !any) -> i32 {
  %v = memref.subview %a[0, 0, 1] [1, 2, 1] [1, 1, 1] : !any to !row // note: drops source dimension 2
  %x = affine.load %v[0, 1] : !row
  return %x : i32
}
memref.global "private" @data : memref<6xi32> = dense<[10, 11, 12, 13, 14, 15]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %data = memref.get_global @data : memref<6xi32>
  %line = memref.cast %data : memref<6xi32> to memref<?xi32>
  %x = call @grid(%line, %c2, %c3) : (memref<?xi32>, index, index) -> i32
  vector.print %x : i32 // prints: 14
  %cube = memref.expand_shape %data [[0, 1, 2]] output_shape [1, 2, 3] : memref<6xi32> into memref<1x2x3xi32>
  %any = memref.cast %cube : memref<1x2x3xi32> to !any
  %y = call @pick(%any) : (!any) -> i32
  vector.print %y : i32 // prints: 14

  %old = memref.atomic_rmw muli %x, %data[%c0] : (i32, memref<6xi32>) -> i32 // note: compare-and-swap loop
  %new = memref.load %data[%c0] : memref<6xi32>
  vector.print %old : i32 // prints: 10
  vector.print %new : i32 // prints: 140

  %half = arith.constant 0.5 : f32
  %spaced = memref.alloc() : memref<3xf32, strided<[4], offset: 2>> // note: only the identity layout
  memref.store %half, %spaced[%c2] : memref<3xf32, strided<[4], offset: 2>>
  %before = memref.generic_atomic_rmw %spaced[%c2] : memref<3xf32, strided<[4], offset: 2>> { // note: bits of the float
  ^bb0(%current: f32):
    %squared = arith.mulf %current, %current : f32
    memref.atomic_yield %squared : f32
  }
  %after = memref.load %spaced[%c2] : memref<3xf32, strided<[4], offset: 2>>
  vector.print %before : f32 // prints: 0.5
  vector.print %after : f32 // prints: 0.25
  %eighth = arith.mulf %after, %half : f32
  %root = math.cbrt %eighth : f32 // note: cbrtf
  vector.print %root : f32 // prints: 0.5

  %base = arith.constant -3 : i32
  %five = arith.constant 5 : i32
  %power = math.ipowi %base, %five : i32
  %fraction = math.ipowi %five, %base : i32
  vector.print %power : i32 // prints: -243
  vector.print %fraction : i32 // prints: 0
  return
}
