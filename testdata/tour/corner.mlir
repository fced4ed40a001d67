// Transposes the 32x32 tile at row 32, column 32 of a matrix, through workgroup memory.
// docs/tour.md goes through what is wrong with it.
!matrix = memref<64x64xf32, 1>
!corner = memref<32x32xf32, strided<[32, 1], offset: 2080>, 1>

gpu.module @kernels {
  gpu.func @corner(%matrix: !matrix)
      workgroup(%tile : memref<32x32xf32, 3>)
      kernel attributes {known_block_size = array<i32: 32, 32, 1>} {
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %corner = memref.subview %matrix[32, 32] [32, 32] [1, 1] : !matrix to !corner
    %a = memref.load %corner[%y, %x] : !corner
    memref.store %a, %tile[%y, %x] : memref<32x32xf32, 3>
    %b = memref.load %tile[%x, %y] : memref<32x32xf32, 3>
    memref.store %b, %corner[%y, %x] : !corner
    gpu.return
  }
}
