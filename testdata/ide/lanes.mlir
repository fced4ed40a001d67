gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @turn(%in: memref<64x64xf32>, %where: memref<64xindex>) workgroup(%tile: memref<64x64xf32, 3>, %sums: memref<1354xf32, 3>) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
//@ hover @turn
//| ```mlir
//| gpu.func @turn(%in: memref<64x64xf32>, %where: memref<64xindex>) workgroup(%tile: memref<64x64xf32, 3>, %sums: memref<1354xf32, 3>) kernel attributes {known_block_size = array<i32: 256, 1, 1>}
//| ```
//| **Workgroup memory on gfx942**
//|
//| ```text
//|                                          bytes
//| %tile  ■■■■■■■■■■■■■■■■■■■■■■■■········  16384
//| %sums  ························■■■■■■■■   5416
//| ```
//| It takes 21800 of the 65536 bytes of workgroup memory, so a SIMD can hold 2 of its 8 waves; registers may allow fewer.
//|
//| The hardware sets 22016 bytes aside; llc 22 does not round up, and reports 3 waves.
//|
//| The chip is gfx942, which the file names. A block has 256 threads in waves of 64, by the kernel's attributes.
    %c0 = arith.constant 0 : index
    %id = gpu.thread_id x
//@ hover %id
//| ```mlir
//| %id : index
//| ```
//| It takes each value from 0 to 255, by the kernel's attributes.
    %t = gpu.lane_id
//@ hover %t
//| ```mlir
//| %t : index
//| ```
//| It takes each value from 0 to 63, on gfx942.
    %b = gpu.block_id x upper_bound 8
//@ hover %b
//| ```mlir
//| %b : index
//| ```
//| It is from 0 to at most 7, by its upper\_bound.
    affine.for %r = 0 to 64 {
      %down = memref.load %tile[%t, %r] : memref<64x64xf32, 3>
//@ lanes memref.load
//| **%tile: 32-way bank conflict on gfx942**
//|
//| ```text
//| bank      0       8       16      24
//| cycle 1   ■·······························  lane 0
//| cycle 2   ■·······························  lane 1
//| cycle 3   ■·······························  lane 2
//|   ⋮
//| cycle 32  ■·······························  lane 31
//| ```
//| ds\_read\_b32 serves lanes 0–31 of wave 0 together, and all of them collide in bank 0. That costs a wave 62 extra cycles.
//|
//| Padding each row of %tile by 1 element leaves no conflict, and costs 256 bytes. Indexing %tile by column xor (row mod 32) in every access leaves no conflict, and costs no memory.
//|
//| The chip is gfx942, which the file names. A block has 256 threads in waves of 64, by the kernel's attributes.
//@ inlays memref.load
//|       %down = memref.load «32-way»
      %across = memref.load %tile[%r, %t] : memref<64x64xf32, 3>
//@ lanes memref.load
//| **%tile: no bank conflict on gfx942**
//|
//| ```text
//| bank     0       8       16      24
//| cycle 1  ■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■  lanes 0–31
//| ```
//| ds\_read\_b32 serves lanes 0–31 of wave 0 together, in one cycle.
//|
//| The chip is gfx942, which the file names. A block has 256 threads in waves of 64, by the kernel's attributes.
//@ inlays memref.load
//| nothing
      memref.store %down, %in[%t, %r] : memref<64x64xf32>
//@ lanes memref.store
//| **%in: 64 cache lines, 3.1% used on gfx942**
//|
//| ```text
//| byte      0       32      64      96
//| line 0    ■·······························  lane 0
//| line 2    ■·······························  lane 1
//| line 4    ■·······························  lane 2
//|   ⋮
//| line 126  ■·······························  lane 63
//| ```
//| Wave 0 wants 256 of the 8192 bytes that it fetches.
//|
//| The chip is gfx942, which the file names. A block has 256 threads in waves of 64, by the kernel's attributes. The buffer is taken to start on a line of 128 bytes.
//@ inlays memref.store
//|       memref.store «3.1% used»
      memref.store %across, %in[%r, %t] : memref<64x64xf32>
//@ inlays memref.store
//| nothing
    }
    %four = affine.apply affine_map<(t) -> (t * 4)>(%id)
    %wide = vector.load %sums[%four] : memref<1354xf32, 3>, vector<4xf32>
//@ lanes vector.load
//| **%sums: 4-way bank conflict on gfx942**
//|
//| ```text
//| bank     0       8       16      24
//| cycle 1  ■···■···■···■···■···■···■···■···  lanes 0–7
//| cycle 2  ■···■···■···■···■···■···■···■···  lanes 8–15
//| cycle 3  ■···■···■···■···■···■···■···■···  lanes 16–23
//| cycle 4  ■···■···■···■···■···■···■···■···  lanes 24–31
//| ```
//| ds\_read2\_b32 serves lanes 0–31 of wave 0 together, and lanes 0, 8, 16 and 24 collide in bank 0. That costs a wave 24 extra cycles.
//|
//| If its addresses keep to it, alignment = 16 allows a wider instruction, which leaves no conflict.
//|
//| The chip is gfx942, which the file names. A block has 256 threads in waves of 64, by the kernel's attributes. The instruction is the one for addresses aligned to 4 bytes, which is all that the op promises. Which lanes are served together is assumed from a like case, as no measurement is known.
    %i = memref.load %where[%t] : memref<64xindex>
    %far = memref.load %in[%i, %c0] : memref<64x64xf32>
//@ lanes memref.load
//| **%in: no figure on gfx942**
//|
//| There is no figure, as its addresses depend on %i, which is loaded from memory.
//|
//| The chip is gfx942, which the file names. A block has 256 threads in waves of 64, by the kernel's attributes.
//@ inlays memref.load
//| nothing
    gpu.return
  }
}

func.func @products(%a: vector<4xf16>, %c: vector<4xf32>, %wide: vector<16xf16>, %sum: vector<8xf32>) {
  %d = amdgpu.mfma 16x16x16 %a * %a + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
//@ lanes amdgpu.mfma
//| **Lanes on gfx942**
//|
//| ```text
//| A 16×16  0–3  4–7  8–11  12–15
//| row 0      0   16    32     48
//| row 1      1   17    33     49
//| row 2      2   18    34     50
//|   ⋮
//| row 15    15   31    47     63
//|
//| B 16×16     0   1   2   3   4   5  …  15
//| row 0–3     0   1   2   3   4   5  …  15
//| row 4–7    16  17  18  19  20  21  …  31
//| row 8–11   32  33  34  35  36  37  …  47
//| row 12–15  48  49  50  51  52  53  …  63
//|
//| C 16×16     0   1   2   3   4   5  …  15
//| row 0–3     0   1   2   3   4   5  …  15
//| row 4–7    16  17  18  19  20  21  …  31
//| row 8–11   32  33  34  35  36  37  …  47
//| row 12–15  48  49  50  51  52  53  …  63
//| ```
//| Each cell names the lane that holds it. The result is laid out as C is.
  %e = amdgpu.wmma 16x16x16 %wide * %wide + %sum : vector<16xf16>, vector<16xf16>, vector<8xf32>
//@ lanes amdgpu.wmma
//| **Lanes on gfx1100**
//|
//| ```text
//| A 16×16  0–15
//| row 0       0
//| row 1       1
//| row 2       2
//|   ⋮
//| row 15     15
//|
//| B 16×16   0  1  2  3  4  5  …  15
//| row 0–15  0  1  2  3  4  5  …  15
//|
//| C 16×16   0   1   2   3   4   5  …  15
//| row 0     0   1   2   3   4   5  …  15
//| row 1    16  17  18  19  20  21  …  31
//| row 2     0   1   2   3   4   5  …  15
//|   ⋮
//| row 15   16  17  18  19  20  21  …  31
//| ```
//| Each cell names the lane that holds it. The result is laid out as C is. gfx942 has no such instruction, or none with these vectors. Lanes 16–31 hold A and B again.
  return
}

func.func @host(%m: memref<64xf32>, %i: index) {
  %c1 = arith.constant 1 : index
  %c48 = arith.constant 48 : index
  %x = memref.load %m[%i] : memref<64xf32>
//@ lanes memref.load
//| nothing
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c48, %sy = %c1, %sz = %c1) {
//@ hover %tx
//| ```mlir
//| %tx : index
//| ```
//| It takes each value from 0 to 47, by the launch.
    gpu.terminator
  }
  return
}
