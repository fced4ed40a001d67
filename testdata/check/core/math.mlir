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
