// Transposes a 1024x1024 matrix, one 32x32 tile in each block.
// The tile passes through workgroup memory, so that both the reads
// and the writes of global memory run along rows.
!matrix = memref<1024x1024xf32, 1>
#position = affine_map<(block, thread) -> (block * 32 + thread)>

gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @transpose(%in: !matrix, %out: !matrix)
      workgroup(%tile: memref<32x32xf32, 3>)
      kernel attributes {known_block_size = array<i32: 32, 32, 1>} {
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %bx = gpu.block_id x
    %by = gpu.block_id y

    %row = affine.apply #position(%by, %y)
    %column = affine.apply #position(%bx, %x)
    %a = memref.load %in[%row, %column] : !matrix
    memref.store %a, %tile[%y, %x] : memref<32x32xf32, 3>
    gpu.barrier

    %b = memref.load %tile[%x, %y] : memref<32x32xf32, 3>
    %to_row = affine.apply #position(%bx, %y)
    %to_column = affine.apply #position(%by, %x)
    memref.store %b, %out[%to_row, %to_column] : !matrix
    gpu.return
  }
}
