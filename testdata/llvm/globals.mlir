memref.global "private" constant @weights : memref<2x2xf32> = dense_resource<weights> // emits: [float 1.0, float 2.0, float -0.5, float 4.0]
memref.global "private" @one : memref<1xi16> = dense_resource<one>
memref.global "private" @halves : memref<1000x101xf32> = dense<0.5> // emits: <65536 x float> splat (float 0.5)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %weights = memref.get_global @weights : memref<2x2xf32>
  %row = vector.load %weights[%c1, %c0] : memref<2x2xf32>, vector<2xf32>
  vector.print %row : vector<2xf32>
  %one = memref.get_global @one : memref<1xi16>
  %n = memref.load %one[%c0] : memref<1xi16>
  vector.print %n : i16
  %halves = memref.get_global @halves : memref<1000x101xf32>
  %zero = arith.constant 0.0 : f32
  %flat = memref.collapse_shape %halves [[0, 1]] : memref<1000x101xf32> into memref<101000xf32>
  %total = affine.for %i = 0 to 101000 iter_args(%sum = %zero) -> f32 {
    %x = affine.load %flat[%i] : memref<101000xf32>
    %next = arith.addf %sum, %x : f32
    affine.yield %next : f32
  }
  vector.print %total : f32
  return
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F00000040000000BF00008040",
      one: "0x02000000FEFF"
    }
  }
#-}
