// Each function must have the attributes that upstream gives it, and each kernel the same metadata.
!buffer = memref<64xf32, 1>
gpu.module @m {
  gpu.func @plain() kernel { gpu.return }
  gpu.func @device() { gpu.return }

  // The size of a workgroup.
  gpu.func @range() kernel attributes {rocdl.flat_work_group_size = "1,1024"} { gpu.return }
  gpu.func @most() kernel attributes {rocdl.max_flat_work_group_size = 1024 : i32} { gpu.return }
  gpu.func @required() kernel attributes {rocdl.reqd_work_group_size = array<i32: 16, 4, 2>} { gpu.return }
  gpu.func @known() kernel attributes {known_block_size = array<i32: 64, 2, 1>} { gpu.return }
  gpu.func @known_on_device() attributes {known_block_size = array<i32: 64, 2, 1>} { gpu.return }
  gpu.func @discardable() kernel attributes {gpu.known_block_size = array<i32: 32, 2, 1>} { gpu.return }
  gpu.func @range_and_most() kernel
      attributes {rocdl.flat_work_group_size = "64,128", rocdl.max_flat_work_group_size = 512 : i32} { gpu.return }
  gpu.func @known_and_most() kernel
      attributes {known_block_size = array<i32: 64, 1, 1>, rocdl.max_flat_work_group_size = 512 : i32} { gpu.return }
  gpu.func @required_and_most() kernel
      attributes {rocdl.reqd_work_group_size = array<i32: 64, 1, 1>, rocdl.max_flat_work_group_size = 512 : i32} { gpu.return }
  gpu.func @known_and_range() kernel
      attributes {known_block_size = array<i32: 64, 1, 1>, rocdl.flat_work_group_size = "1,512"} { gpu.return }
  gpu.func @grids() kernel
      attributes {gpu.known_grid_size = array<i32: 8, 1, 1>, gpu.known_cluster_size = array<i32: 2, 1, 1>} { gpu.return }

  // Other attributes of a function.
  gpu.func @tuned() kernel
      attributes {rocdl.waves_per_eu = 2 : i32, rocdl.unsafe_fp_atomics = true, rocdl.uniform_work_group_size = false} { gpu.return }
  gpu.func @safe() kernel attributes {rocdl.unsafe_fp_atomics = false} { gpu.return }
  gpu.func @passed() kernel attributes {passthrough = [["amdgpu-num-vgpr", "64"], "nounwind"], no_inline} { gpu.return }
  gpu.func @denormals() kernel attributes {denormal_fp_math_f32 = "preserve-sign"} { gpu.return }
  func.func @tuned_func() attributes {rocdl.waves_per_eu = 4 : i32} { return }
  func.func @sized_func() attributes {gpu.known_block_size = array<i32: 64, 1, 1>} { return }

  // Arguments.
  gpu.func @scalars(%a: i32 {llvm.inreg}, %b: i8 {llvm.signext}, %c: i16 {llvm.zeroext}, %d: f32 {llvm.noundef}) kernel { gpu.return }
  gpu.func @pointer(%p: !llvm.ptr<1> {llvm.noalias, llvm.align = 16 : i64, llvm.readonly}) kernel { gpu.return }
  gpu.func @aligned(%m: !buffer {llvm.align = 16 : i64}) kernel { gpu.return }
  gpu.func @effects(%a: !buffer {llvm.readonly}, %b: !buffer {llvm.writeonly}, %c: !buffer {llvm.readnone}) kernel { gpu.return }
  gpu.func @valid(%a: !buffer {llvm.nonnull, llvm.dereferenceable = 256 : i64},
      %b: !buffer {llvm.dereferenceable_or_null = 256 : i64, llvm.noundef}, %c: !buffer {llvm.inreg}) kernel { gpu.return }

  // Attributions.
  gpu.func @memories(%x: f32, %i: index)
      workgroup(%aligned: memref<8xf32, 3> {llvm.align = 64 : i64}, %plain: memref<4xf32, 3>)
      private(%own: memref<4xf32, 5> {llvm.align = 32 : i64}) kernel {
    memref.store %x, %aligned[%i] : memref<8xf32, 3>
    memref.store %x, %plain[%i] : memref<4xf32, 3>
    memref.store %x, %own[%i] : memref<4xf32, 5>
    gpu.return
  }

  // The bounds of ids.
  gpu.func @bounded() -> index {
    %t = gpu.thread_id x upper_bound 64
    gpu.return %t : index
  }
  gpu.func @bounded_by_block() -> index attributes {known_block_size = array<i32: 64, 2, 1>} {
    %t = gpu.thread_id y
    gpu.return %t : index
  }
  gpu.func @bounded_by_grid() -> index attributes {known_grid_size = array<i32: 8, 2, 1>} {
    %b = gpu.block_id x
    gpu.return %b : index
  }
  gpu.func @bounded_in_rocdl() -> i32 {
    %t = rocdl.workitem.id.x range <i32, 0, 64> : i32
    gpu.return %t : i32
  }

  // Accesses.
  gpu.func @hints(%m: !buffer, %i: index) -> f32 {
    %x = memref.load %m[%i] {rocdl.last_use} : !buffer
    %y = memref.atomic_rmw addf %x, %m[%i] {rocdl.no_remote_memory, rocdl.no_fine_grained_memory, rocdl.ignore_denormal_mode}
        : (f32, !buffer) -> f32
    memref.store %y, %m[%i] {nontemporal = true, alignment = 16} : !buffer
    gpu.return %y : f32
  }
}
