// What LLVM 22 writes otherwise than 19 to 21: buffer resources, and the alignment of masked accesses.
!fat = memref<64xf32, #amdgpu.address_space<fat_raw_buffer>>
gpu.module @m {
  gpu.func @k(%in: memref<64xf32, 1>, %out: memref<?xf32, 1>, %on: vector<4xi1>, %at: vector<4xi32>) kernel {
    %i = gpu.thread_id x
    %n = arith.index_cast %i : index to i32
    %fat = amdgpu.fat_raw_buffer_cast %in : memref<64xf32, 1> to !fat
    %x = memref.load %fat[%i] : !fat
    amdgpu.raw_buffer_store %x -> %out[%n] : f32 -> memref<?xf32, 1>, i32
    %none = arith.constant dense<0.0> : vector<4xf32>
    %v = vector.maskedload %in[%i], %on, %none : memref<64xf32, 1>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %w = vector.gather %in[%i] [%at], %on, %v : memref<64xf32, 1>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    gpu.barrier
    vector.maskedstore %out[%i], %on, %w : memref<?xf32, 1>, vector<4xi1>, vector<4xf32>
    vector.scatter %out[%i] [%at], %on, %v : memref<?xf32, 1>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    gpu.return
  }
}
