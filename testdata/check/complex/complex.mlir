// a case per line
func.func @f(%z: complex<f32>, %g: complex<i16>, %x: f32, %n: i32, %bits: i64) {
  complex.add %z, %z : complex<f32>
  complex.atan2 %z, %z : complex<f32>
  complex.div %z, %z : complex<f32>
  complex.mul %z, %z : complex<f32>
  complex.pow %z, %z : complex<f32>
  complex.sub %z, %z : complex<f32>
  complex.eq %z, %z : complex<f32>
  complex.neq %z, %z : complex<f32>
  complex.abs %z : complex<f32>
  complex.angle %z : complex<f32>
  complex.conj %z : complex<f32>
  complex.cos %z : complex<f32>
  complex.exp %z : complex<f32>
  complex.expm1 %z : complex<f32>
  complex.im %z : complex<f32>
  complex.log %z : complex<f32>
  complex.log1p %z : complex<f32>
  complex.neg %z : complex<f32>
  complex.re %z : complex<f32>
  complex.rsqrt %z : complex<f32>
  complex.sign %z : complex<f32>
  complex.sin %z : complex<f32>
  complex.sqrt %z : complex<f32>
  complex.tan %z : complex<f32>
  complex.tanh %z : complex<f32>
  complex.mul %z, %z fastmath<nnan, contract> : complex<f32>
  complex.eq %z, %z fastmath<nnan> : complex<f32> // want: error syntax
  complex.add %g, %g : complex<i16> // want: error op-type "of floats"
  complex.abs %x : f32 // want: error op-type
  complex.create %x, %x : complex<f32>
  "complex.create"(%x, %x) : (f32, f32) -> complex<f64> // want: error op-type
  "complex.re"(%z) : (complex<f32>) -> f64 // want: error op-type // fix: f32
  complex.powi %z, %n fastmath<fast> : complex<f32>, i32
  complex.powi %z, %x : complex<f32>, f32 // want: error op-type
  complex.constant [1.0 : f32, -2.5 : f32] : complex<f32>
  complex.constant [1 : i16, 2 : i16] : complex<i16>
  complex.constant [1.0, 2.0] : complex<f32> // want: error op-type "not f64"
  complex.constant [1.0 : f32] : complex<f32> // want: error attribute "1 entry"
  complex.constant ["a", "b"] : complex<f32> // want: error attribute
  complex.bitcast %z : complex<f32> to f64
  complex.bitcast %bits : i64 to complex<f32>
  complex.bitcast %x : f32 to f32
  complex.bitcast %z : complex<f32> to i32 // want: error op-type "2 × 32 = 64 bits"
  complex.bitcast %x : f32 to i32 // want: error op-type
  complex.bitcast %z : complex<f32> to complex<i32> // want: error op-type
  complex.sqr %z : complex<f32> // want: error unknown-op "complex.sqrt"
  return
}
