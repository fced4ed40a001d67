// Vulkan wants the kind of memory beside AcquireRelease: 0x48 for a buffer, 0x108 for a workgroup.
// has: %i32_1 %i32_72 %v
// has: %i32_2 %i32_264 %v
func.func @words(%m: memref<8xi32>, %w: memref<8xi32, 3>, %i: index, %v: i32) {
  %0 = memref.atomic_rmw addi %v, %m[%i] : (i32, memref<8xi32>) -> i32 // emits: AccessChain AtomicIAdd
  %1 = memref.atomic_rmw maxu %v, %w[%i] : (i32, memref<8xi32, 3>) -> i32 // emits: AccessChain AtomicUMax
  %2 = memref.atomic_rmw muli %v, %m[%i] : (i32, memref<8xi32>) -> i32 // note: compare-and-swap loop
  return
}
// -----
// The loop needs integers, so the other accesses of the buffer convert.
// differs alone: the load cannot see the atomics
func.func @float_loop(%m: memref<8xf32>, %i: index) {
  %x = memref.load %m[%i] : memref<8xf32> // emits: AccessChain Load Bitcast
  %0 = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<8xf32>) -> f32 // note: AtomicFloat32AddEXT would make it native
  %1 = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<8xf32>) -> f32 // note: loop on the bits
  return
}
// -----
// options: AtomicFloat32AddEXT
// declares: Shader Linkage AtomicFloat32AddEXT SPV_EXT_shader_atomic_float_add
func.func @float_native(%m: memref<8xf32>, %i: index, %x: f32) {
  %0 = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<8xf32>) -> f32 // emits: AccessChain AtomicFAddEXT
  return
}
// -----
// options: Int8 StorageBuffer8BitAccess
// differs alone: the load does not see the atomics
func.func @narrow(%m: memref<8xi8>, %n: memref<8xi4>, %f: memref<8xi1>, %i: index, %nibble: i4, %flag: i1) {
  %x = memref.load %m[%i] : memref<8xi8> // note: atomics work on whole words
  %0 = memref.atomic_rmw addi %x, %m[%i] : (i8, memref<8xi8>) -> i8 // note: a compare-and-exchange loop on the 32-bit word
  %1 = memref.atomic_rmw ori %x, %m[%i] : (i8, memref<8xi8>) -> i8 // note: the atomic works on the 32-bit word
  %2 = memref.atomic_rmw mins %nibble, %n[%i] : (i4, memref<8xi4>) -> i4 // note: i4 is emulated
  %3 = memref.atomic_rmw andi %flag, %f[%i] : (i1, memref<8xi1>) -> i1 // note: i1 is emulated
  return
}
// -----
func.func @unshared(%i: index, %v: i32) -> i32 {
  %m = memref.alloca() : memref<8xi32, 6>
  %old = memref.atomic_rmw addi %v, %m[%i] : (i32, memref<8xi32, 6>) -> i32 // note: a load and a store
  return %old : i32
}
// -----
// options: Int64
func.func @wide(%m: memref<8xi64>, %i: index, %v: i64) {
  %0 = memref.atomic_rmw addi %v, %m[%i] : (i64, memref<8xi64>) -> i64 // gap: needs the capability Int64Atomics
  return
}
// -----
// options: Int64Atomics Float64
// declares: Shader Linkage Int64 Float64 Int64Atomics
func.func @wide(%m: memref<8xf64>, %i: index, %v: f64) {
  %0 = memref.atomic_rmw addf %v, %m[%i] : (f64, memref<8xf64>) -> f64 // note: AtomicFloat64AddEXT would
  return
}
