// An unwritten value may be copied and computed with, even as a divisor.
func.func @f(%one: i32, %yes: i1) {
  %m = memref.alloca() : memref<2xi32> // note: made here
  %copy = memref.alloca() : memref<2xi32>
  affine.store %one, %m[0] : memref<2xi32>
  memref.copy %m, %copy : memref<2xi32> to memref<2xi32> // note: that memory was read here, through %m
  %good = affine.load %copy[0] : memref<2xi32>
  %bad = affine.load %copy[1] : memref<2xi32>
  %worse = arith.divsi %good, %bad : i32
  %chosen = arith.select %yes, %good, %worse : i32
  vector.print %chosen : i32 // prints: 1
  %zero = arith.constant 0 : i32
  %masked = arith.andi %worse, %zero : i32
  vector.print %masked : i32 // prints: 0
  %less = arith.cmpi slt, %worse, %one : i32
  scf.if %less { // fault: uninitialized-read: %less decides a branch, but comes from memory that nothing has written
  }
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %slot = memref.alloca() : memref<index>
  %i = memref.load %slot[] : memref<index>
  %x = memref.load %m[%i] : memref<4xf32> // fault: uninitialized-read: an index of %m decides an address
  return
}
// -----
// Half of the bytes are written.
func.func @f(%half: i16) {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloca() : memref<4xi8>
  %halves = memref.view %bytes[%c0][] : memref<4xi8> to memref<i16>
  %whole = memref.view %bytes[%c0][] : memref<4xi8> to memref<i32>
  memref.store %half, %halves[] : memref<i16>
  %x = memref.load %whole[] : memref<i32>
  vector.print %x : i32 // fault: uninitialized-read: %x is printed
  return
}
// -----
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %m = memref.alloca() : memref<0x2xf32>
  %n = memref.alloca() : memref<f32>
  %any = memref.cast %n : memref<f32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> () // fault: uninitialized-read: %any[] is printed
  return
}
// -----
func.func @f(%a: memref<1x2xf32>, %b: memref<2x2xf32>) -> memref<1x2xf32> {
  %sum = memref.alloc() : memref<1x2xf32> // note: made here
  linalg.matmul ins(%a, %b : memref<1x2xf32>, memref<2x2xf32>) outs(%sum : memref<1x2xf32>) // note: through %sum
  return %sum : memref<1x2xf32> // fault: uninitialized-read: result 0[0, 0] is returned
}
// prints: result 0 : memref<1x2xf32> = [[?, ?]]
// -----
// arg: 32
func.func @f(%by: i32) -> i32 {
  %x = arith.shli %by, %by : i32 // note: a shift by the width
  return %x : i32 // fault: poison: result 0 is returned, but is poison
}
// prints: result 0 : i32 = ?
// -----
// Each lane is defined or not by itself.
func.func @f(%x: f32) {
  %poison = ub.poison : vector<2xf32>
  %v = vector.insert %x, %poison[0] : f32 into vector<2xf32>
  %w = arith.addf %v, %v : vector<2xf32>
  %first = vector.extract %w[0] : f32 from vector<2xf32>
  vector.print %first : f32 // prints: 2
  vector.print %w : vector<2xf32> // fault: poison: %w is printed
  return
}
