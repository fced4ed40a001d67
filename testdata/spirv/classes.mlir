// has: OpEntryPoint GLCompute %k "k" %in %out
gpu.module @m {
  gpu.func @k(%in: memref<4xf32, 9>, %out: memref<4xf32, #spirv.storage_class<Output>>, %i: index) kernel attributes {known_block_size = array<i32: 1, 1, 1>} { // note: no Input buffer // note: no Output buffer
    %x = memref.load %in[%i] : memref<4xf32, 9>
    memref.store %x, %out[%i] : memref<4xf32, #spirv.storage_class<Output>>
    gpu.return
  }
}
// -----
// options: PhysicalStorageBufferAddresses
// has: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// has: OpLoad %f32 %x_ptr Aligned 4
gpu.module @m {
  gpu.func @k(%far: memref<?xf32, 11>, %counts: memref<4xi32, 11>, %i: index, %n: i32) kernel attributes {known_block_size = array<i32: 1, 1, 1>} { // note: %far holds its 64-bit device address // note: %counts
    %x = memref.load %far[%i] : memref<?xf32, 11>
    memref.store %x, %far[%i] {nontemporal = true} : memref<?xf32, 11>
    %old = memref.atomic_rmw addi %n, %counts[%i] : (i32, memref<4xi32, 11>) -> i32
    gpu.return
  }
}
// -----
// options: PhysicalStorageBufferAddresses
// has: OpDecorate %far Aliased
func.func @get(%far: memref<4xf32, #spirv.storage_class<PhysicalStorageBuffer>>, %i: index) -> f32 {
  %x = memref.load %far[%i] : memref<4xf32, #spirv.storage_class<PhysicalStorageBuffer>>
  return %x : f32
}
// -----
// declares: Shader Sampled1D StorageImageExtendedFormats
// has: OpTypeImage %f32 2D 2 0 0 1 R32f
// has: %x_at = OpCompositeConstruct %v2i32 %j %i
// has: %t_at = OpCompositeConstruct %v2i32 %i %j
!turned = memref<4x8xf32, affine_map<(i, j) -> (j, i)>, 12>
gpu.module @m {
  gpu.func @k(%plane: memref<?x?xf32, #spirv.storage_class<Image>>, %turned: !turned, %row: memref<8xi16, 12>, %out: memref<f32>, %i: index, %j: index) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %x = memref.load %plane[%i, %j] : memref<?x?xf32, #spirv.storage_class<Image>> // emits: Load Image CompositeConstruct ImageFetch CompositeExtract
    %t = memref.load %turned[%i, %j] : !turned
    %n = memref.load %row[%i] : memref<8xi16, 12>
    %y = arith.sitofp %n : i16 to f32
    %sum = arith.addf %x, %y : f32
    %all = arith.addf %sum, %t : f32
    memref.store %all, %out[] : memref<f32>
    gpu.return
  }
}
// -----
func.func @refused(%image: memref<8xf32, 12>, %in: memref<4xf32, 9>, %i: index, %x: f32) {
  memref.store %x, %image[%i] : memref<8xf32, 12> // gap: cannot be written
  memref.store %x, %in[%i] : memref<4xf32, 9> // gap: cannot be written
  %v = vector.load %image[%i] : memref<8xf32, 12>, vector<2xf32> // gap: only memref.load can read
  %half = memref.subview %image[0] [4] [1] : memref<8xf32, 12> to memref<4xf32, strided<[1]>, 12>
  %y = memref.load %half[%i] : memref<4xf32, strided<[1]>, 12> // gap: an image has no views
  return
}
func.func @far(%far: memref<4xf32, 11>) { // gap: needs the capability PhysicalStorageBufferAddresses
  return
}
