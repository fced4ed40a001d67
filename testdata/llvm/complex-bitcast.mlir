func.func @main() {
  %z = complex.constant [1 : i16, 2 : i16] : complex<i16>
  %bits = complex.bitcast %z : complex<i16> to i32 // note: low bits
  vector.print %bits : i32 // prints: 131073
  %word = arith.constant 0x400000003F800000 : i64
  %w = complex.bitcast %word : i64 to complex<f32> // note: low bits
  %same = complex.bitcast %w : complex<f32> to complex<f32>
  %re = complex.re %same : complex<f32>
  %im = complex.im %same : complex<f32>
  vector.print %re : f32 // prints: 1
  vector.print %im : f32 // prints: 2
  return
}
