// Each kernel must have the name, the arguments and the attributes that outlining gives it upstream.
func.func @host(%a: memref<8xf32, 1>, %b: memref<?xf32, 1>, %n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    memref.store %x, %b[%tx] : memref<?xf32, 1>
    scf.for %i = %c1 to %n step %c64 {
      memref.store %x, %a[%i] : memref<8xf32, 1>
    }
    gpu.terminator
  }
  return
}
func.func @other(%a: memref<8xf32, 1>, %n: index, %x: f32) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
      module(@kernels) function(@chosen) {
    memref.store %x, %a[%ty] : memref<8xf32, 1>
    gpu.terminator
  }
  return
}
