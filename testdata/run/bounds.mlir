// A fault names the indices, the trips, the calls and the buffer.
func.func private @clear(%m: memref<?x4xf32>, %rows: index) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to %rows { // note: where %i = 3
    affine.parallel (%j) = (1) to (4) { // note: where %j = 1
      affine.store %zero, %m[%i, %j] : memref<?x4xf32> // fault: out-of-bounds: affine.store writes %m[3, 1], but dimension 0 has size 3
    }
  }
  return
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?x4xf32> // note: made here
  affine.for %rows = 2 to 9 { // note: where %rows = 4
    vector.print %rows : index // prints: 2 3 4
    func.call @clear(%m, %rows) : (memref<?x4xf32>, index) -> () // note: in this call of @clear
  }
  return
}
// -----
// The element is in the buffer, but not in its row.
// arg: _
// arg: 4
func.func @f(%m: memref<4x4xf32>, %j: index) -> f32 {
  %x = affine.load %m[0, %j] : memref<4x4xf32> // fault: out-of-bounds: affine.load reads %m[0, 4], but dimension 1 has size 4
  return %x : f32
}
// -----
// arg: -1
func.func @f(%i: index, %m: memref<4xf32>) {
  %x = memref.load %m[%i] : memref<4xf32> // fault: out-of-bounds: memref.load reads %m[-1], but index 0 is negative
  return
}
// -----
// arg: 3
func.func @f(%first: index, %m: memref<8xf32>) {
  %empty = memref.subview %m[%first] [0] [9] : memref<8xf32> to memref<0xf32, strided<[9], offset: ?>>
  %v = memref.subview %m[%first] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: ?>> // fault: view-out-of-bounds: this view runs from index 3 to 3 + 3*2 = 9
  return
}
// -----
func.func @f(%shift: index) {
  %pool = memref.alloca() : memref<16xi8>
  %v = memref.view %pool[%shift][] : memref<16xi8> to memref<4xf32> // fault: view-out-of-bounds: [4] elements of 4 bytes from byte 1 on do not fit the 16 bytes
  return
}
// -----
func.func @f(%offset: index) {
  %m = memref.alloca() : memref<8xf32>
  %v = memref.reinterpret_cast %m to offset: [%offset], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32, strided<[1], offset: ?>> // fault: view-out-of-bounds: offset 1, sizes [8] and strides [1] cover elements 1 to 8
  return
}
// -----
// A view may pass an argument, but an access may not.
func.func @f(%m: memref<2xf32>) {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<2xf32> to memref<8xf32>
  %x = affine.load %v[2] : memref<8xf32> // fault: out-of-bounds: affine.load reads %v[2], which is bytes 8 to 11 of a buffer of 8 bytes
  return
}
// -----
// arg: [2, 5]
func.func @f(%shape: memref<2xindex>, %m: memref<8xf32>) {
  %v = memref.reshape %m(%shape) : (memref<8xf32>, memref<2xindex>) -> memref<?x?xf32> // fault: view-out-of-bounds: the sizes [2, 5] make 10 elements
  return
}
// -----
// A flat vector may run on into the next row, and a transfer is padded.
func.func @f(%m: memref<2x3xi32>, %one: index) {
  %c0 = arith.constant 0 : index
  %padding = arith.constant -1 : i32
  %v = vector.load %m[%c0, %one] : memref<2x3xi32>, vector<4xi32>
  vector.print %v : vector<4xi32> // prints: ( 2, 3, 4, 5 )
  %w = vector.transfer_read %m[%one, %one], %padding : memref<2x3xi32>, vector<2x3xi32>
  vector.print %w : vector<2x3xi32> // prints: ( ( 5, 6, -1 ), ( -1, -1, -1 ) )
  %past = vector.load %m[%one, %one] : memref<2x3xi32>, vector<4xi32> // fault: out-of-bounds: vector.load reads %m[2, 0]
  return
}
// -----
// arg: [0, 9, 4]
// arg: [true, false, true]
func.func @f(%indices: vector<3xi32>, %mask: vector<3xi1>, %m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.gather %m[%c0] [%indices], %mask, %indices : memref<4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32> // fault: out-of-bounds: vector.gather reads %m[4]
  return
}
// -----
// arg: 3x5
// arg: 4x2
// arg: 3x2
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>) // fault: out-of-bounds: linalg.matmul reads %b[4, 0] // note: d0 = 0, d1 = 0, d2 = 4
  return
}
// -----
// arg: 5
// arg: 4
func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  memref.copy %a, %b : memref<?xf32> to memref<?xf32> // fault: out-of-bounds: %a has the sizes [5], but %b only [4]
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %even = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  %odd = memref.subview %m[1] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 1>>
  memref.copy %even, %odd : memref<4xf32, strided<[2]>> to memref<4xf32, strided<[2], offset: 1>>
  %front = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32>
  memref.copy %even, %front : memref<4xf32, strided<[2]>> to memref<4xf32> // fault: overlapping-copy: %front[2] is also an element of %even
  return
}
// -----
func.func @f(%m: memref<?xf32>) {
  %v = memref.cast %m : memref<?xf32> to memref<9xf32> // fault: false-cast: the new type promises the sizes [9], but %m has [8]
  return
}
// -----
func.func @f(%m: memref<*xf32>) {
  %v = memref.cast %m : memref<*xf32> to memref<?x?xf32> // fault: false-cast: the new type promises the rank 2
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  %a = memref.assume_alignment %v, 4 : memref<2xf32, strided<[1], offset: ?>>
  %b = memref.assume_alignment %v, 8 : memref<2xf32, strided<[1], offset: ?>> // fault: false-alignment: %v[0] is 4 bytes into its buffer
  return
}
// -----
// arg: -2
func.func @f(%n: index) {
  %m = memref.alloc(%n) : memref<?xf32> // fault: size-overflow: a buffer cannot have the sizes [-2]
  return
}
// -----
// arg: 4294967296
func.func @f(%n: index) {
  %m = memref.alloc(%n, %n, %n) : memref<?x?x?xf32> // fault: size-overflow: the sizes
  return
}
