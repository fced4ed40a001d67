// disable: unused-value
// a case per line
!v = vector<4xf32>
func.func @math(%x: f32, %n: i32, %v: !v, %powers: vector<4xi8>) {
  math.sqrt %v fastmath<afn> : !v
  math.sqrt %n : i32 // want: error op-type
  math.ctpop %n : i32
  math.absi %x : f32 // want: error op-type
  math.atan2 %x, %x : f32
  math.powf %x, %n : f32 // want: error use-type
  math.ipowi %n, %n : i32
  math.ipowi %x, %x : f32 // want: error op-type
  math.fma %x, %x, %x : f32
  math.fma %x, %x : f32 // want: error syntax
  math.clampf %x to [%x, %x] : f32
  math.clampf %v to [%v, %x] : !v // want: error use-type
  math.fpowi %v, %powers : !v, vector<4xi8>
  math.fpowi %v, %n : !v, i32 // want: error op-type "same shape"
  math.fpowi %x, %x : f32, f32 // want: error op-type
  %sin, %cos = math.sincos %x : f32
  %both = math.sincos %x : f32 // want: error result-count
  math.isnan %v : !v
  "math.isinf"(%x) : (f32) -> f32 // want: error op-type // fix: i1
  math.sqroot %x : f32 // want: error unknown-op
  return
}
// -----
func.func @families(%n: i32, %x: f32) {
  math.absi %n : i32
  math.ctlz %n : i32
  math.cttz %n : i32
  math.copysign %x, %x : f32
  math.powf %x, %x : f32
  math.absf %x : f32
  math.acos %x : f32
  math.acosh %x : f32
  math.asin %x : f32
  math.asinh %x : f32
  math.atan %x : f32
  math.atanh %x : f32
  math.cbrt %x : f32
  math.ceil %x : f32
  math.cos %x : f32
  math.cosh %x : f32
  math.erf %x : f32
  math.erfc %x : f32
  math.exp %x : f32
  math.exp2 %x : f32
  math.expm1 %x : f32
  math.floor %x : f32
  math.isfinite %x : f32
  math.isinf %x : f32
  math.isnormal %x : f32
  math.log %x : f32
  math.log10 %x : f32
  math.log1p %x : f32
  math.log2 %x : f32
  math.round %x : f32
  math.roundeven %x : f32
  math.rsqrt %x : f32
  math.sin %x : f32
  math.sinh %x : f32
  math.tan %x : f32
  math.tanh %x : f32
  math.trunc %x : f32
  return
}
