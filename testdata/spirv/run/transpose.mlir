// Each workgroup turns one 8x8 tile over in padded workgroup memory.
!padded = memref<8x9xi32, 3>
!turned = memref<9x8xi32, strided<[1, 9]>, 3>

gpu.module @kernels {
  gpu.func @main(%in: memref<16x24xi32>, %out: memref<24x16xi32>) kernel attributes {known_block_size = array<i32: 8, 8, 1>} {
    %tx = gpu.thread_id x
    %ty = gpu.thread_id y
    %bx = gpu.block_id x
    %by = gpu.block_id y
    %tile = memref.alloc() : !padded
    %x = affine.load %in[symbol(%by) * 8 + symbol(%ty), symbol(%bx) * 8 + symbol(%tx)] : memref<16x24xi32>
    memref.store %x, %tile[%ty, %tx] : !padded
    gpu.barrier
    %turned = memref.transpose %tile (i, j) -> (j, i) : !padded to !turned
    %y = memref.load %turned[%ty, %tx] : !turned
    affine.store %y, %out[symbol(%bx) * 8 + symbol(%ty), symbol(%by) * 8 + symbol(%tx)] : memref<24x16xi32>
    memref.dealloc %tile : !padded
    gpu.return
  }
}
