// The lanes of one wave need no barrier, even in a loop of blocks.
// block: 4
func.func @f(%m: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = gpu.thread_id x
  %next = affine.apply affine_map<(t) -> ((t + 1) mod 4)>(%t)
  %isLow = arith.cmpi ult, %t, %c2 : index
  cf.br ^head(%c0 : index)
^head(%trip: index):
  %x = memref.load %m[%next] : memref<4xindex>
  cf.cond_br %isLow, ^store, ^latch
^store:
  memref.store %x, %m[%t] : memref<4xindex>
  cf.br ^latch
^latch:
  gpu.printf "%d", %x : index
  %more = arith.addi %trip, %c1 : index
  %again = arith.cmpi ult, %more, %c2 : index
  cf.cond_br %again, ^head(%more : index), ^end
^end:
  return
}
// prints: 23413342%m : memref<4xindex> = [3, 3, 3, 4]
// -----
// Lanes that take turns do so in the order of the trips.
// block: 3
// arg: dense<0>
func.func @f(%m: memref<index>) {
  %t = gpu.thread_id x
  affine.for %i = 0 to 3 {
    affine.if affine_set<(i)[t] : (i + t - 2 == 0)>(%i)[%t] {
      %old = memref.load %m[] : memref<index>
      %c10 = arith.constant 10 : index
      %shifted = arith.muli %old, %c10 : index
      %new = arith.addi %shifted, %t : index
      memref.store %new, %m[] : memref<index>
    }
  }
  return
}
// prints: %m : memref<index> = 210
// -----
!shared = memref<128xf32, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @flip(%io: memref<128xf32>) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 128, 1, 1>} { // note: in thread (0, 0, 0), of wave 0 in block (0, 0, 0)
    %t = gpu.thread_id x
    %x = affine.load %io[%t] : memref<128xf32>
    affine.store %x, %s[%t] : !shared // note: the other access is here, by thread (127, 0, 0), of wave 1
    %y = affine.load %s[127 - %t] : !shared // fault: data-race: affine.load reads %s[127], which another wave writes, with no barrier between
    gpu.return
  }
}
// -----
// A wave has 32 lanes here.
// block: 64
// chip: gfx1100
func.func @f(%m: memref<index>) {
  %t = gpu.thread_id x
  memref.store %t, %m[] : memref<index> // fault: data-race: memref.store writes %m[], which another wave writes
  return
}
// -----
// block: 128
func.func @f(%m: memref<128xindex>) {
  %t = gpu.thread_id x
  affine.store %t, %m[%t] : memref<128xindex>
  amdgpu.lds_barrier
  %x = affine.load %m[127 - %t] : memref<128xindex> // fault: data-race: affine.load reads %m[127], which another wave writes, with no barrier between that covers more than workgroup memory
  return
}
// -----
// Atomics do not race, and each block has workgroup memory of its own. No barrier orders two blocks.
// block: 128
// grid: 2
func.func @f(%count: memref<i32>, %one: i32) {
  %s = memref.alloc() : memref<128xi32, 3>
  %t = gpu.thread_id x
  affine.store %one, %s[%t] : memref<128xi32, 3>
  %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32 // fault: data-race: memref.atomic_rmw updates %count[], which another block reads, and nothing orders the two
  gpu.barrier
  %other = affine.load %s[127 - %t] : memref<128xi32, 3>
  memref.dealloc %s : memref<128xi32, 3>
  %total = memref.load %count[] : memref<i32> // note: of wave 0 in block (0, 0, 0)
  return
}
// -----
// block: 128
func.func @f() { // note: thread (100, 0, 0), of wave 1 in block (0, 0, 0) has ended without it
  %c100 = arith.constant 100 : index
  %t = gpu.thread_id x
  %live = arith.cmpi ult, %t, %c100 : index
  scf.if %live {
    gpu.barrier // fault: divergent-barrier: only 100 of the block's 128 threads reach this gpu.barrier
  }
  return
}
// -----
// block: 32
func.func @f(%x: f32, %sum: vector<4xf32>) {
  %d = amdgpu.mfma 16x16x4 %x * %x + %sum blgp = none : f32, f32, vector<4xf32> // fault: inactive-lanes: amdgpu.mfma needs all 64 lanes of a wave, but only 32
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill(%m: memref<6xindex>) kernel {
      %i = gpu.global_id x
      memref.store %i, %m[%i] : memref<6xindex> // fault: out-of-bounds: memref.store writes %m[6]
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %host = memref.alloca() : memref<6xindex>
    %m = gpu.alloc() : memref<6xindex>
    affine.for %threads = 3 to 5 { // note: %threads = 4
      gpu.launch_func @kernels::@fill blocks in (%c2, %c1, %c1) threads in (%threads, %c1, %c1) args(%m : memref<6xindex>) // note: in thread (2, 0, 0), of wave 0 in block (1, 0, 0)
      gpu.memcpy %host, %m : memref<6xindex>, memref<6xindex>
      %v = affine.vector_load %host[0] : memref<6xindex>, vector<6xindex>
      vector.print %v : vector<6xindex> // prints: ( 0, 1, 2, 3, 4, 5 )
    }
    return
  }
}
// -----
// block: 2048
func.func @f() { // fault: invalid-launch: a block has from 1 to 1024 threads
  return
}
// -----
// block: 65
func.func @f() {
  %t = gpu.thread_id x upper_bound 64 // fault: invalid-launch: the thread id is 64
  return
}
// -----
// block: 4
func.func @f() {
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %id = gpu.lane_id
  %x = arith.index_cast %id : index to i32
  %down, %valid = gpu.shuffle down %x, %c1, %c4 : i32
  %xor, %always = gpu.shuffle xor %x, %c1, %c4 : i32
  %rotated, %inside = gpu.rotate %x, 3, 4 : i32
  %pairs = gpu.subgroup_reduce add %x cluster(size = 2, stride = 2) : (i32) -> i32
  %second = gpu.subgroup_broadcast %x, specific_lane %c1 : i32
  %before = amdgpu.dpp %c4 %x row_shr(1 : i32) : i32
  %swizzled = amdgpu.swizzle_bitmode %x 2 1 2 : i32
  %votes = rocdl.ballot %valid : i64
  gpu.printf "%d %d %d %d %d %d %d %d %#lx\n", %down, %valid, %xor, %rotated, %pairs, %second, %before, %swizzled, %votes
    : i32, i1, i32, i32, i32, i32, i32, i32, i64
  return
}
// prints: 1 1 1 3 2 1 4 3 0x7
// prints: 2 1 0 0 4 1 0 3 0x7
// prints: 3 1 3 1 2 1 1 1 0x7
// prints: 3 0 2 2 4 1 2 1 0x7
// -----
// block: 10 10
func.func @f(%m: memref<2xi32>) {
  %id = gpu.thread_id y
  %y = arith.index_cast %id : index to i32
  %sum = gpu.all_reduce add %y {} : (i32) -> i32
  %most = gpu.all_reduce %y {
  ^bb0(%a: i32, %b: i32):
    %larger = arith.maxsi %a, %b : i32
    gpu.yield %larger : i32
  } : (i32) -> i32
  affine.if affine_set<()[y] : (y - 9 == 0)>()[%id] {
    affine.store %sum, %m[0] : memref<2xi32>
    affine.store %most, %m[1] : memref<2xi32>
  }
  return
}
// prints: %m : memref<2xi32> = [450, 9]
// -----
// A buffer resource gives zeros past its end, and drops what is written there.
// block: 1
func.func @f(%m: memref<4xi32>) {
  %c2 = arith.constant 2 : i32
  %v = amdgpu.raw_buffer_load {indexOffset = 1 : i32} %m[%c2] : memref<4xi32>, i32 -> vector<2xi32>
  vector.print %v : vector<2xi32> // prints: ( 4, 0 )
  %minus = arith.constant -1 : i32
  amdgpu.raw_buffer_store %c2 -> %m[%minus] : i32 -> memref<4xi32>, i32
  %three = arith.constant 3 : i32
  %old = amdgpu.raw_buffer_atomic_cmpswap %minus, %three -> %m[%c2] : i32 -> memref<4xi32>, i32
  amdgpu.raw_buffer_atomic_smax %c2 -> %m[%c2] : i32 -> memref<4xi32>, i32
  %bytes = arith.constant 12 : i64
  %fat = amdgpu.fat_raw_buffer_cast %m validBytes(%bytes) : memref<4xi32> to memref<4xi32, #amdgpu.address_space<fat_raw_buffer>>
  %w = affine.vector_load %fat[1] : memref<4xi32, #amdgpu.address_space<fat_raw_buffer>>, vector<4xi32>
  vector.print %w : vector<4xi32> // prints: ( 2, 2, 0, 0 )
  %past = amdgpu.raw_buffer_load %m[%c2] sgprOffset %c2 : memref<4xi32>, i32 -> i32 // fault: out-of-bounds: amdgpu.raw_buffer_load reads %m[2], which is bytes 16 to 19
  return
}
// -----
// block: 3
func.func @f(%m: memref<8xf16>, %s: memref<8xf16, 3>) {
  %c1 = arith.constant 1 : index
  %t = gpu.thread_id x
  %from = affine.apply affine_map<(t) -> (4 - 2 * t)>(%t)
  amdgpu.gather_to_lds %m[%from], %s[%c1] : vector<2xf16>, memref<8xf16>, memref<8xf16, 3>
  return
}
// prints: %s : memref<8xf16, 3> = [4, 5, 6, 3, 4, 1, 2, 11]
// -----
// A function is a kernel if one that it calls needs threads. Without a size, its block is one wave.
// func: f
func.func private @lanes() -> index {
  %n = gpu.block_dim x
  return %n : index
}
func.func @f(%m: memref<index>) {
  %n = call @lanes() : () -> index
  memref.store %n, %m[] : memref<index>
  return
}
// prints: %m : memref<index> = 64
// -----
// A target may ask for waves of 64 on a chip whose usual size is 32.
gpu.module @kernels [#rocdl.target<chip = "gfx1100", features = "+wavefrontsize64">] {
  gpu.func @f(%m: memref<index>) kernel {
    %n = gpu.subgroup_size : index
    memref.store %n, %m[] : memref<index>
    gpu.return
  }
}
// prints: %m : memref<index> = 64
