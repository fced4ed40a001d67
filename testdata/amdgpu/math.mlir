// Each op needs an instruction or a function of the device library.
func.func @double(%0: f64, %n: i32) -> f64 {
  %1 = math.absf %0 : f64
  %2 = math.acos %1 : f64
  %3 = math.acosh %2 : f64
  %4 = math.asin %3 : f64
  %5 = math.asinh %4 : f64
  %6 = math.atan %5 : f64
  %7 = math.atanh %6 : f64
  %8 = math.cbrt %7 : f64
  %9 = math.ceil %8 : f64
  %10 = math.cos %9 : f64
  %11 = math.cosh %10 : f64
  %12 = math.erf %11 : f64
  %13 = math.erfc %12 : f64
  %14 = math.exp %13 : f64
  %15 = math.exp2 %14 : f64
  %16 = math.expm1 %15 : f64
  %17 = math.floor %16 : f64
  %18 = math.log %17 : f64
  %19 = math.log10 %18 : f64
  %20 = math.log1p %19 : f64
  %21 = math.log2 %20 : f64
  %22 = math.round %21 : f64
  %23 = math.roundeven %22 : f64
  %24 = math.rsqrt %23 : f64
  %25 = math.sin %24 : f64
  %26 = math.sinh %25 : f64
  %27 = math.sqrt %26 : f64
  %28 = math.tan %27 : f64
  %29 = math.tanh %28 : f64
  %30 = math.trunc %29 : f64
  %31 = math.atan2 %30, %0 : f64
  %32 = math.powf %31, %0 : f64
  %33 = arith.remf %32, %0 : f64
  %34 = math.fpowi %33, %n : f64, i32
  %sin, %35 = math.sincos %34 : f64
  return %35 : f64
}
func.func @singles(%0: vector<2xf32>, %n: vector<2xi64>) -> vector<2xf32> {
  %1 = math.exp %0 : vector<2xf32>
  %2 = math.log2 %1 : vector<2xf32>
  %3 = math.sin %2 : vector<2xf32>
  %4 = math.rsqrt %3 : vector<2xf32>
  %5 = math.round %4 : vector<2xf32>
  %6 = math.sqrt %5 : vector<2xf32>
  %7 = math.atan2 %6, %0 : vector<2xf32>
  %8 = math.powf %7, %0 : vector<2xf32>
  %9 = arith.remf %8, %0 : vector<2xf32>
  %10 = math.fpowi %9, %n : vector<2xf32>, vector<2xi64>
  return %10 : vector<2xf32>
}
func.func @half(%0: bf16, %n: i16) -> bf16 {
  %1 = math.exp %0 : bf16
  %2 = math.log2 %1 : bf16
  %3 = math.sin %2 : bf16
  %4 = math.rsqrt %3 : bf16
  %5 = math.round %4 : bf16
  %6 = math.sqrt %5 : bf16
  %7 = math.atan2 %6, %0 : bf16
  %8 = math.powf %7, %0 : bf16
  %9 = arith.remf %8, %0 : bf16
  %10 = math.fpowi %9, %n : bf16, i16
  return %10 : bf16
}
func.func @complex(%z: complex<f64>) -> complex<f64> {
  %1 = complex.exp %z : complex<f64> // ir: @__ocml_exp_f64
  %2 = complex.pow %1, %z : complex<f64>
  %3 = complex.tanh %2 : complex<f64>
  return %3 : complex<f64>
}
