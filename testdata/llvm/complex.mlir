// Every complex op at zeros, infinities, NaNs, and numbers whose squares overflow or vanish, compared bit for bit.
memref.global "private" constant @parts : memref<11xf32> =
  dense<[0.0, -0.0, 1.0, 0.3, -2.7, 89.0, 1.0e-25, -3.0e+30, 0x7F800000, 0xFF800000, 0x7FC00000]>

// NaNs may differ in sign and payload.
func.func @show(%x: f32) {
  %nan = arith.cmpf uno, %x, %x : f32
  %bits = arith.bitcast %x : f32 to i32
  %one = arith.constant 1 : i32
  %shown = arith.select %nan, %one, %bits : i32
  vector.print %shown : i32
  return
}

func.func @showBoth(%z: complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  call @show(%re) : (f32) -> ()
  call @show(%im) : (f32) -> ()
  return
}

func.func @unary(%z: complex<f32>, %n: i32) {
  %abs = complex.abs %z : complex<f32>
  call @show(%abs) : (f32) -> ()
  %angle = complex.angle %z : complex<f32>
  call @show(%angle) : (f32) -> ()
  %conj = complex.conj %z : complex<f32>
  call @showBoth(%conj) : (complex<f32>) -> ()
  %cos = complex.cos %z : complex<f32>
  call @showBoth(%cos) : (complex<f32>) -> ()
  %exp = complex.exp %z : complex<f32>
  call @showBoth(%exp) : (complex<f32>) -> ()
  %expm1 = complex.expm1 %z : complex<f32>
  call @showBoth(%expm1) : (complex<f32>) -> ()
  %log = complex.log %z : complex<f32>
  call @showBoth(%log) : (complex<f32>) -> ()
  %log1p = complex.log1p %z : complex<f32>
  call @showBoth(%log1p) : (complex<f32>) -> ()
  %neg = complex.neg %z : complex<f32>
  call @showBoth(%neg) : (complex<f32>) -> ()
  %rsqrt = complex.rsqrt %z : complex<f32>
  call @showBoth(%rsqrt) : (complex<f32>) -> ()
  %sign = complex.sign %z : complex<f32>
  call @showBoth(%sign) : (complex<f32>) -> ()
  %sin = complex.sin %z : complex<f32>
  call @showBoth(%sin) : (complex<f32>) -> ()
  %sqrt = complex.sqrt %z : complex<f32>
  call @showBoth(%sqrt) : (complex<f32>) -> ()
  %tan = complex.tan %z : complex<f32>
  call @showBoth(%tan) : (complex<f32>) -> ()
  %tanh = complex.tanh %z : complex<f32>
  call @showBoth(%tanh) : (complex<f32>) -> ()
  %powi = complex.powi %z, %n : complex<f32>, i32
  call @showBoth(%powi) : (complex<f32>) -> ()
  return
}

func.func @binary(%z: complex<f32>, %w: complex<f32>) {
  %add = complex.add %z, %w : complex<f32>
  call @showBoth(%add) : (complex<f32>) -> ()
  %sub = complex.sub %z, %w : complex<f32>
  call @showBoth(%sub) : (complex<f32>) -> ()
  %mul = complex.mul %z, %w : complex<f32>
  call @showBoth(%mul) : (complex<f32>) -> ()
  %div = complex.div %z, %w : complex<f32>
  call @showBoth(%div) : (complex<f32>) -> ()
  %pow = complex.pow %z, %w : complex<f32>
  call @showBoth(%pow) : (complex<f32>) -> ()
  %atan2 = complex.atan2 %z, %w : complex<f32>
  call @showBoth(%atan2) : (complex<f32>) -> ()
  %eq = complex.eq %z, %w : complex<f32>
  vector.print %eq : i1
  %neq = complex.neq %z, %w : complex<f32>
  vector.print %neq : i1
  return
}

func.func @flags(%z: complex<f64>) -> complex<f64> {
  %square = complex.mul %z, %z fastmath<nnan, contract> : complex<f64> // emits: fmul nnan contract double
  %root = complex.sqrt %square fastmath<nnan, contract> : complex<f64> // emits: fdiv contract double
  return %root : complex<f64>
}

func.func @main() {
  %parts = memref.get_global @parts : memref<11xf32>
  %n = arith.constant -3 : i32
  %constant = complex.constant [1.5 : f32, -0.25 : f32] : complex<f32>
  call @unary(%constant, %n) : (complex<f32>, i32) -> ()
  affine.for %i = 0 to 121 {
    %a = affine.load %parts[%i floordiv 11] : memref<11xf32>
    %b = affine.load %parts[%i mod 11] : memref<11xf32>
    %z = complex.create %a, %b : complex<f32>
    func.call @unary(%z, %n) : (complex<f32>, i32) -> ()
    affine.for %j = 0 to 121 {
      %c = affine.load %parts[%j floordiv 11] : memref<11xf32>
      %d = affine.load %parts[%j mod 11] : memref<11xf32>
      %w = complex.create %c, %d : complex<f32>
      func.call @binary(%z, %w) : (complex<f32>, complex<f32>) -> ()
    }
  }
  return
}
