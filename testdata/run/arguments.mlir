// Without --arg, scalars are 1 and elements follow the pattern. Only what has changed is printed.
func.func @f(%in: memref<2x?xi32>, %out: memref<2xf32>, %n: index, %x: f32) -> (index, i32) {
  memref.store %x, %out[%n] : memref<2xf32>
  %columns = memref.dim %in, %n : memref<2x?xi32>
  %last = affine.load %in[1, 7] : memref<2x?xi32>
  return %columns, %last : index, i32
}
// prints: result 0 : index = 8
// prints: result 1 : i32 = 5
// prints: %out : memref<2xf32> = [4, 1]
// -----
// arg: [[1, 2], [3, 4]]
// arg: 2x2=0.1
func.func @f(%a: memref<?x?xf32, strided<[1, ?], offset: 5>>, %b: memref<?x?xf32>) {
  linalg.add ins(%a, %b : memref<?x?xf32, strided<[1, ?], offset: 5>>, memref<?x?xf32>) outs(%b : memref<?x?xf32>)
  return
}
// prints: %b : memref<?x?xf32> = [[1.1, 2.1], [3.1, 4.1]]
// -----
// arg: [(1, 2)]
// arg: [[1, 2], [3, 4]]
// arg: 255
func.func @f(%z: memref<?xcomplex<f64>>, %v: memref<?xvector<2xi8>>, %u: ui8) -> (complex<f64>, vector<2xi8>, ui8) {
  %first = affine.load %z[0] : memref<?xcomplex<f64>>
  %square = complex.mul %first, %first : complex<f64>
  %second = affine.load %v[1] : memref<?xvector<2xi8>>
  return %square, %second, %u : complex<f64>, vector<2xi8>, ui8
}
// prints: result 0 : complex<f64> = [-3, 4]
// prints: result 1 : vector<2xi8> = [3, 4]
// prints: result 2 : ui8 = 255
// -----
// A loop may swap what it carries.
// func: @inner::@f
// arg: 3
module @inner {
  func.func @f(%n: index, %x: f32) -> (f32, f32) {
    %y = arith.constant 0x3F801FFF : f32
    %r:2 = affine.for %i = 0 to %n iter_args(%a = %x, %b = %y) -> (f32, f32) {
      affine.yield %b, %a : f32, f32
    }
    %cut = arith.truncf %r#0 toward_zero : f32 to f16
    %back = arith.extf %cut : f16 to f32
    return %back, %r#0 : f32, f32
  }
}
// prints: result 0 : f32 = 1
// prints: result 1 : f32 = 1.0009764
