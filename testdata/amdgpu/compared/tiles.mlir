// Each function must give the tensor data mover the descriptor that upstream gives it.
// Upstream repeats the third size of a tile from the end as the fourth, so those two are equal here.
!global = memref<64x64xf16, 1>
!lds = memref<64x64xf16, 3>
!tile = !amdgpu.tdm_base<f16>
!descriptor = !amdgpu.tdm_descriptor
gpu.module @m {
  gpu.func @plain(%g: !global, %l: !lds, %i: index, %n: i32) {
    %base = amdgpu.make_dma_base %g[%i, %i], %l[%i, %i] : !global, !lds -> !tile
    %d = amdgpu.make_dma_descriptor %base globalSize [100000, 70000] globalStride [70000, 1] sharedSize [%i, 8] : !tile -> !descriptor
    amdgpu.tensor_load_to_lds %d : !descriptor
    gpu.return
  }
  gpu.func @four(%g: !global, %l: !lds, %i: index, %n: i32) {
    %base = amdgpu.make_dma_base %g[%i, %i], %l[%i, %i] : !global, !lds -> !tile
    %d = amdgpu.make_dma_descriptor %base globalSize [4, 5, 6, 7] globalStride [6000000000, 5000000000, %i, 1] sharedSize [2, 2, 3, 4] : !tile -> !descriptor
    amdgpu.tensor_store_from_lds %d : !descriptor
    gpu.return
  }
  gpu.func @five(%g: !global, %l: !lds, %i: index, %n: i32) {
    %base = amdgpu.make_dma_base %g[%i, %i], %l[%i, %i] : !global, !lds -> !tile
    %d = amdgpu.make_dma_descriptor %base globalSize [9, 8, 7, 6, 5] globalStride [900, 90, 30, 5, 1] sharedSize [2, 3, 3, 4, 5] : !tile -> !descriptor
    amdgpu.tensor_load_to_lds %d : !descriptor
    gpu.return
  }
  gpu.func @options(%g: !global, %l: !lds, %i: index, %n: i32) {
    %mask = arith.constant dense<true> : vector<16xi1>
    %early = arith.constant true
    %count = arith.constant 3 : index
    %base = amdgpu.make_dma_base %g[%i, %i], %l[%i, %i] : !global, !lds -> !tile
    %d = amdgpu.make_dma_descriptor %base globalSize [5, 6, 7] globalStride [42, 7, 1] sharedSize [2, 3, 4] padShared(%n every %n)
        workgroupMask %mask earlyTimeout %early atomicBarrier(%l[%i, %i] : !lds) iterate %i, %n, %count : !tile -> !descriptor
    amdgpu.tensor_load_to_lds %d : !descriptor
    gpu.return
  }
  gpu.func @short_rows(%g: !global, %l: !lds, %i: index, %n: i32) {
    %rows = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : vector<11xi16>
    %base = amdgpu.make_gather_dma_base %g[%i, %i], %l[%i, %i] : !global, !lds -> !amdgpu.tdm_gather_base<f16, i16>
    %d = amdgpu.make_gather_dma_descriptor %base[%rows] globalSize [64, 32] globalStride [32, 1] sharedSize [11, 8]
        : !amdgpu.tdm_gather_base<f16, i16>, vector<11xi16> -> !descriptor
    amdgpu.tensor_load_to_lds %d : !descriptor
    gpu.return
  }
  gpu.func @long_rows(%g: !global, %l: !lds, %i: index, %n: i32) {
    %rows = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>
    %base = amdgpu.make_gather_dma_base %g[%i, %i], %l[%i, %i] : !global, !lds -> !amdgpu.tdm_gather_base<f16, i32>
    %d = amdgpu.make_gather_dma_descriptor %base[%rows] globalSize [64, 32] globalStride [32, 1] sharedSize [6, 8]
        : !amdgpu.tdm_gather_base<f16, i32>, vector<6xi32> -> !descriptor
    amdgpu.tensor_load_to_lds %d : !descriptor
    gpu.return
  }
}
