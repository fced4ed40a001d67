// disable: unused-value
!tile = memref<64x64xf32, #gpu.address_space<workgroup>>

gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @through_an_alias() workgroup(%s: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    affine.for %r = 0 to 64 {
      %x = memref.load %s[%t, %r] : !tile // want: hint bank-conflict "32-way bank conflict on gfx942: lanes 0–31 want different words of bank 0, which costs a wave 62 extra cycles" // first fix: Pad %s to 64x65, which leaves no conflict and costs 256 bytes
      memref.store %x, %s[%r, %t] : !tile
    }
    gpu.return
  }

  gpu.func @through_a_slice() kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %t = gpu.thread_id x
    %s = memref.alloc() : memref<2x64x32xf16, 3>
    %half = memref.subview %s[1, 0, 0] [1, 64, 32] [1, 1, 1] : memref<2x64x32xf16, 3> to memref<64x32xf16, strided<[32, 1], offset: 2048>, 3>
    %x = memref.load %half[%t, %c0] : memref<64x32xf16, strided<[32, 1], offset: 2048>, 3> // want: hint bank-conflict "16-way" // first fix: strided<[33, 1], offset: 2112>
    memref.dealloc %s : memref<2x64x32xf16, 3>
    gpu.return
  }

  // 16 bytes more in each row would leave 2 ways on this chip.
  gpu.func @wide() workgroup(%s: memref<16x64xf16, 3>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %row = affine.apply affine_map<(t) -> (t mod 16)>(%t)
    %column = affine.apply affine_map<(t) -> (t floordiv 16 * 8)>(%t)
    %x = vector.load %s[%row, %column] : memref<16x64xf16, 3>, vector<8xf16> // want: hint bank-conflict "4-way" // first fix: to 16x80
    gpu.return
  }

  // Longer rows would change what these compute, or would not fit.
  gpu.func @unpaddable(%m: memref<32x32xf32>) workgroup(%copied: memref<32x32xf32, 3>, %flattened: memref<32x32xf32, 3>, %measured: memref<32x32xf32, 3>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c1 = arith.constant 1 : index
    %t = gpu.thread_id x
    memref.copy %m, %copied : memref<32x32xf32> to memref<32x32xf32, 3>
    %x = memref.load %copied[%t, %c1] : memref<32x32xf32, 3> // want: hint bank-conflict // fix: none
    %flat = memref.reinterpret_cast %flattened to offset: [0], sizes: [1024], strides: [1] : memref<32x32xf32, 3> to memref<1024xf32, 3>
    memref.store %x, %flat[%t] : memref<1024xf32, 3>
    %y = memref.load %flattened[%t, %c1] : memref<32x32xf32, 3> // want: hint bank-conflict // fix: none
    %n = memref.dim %measured, %c1 : memref<32x32xf32, 3>
    %z = memref.load %measured[%t, %c1] : memref<32x32xf32, 3> // want: hint bank-conflict // fix: none
    gpu.return
  }
  gpu.func @full() workgroup(%s: memref<128x128xf32, 3>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %t = gpu.thread_id x
    %x = memref.load %s[%t, %c0] : memref<128x128xf32, 3> // want: hint bank-conflict // fix: none
    gpu.return
  }
}
