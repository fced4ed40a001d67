func.func @all(%a: f32, %b: f32) {
  %sum = arith.addf %a, %b fastmath<nnan, contract> : f32 // emits: %sum = fadd nnan contract float %a, %b
  %negated = arith.negf %sum : f32
  vector.print %negated : f32
  %subf = arith.subf %a, %b : f32
  vector.print %subf : f32
  %mulf = arith.mulf %a, %b : f32
  vector.print %mulf : f32
  %divf = arith.divf %a, %b : f32
  vector.print %divf : f32
  %remf = arith.remf %a, %b : f32
  vector.print %remf : f32
  %maximumf = arith.maximumf %a, %b : f32
  vector.print %maximumf : f32
  %minnumf = arith.minnumf %a, %b : f32
  vector.print %minnumf : f32
  %absf = math.absf %a : f32
  vector.print %absf : f32
  %ceil = math.ceil %a : f32
  vector.print %ceil : f32
  %cos = math.cos %a : f32
  vector.print %cos : f32
  %exp = math.exp %a : f32
  vector.print %exp : f32
  %expm1 = math.expm1 %a : f32
  vector.print %expm1 : f32
  %floor = math.floor %a : f32
  vector.print %floor : f32
  %log = math.log %a : f32
  vector.print %log : f32
  %log1p = math.log1p %a : f32
  vector.print %log1p : f32
  %rsqrt = math.rsqrt %a : f32
  vector.print %rsqrt : f32
  %round = math.round %a : f32
  vector.print %round : f32
  %roundeven = math.roundeven %a : f32
  vector.print %roundeven : f32
  %sqrt = math.sqrt %a : f32
  vector.print %sqrt : f32
  %tanh = math.tanh %a : f32
  vector.print %tanh : f32
  %trunc = math.trunc %a : f32
  vector.print %trunc : f32
  %isnan = math.isnan %a : f32
  vector.print %isnan : i1
  %isfinite = math.isfinite %a : f32
  vector.print %isfinite : i1
  %power = math.powf %a, %b : f32
  %three = arith.constant 3 : i32
  %cube = math.fpowi %power, %three : f32, i32
  %fused = math.fma %a, %b, %cube : f32
  %half = arith.truncf %fused : f32 to f16
  %double = arith.extf %half : f16 to f64
  vector.print %double : f64
  %unordered = arith.cmpf ult, %a, %b : f32
  vector.print %unordered : i1
  %bits = arith.bitcast %a : f32 to i32
  vector.print %bits : i32
  return
}
func.func @main() {
  %tenth = arith.constant 0.1 : f32
  %more = arith.constant 2.5 : f32
  call @all(%tenth, %more) : (f32, f32) -> () // emits: float 0x3FB99999A0000000, float 2.5
  call @all(%more, %tenth) : (f32, f32) -> ()
  %third = arith.constant 0.3333 : f16
  %infinite = arith.constant 0x7F800000 : f32
  %wide = arith.extf %third : f16 to f32
  vector.print %wide : f32
  vector.print %infinite : f32
  return
}
