// C = A * B, in tiles of 8x8 that each workgroup stages in its own memory.
!a = memref<16x32xf32>
!b = memref<32x24xf32>
!c = memref<16x24xf32>
!aTile = memref<8x8xf32, strided<[32, 1], offset: ?>>
!bTile = memref<8x8xf32, strided<[24, 1], offset: ?>>
!staged = memref<8x8xf32, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @main(%a: !a, %b: !b, %c: !c) workgroup(%aStaged: !staged, %bStaged: !staged) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 8, 1]>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %zero = arith.constant 0.0 : f32
    %tile = gpu.block_dim x
    %tx = gpu.thread_id x
    %ty = gpu.thread_id y
    %bx = gpu.block_id x
    %by = gpu.block_id y
    %top = arith.muli %by, %tile : index
    %left = arith.muli %bx, %tile : index
    %total = scf.for %k = %c0 to %c32 step %tile iter_args(%sum = %zero) -> f32 {
      %aTile = memref.subview %a[%top, %k] [8, 8] [1, 1] : !a to !aTile
      %bTile = memref.subview %b[%k, %left] [8, 8] [1, 1] : !b to !bTile
      %aOwn = memref.load %aTile[%ty, %tx] : !aTile
      %bOwn = memref.load %bTile[%ty, %tx] : !bTile
      memref.store %aOwn, %aStaged[%ty, %tx] : !staged
      memref.store %bOwn, %bStaged[%ty, %tx] : !staged
      gpu.barrier
      %next = scf.for %i = %c0 to %tile step %c1 iter_args(%partial = %sum) -> f32 {
        %x = memref.load %aStaged[%ty, %i] : !staged
        %y = memref.load %bStaged[%i, %tx] : !staged
        %more = math.fma %x, %y, %partial : f32
        scf.yield %more : f32
      }
      gpu.barrier
      scf.yield %next : f32
    }
    %row = gpu.global_id y
    %column = gpu.global_id x
    memref.store %total, %c[%row, %column] : !c
    gpu.return
  }
}
