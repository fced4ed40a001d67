// declares: Shader Linkage VariablePointersStorageBuffer
func.func @same(%m: memref<4xf32>) -> memref<4xf32> { // note: variable pointers
  return %m : memref<4xf32> // emits: ReturnValue
}
// -----
// options: opencl
func.func @both(%m: memref<8xf32>, %x: f32) -> (memref<?xf32>, memref<4xf32, strided<[1], offset: 2>>, f32) {
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  %part = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  return %any, %part, %x : memref<?xf32>, memref<4xf32, strided<[1], offset: 2>>, f32 // emits: Bitcast Bitcast CompositeConstruct ReturnValue
}
// -----
func.func @moved(%m: memref<8xf32>, %i: index) -> memref<4xf32, strided<[1], offset: ?>> { // gap: would be lost
  %part = memref.subview %m[%i] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
  return %part : memref<4xf32, strided<[1], offset: ?>>
}
func.func @local() -> memref<4xf32> { // note: variable pointers
  %m = memref.alloca() : memref<4xf32> // note: a Function variable
  return %m : memref<4xf32> // gap: is a Function variable
}
// -----
// A complex number is a vector of two.
// has: %array4_v2f32_stride8 = OpTypeArray %v2f32
func.func @swap(%m: memref<4xcomplex<f32>>, %i: index, %z: complex<f32>, %c: i1) -> complex<f32> {
  %old = memref.load %m[%i] : memref<4xcomplex<f32>> // emits: AccessChain Load
  %new = scf.if %c -> complex<f32> {
    scf.yield %z : complex<f32>
  } else {
    scf.yield %old : complex<f32>
  }
  memref.store %new, %m[%i] : memref<4xcomplex<f32>> // emits: AccessChain Store
  return %old : complex<f32>
}
