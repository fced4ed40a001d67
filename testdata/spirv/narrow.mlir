// Without 8-bit storage, bytes and booleans live in 32-bit words.
// declares: Shader Linkage SPV_KHR_storage_buffer_storage_class
// has: ; Version: 1.0
!bytes = memref<16xi8, #spirv.storage_class<StorageBuffer>>
!flags = memref<16xi1, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @put(%b: !bytes, %f: !flags, %i: index, %v: i8) -> i1 {
    memref.store %v, %b[%i] : !bytes // note: an atomic and plus an atomic or on a 32-bit word; the target lacks 8-bit storage; Int8 and StorageBuffer8BitAccess would
    %x = memref.load %f[%i] : !flags // note: i1 is emulated: the load reads a 32-bit word, then shifts, masks and extends; the target lacks 8-bit storage
    return %x : i1
  }
}
// -----
// A constant index leaves only the shift, the mask and the extension.
// has: OpTypeArray %i32 %i32_2
func.func @nibble(%m: memref<10xi4>, %v: i4) -> i4 {
  %c9 = arith.constant 9 : index
  memref.store %v, %m[%c9] : memref<10xi4> // note: no 4-bit storage // emits: BitwiseAnd AccessChain ShiftLeftLogical AtomicAnd AtomicOr
  %x = memref.load %m[%c9] : memref<10xi4> // note: no 4-bit storage // emits: AccessChain Load ShiftRightLogical BitwiseAnd ShiftLeftLogical ShiftRightArithmetic
  return %x : i4 // emits: ReturnValue
}
// -----
// Only the capabilities that are used are declared.
// options: Int8 Int16 Int64 Float64 StorageBuffer8BitAccess StorageBuffer16BitAccess
// declares: Shader Linkage Int8 StorageBuffer8BitAccess SPV_KHR_8bit_storage
func.func @native(%b: memref<16xi8>, %f: memref<16xi1>, %i: index) {
  %x = memref.load %b[%i] : memref<16xi8> // note: i8 is native // emits: AccessChain Load
  %odd = arith.trunci %x : i8 to i1
  memref.store %odd, %f[%i] : memref<16xi1> // note: i1 is native // emits: Select UConvert AccessChain Store
  return
}
// -----
// The note names only what is lacking. Workgroup memory needs no storage capability.
// options: Int16
// declares: Shader Linkage Int16
func.func @half_way(%b: memref<16xi16>, %w: memref<16xi16, 3>, %i: index) {
  %x = memref.load %b[%i] : memref<16xi16> // note: lacks 16-bit storage; StorageBuffer16BitAccess would make it native
  memref.store %x, %w[%i] : memref<16xi16, 3> // note: i16 is native
  return
}
// -----
// Upstream shortens these arrays without scaling the index.
func.func @unscaled(%h: memref<8xf16>, %b: memref<8xbf16>, %u: memref<8xui8>, %q: memref<8xvector<4xi8>>, %i: index, %j: index) {
  %0 = memref.load %h[%i] : memref<8xf16> // note: Float16 and StorageBuffer16BitAccess would
  memref.store %0, %h[%j] : memref<8xf16> // note: f16 is emulated
  %1 = memref.load %b[%i] : memref<8xbf16> // note: bf16 is emulated
  memref.store %1, %b[%j] : memref<8xbf16> // note: bf16 is emulated
  %2 = memref.load %u[%i] : memref<8xui8> // note: i8 is emulated
  memref.store %2, %u[%j] : memref<8xui8> // note: i8 is emulated
  %3 = memref.load %q[%i] : memref<8xvector<4xi8>> // note: packed into whole 32-bit words
  memref.store %3, %q[%j] : memref<8xvector<4xi8>> // note: packed into whole 32-bit words
  %sum = arith.addf %0, %0 : f16 // note: f16 is computed in f32
  memref.store %sum, %h[%i] : memref<8xf16> // note: f16 is emulated
  return
}
// -----
// A sum needs no correction until something would see the bits above it.
func.func @wraps(%x: i8, %y: i8) -> i1 {
  %zero = arith.constant 0 : i8
  %sum = arith.addi %x, %y : i8 // emits: IAdd
  %negative = arith.cmpi slt, %sum, %zero : i8 // emits: ShiftLeftLogical ShiftRightArithmetic SLessThan
  return %negative : i1
}
// -----
func.func @private_bytes(%i: index, %v: i8) {
  %m = memref.alloca() : memref<8xi8, 6>
  memref.store %v, %m[%i] : memref<8xi8, 6> // note: which no other thread sees
  return
}
// -----
// OpenCL has bytes, and emulates what is narrower.
// options: opencl
// declares: Addresses Kernel Linkage Int8
func.func @opencl(%b: memref<?xi8>, %n: memref<?xi2>, %i: index) {
  %x = memref.load %b[%i] : memref<?xi8> // note: i8 is native // emits: PtrAccessChain Load
  %low = arith.trunci %x : i8 to i2
  memref.store %low, %n[%i] : memref<?xi2> // note: no 2-bit storage
  return
}
// -----
func.func @odd_widths(%m: memref<4xi24>, %i: index) { // gap: i24 cannot be kept in SPIR-V's memory
  %x = memref.load %m[%i] : memref<4xi24> // gap: i24 cannot be kept
  return
}
