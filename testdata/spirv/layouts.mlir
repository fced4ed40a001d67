!mat = memref<?x?xf32, #spirv.storage_class<StorageBuffer>>
func.func @get(%m: !mat, %i: index) -> f32 {
  %x = memref.load %m[%i, %i] : !mat // gap: the row stride of %m is unknown, as SPIR-V passes only the buffer; make the inner size static or flatten the buffer
  return %x : f32
}
// -----
// What is unknown is a gap only where an effect depends on it.
// differs alone: a hover does not follow a chain past an op with effects
func.func @unknown(%m: memref<4x?xf32>, %o: memref<4xf32, strided<[1], offset: ?>>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c0, %i] : memref<4x?xf32>
  %row = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<4x?xf32> to memref<4xf32, strided<[1], offset: ?>>
  memref.store %x, %row[%i] : memref<4xf32, strided<[1], offset: ?>> // gap: the row stride of %m
  memref.store %x, %o[%i] : memref<4xf32, strided<[1], offset: ?>> // gap: the offset of %o is unknown
  %n = memref.dim %m, %c1 : memref<4x?xf32>
  scf.for %j = %c0 to %n step %c1 { // gap: the size of dimension 1 of %m is unknown
    memref.store %x, %m[%c0, %j] : memref<4x?xf32> // emits: AccessChain Store
  }
  return
}
// -----
// The way out: a flat buffer, and the sizes as arguments.
func.func @flattened(%flat: memref<?xf32>, %n: index, %i: index) -> f32 {
  %m = memref.reinterpret_cast %flat to offset: [0], sizes: [%n, %n], strides: [%n, 1] : memref<?xf32> to memref<?x?xf32> // emits: nothing
  %x = memref.load %m[%i, %i] : memref<?x?xf32> // emits: IMul IAdd AccessChain Load
  return %x : f32
}
// -----
// not in the dialect: it has no ArrayLength
func.func @rows(%m: memref<?x8xf32>) -> index {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?x8xf32>
  return %n : index // note: bind exactly its bytes // emits: ArrayLength UDiv ReturnValue
}
// -----
// A length in words does not tell the number of bytes.
func.func @bytes(%m: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  return %n : index // gap: the size of dimension 0 of %m is unknown
}
// -----
// Each array holds the highest element, which upstream's does not for a negative or an overlapping stride.
// has: OpTypeArray %f32 %i32_28
// has: OpTypeArray %i32 %i32_7
// has: OpDecorate %array2_v3f32_stride16 ArrayStride 16
func.func @lengths(%back: memref<4x4xf32, strided<[-8, 1], offset: 24>>, %band: memref<4x4xi32, strided<[1, 1]>>,
                   %triples: memref<2xvector<3xf32>>, %none: memref<0xf32>, %i: index) -> vector<3xf32> {
  %v = memref.load %triples[%i] : memref<2xvector<3xf32>> // note: the room of 4 lanes
  return %v : vector<3xf32>
}
// -----
// Upstream adds this offset twice.
// options: opencl
// has: OpIAdd %i32 %i %i32_5
func.func @offset_once(%m: memref<?xf32>, %i: index) -> (f32, index) {
  %v = memref.reinterpret_cast %m to offset: [5], sizes: [4], strides: [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: 5>>
  %x = memref.load %v[%i] : memref<4xf32, strided<[1], offset: 5>> // emits: IAdd PtrAccessChain Load
  %address = memref.extract_aligned_pointer_as_index %v : memref<4xf32, strided<[1], offset: 5>> -> index // emits: ConvertPtrToU
  return %x, %address : f32, index
}
// -----
func.func @no_address(%m: memref<4xf32>) -> index {
  %address = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index // gap: no address on Vulkan
  return %address : index
}
// -----
func.func @views_of_bytes(%m: memref<64xi8>, %shift: index) -> f32 {
  %c2 = arith.constant 2 : index
  %any = memref.view %m[%shift][] : memref<64xi8> to memref<4xf32>
  %x = memref.load %any[%c2] : memref<4xf32> // note: a multiple of 4
  %odd = memref.view %m[%c2][] : memref<64xi8> to memref<4xf32>
  memref.store %x, %odd[%c2] : memref<4xf32> // gap: starts at byte 2
  return %x : f32
}
// -----
// differs alone: a hover does not look into the loop around a value
func.func @two_buffers(%a: memref<4xf32>, %b: memref<4xf32>, %c: i1, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = scf.if %c -> memref<4xf32> { scf.yield %a : memref<4xf32> } else { scf.yield %b : memref<4xf32> }
  %x = memref.load %m[%c0] : memref<4xf32> // gap: a view of %a or of %b
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %q = %b) -> (memref<4xf32>, memref<4xf32>) { // gap: must name one buffer
    memref.store %x, %p[%i] : memref<4xf32>
    scf.yield %q, %p : memref<4xf32>, memref<4xf32>
  }
  return
}
