// What we lower and upstream does not, or lowers otherwise.
!fat = memref<64xf32, #amdgpu.address_space<fat_raw_buffer>>
gpu.module @m [#rocdl.target<chip = "gfx942">] { // note(not gfx942): which you chose
  gpu.func @unaliased(%m: memref<64xf32, 1> {llvm.noalias, llvm.align = 16 : i64}) kernel { // note: on the aligned pointer // ir: noalias
    gpu.return
  }
  gpu.func @linked() attributes {llvm.linkage = #llvm.linkage<weak>} { // note: ignores it on a gpu.func // ir: define weak void @linked
    gpu.return
  }
  func.func @marked() attributes {gpu.kernel} { // note: makes this a kernel // ir: define amdgpu_kernel void @marked
    return
  }
  gpu.func @crowded() kernel attributes {known_block_size = array<i32: 64, 32, 1>} { // note: 64 * 32 * 1 threads cannot be launched
    gpu.return
  }
  gpu.func @cast_twice(%m: memref<64xf32, 1>, %other: !fat, %i: index, %bytes: i64) -> f32 {
    %all = amdgpu.fat_raw_buffer_cast %m : memref<64xf32, 1> to !fat
    %part = amdgpu.fat_raw_buffer_cast %all validBytes(%bytes) : !fat to !fat // note: the base of the old one // ir: (ptr addrspace(1) %m.aligned, i16 0, i64 %bytes
    %unknown = amdgpu.fat_raw_buffer_cast %other : !fat to !fat // gap: cast the original memref
    %x = memref.load %part[%i] : !fat
    gpu.return %x : f32
  }
  gpu.func @tile(%base: !amdgpu.tdm_base<f16>, %early: i1, %mask: vector<16xi1>) {
    %0 = amdgpu.make_dma_descriptor %base globalSize [5, 6, 7] globalStride [42, 7, 1] sharedSize [2, 3, 4] : !amdgpu.tdm_base<f16> -> !amdgpu.tdm_descriptor // gap(not gfx1250): no tensor data mover; gfx1250 has // note(gfx1250): repeats the third
    %1 = amdgpu.make_dma_descriptor %base globalSize [7] globalStride [1] sharedSize [4] workgroupMask %mask earlyTimeout %early : !amdgpu.tdm_base<f16> -> !amdgpu.tdm_descriptor // gap(not gfx1250): no tensor data mover // note(gfx1250): even if that is false
    gpu.return
  }
  gpu.func @waves(%x: vector<3xf16>, %out: memref<vector<3xf16>, 1>, %y: f64, %total: memref<f64, 1>, %ids: memref<?xindex, 1>) kernel {
    %sum = gpu.subgroup_reduce add %x : (vector<3xf16>) -> vector<3xf16> // note: butterfly
    memref.store %sum, %out[] : memref<vector<3xf16>, 1>
    %wide = gpu.subgroup_reduce add %y cluster(size = 64) : (f64) -> f64 // gap(gfx1): it spans 64 lanes // note(gfx9): butterfly
    %most = gpu.all_reduce maximumf %y {} : (f64) -> f64 // note: between two barriers
    memref.store %most, %total[] : memref<f64, 1>
    %wave = gpu.subgroup_id : index // note: as waves are filled
    %count = gpu.num_subgroups : index // note: as waves are filled
    memref.store %count, %ids[%wave] : memref<?xindex, 1>
    %cluster = gpu.cluster_dim x // gap(not gfx1250): no clusters of workgroups; gfx1250 has
    %member = gpu.cluster_block_id y // gap(not gfx1250): no clusters
    memref.store %cluster, %ids[%member] : memref<?xindex, 1> // needs(not gfx1250): %cluster
    gpu.return
  }
}
