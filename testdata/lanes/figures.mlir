// analysis/lanes/figures_test.go reads the marks. Each kernel has one wave of gfx942, unless it says otherwise.

func.func @unknowns(%m: memref<?x?xf32>, %rows: memref<?x64xf32>, %s: memref<4096xf32, 3>, %where: memref<64xindex>, %n: index, %flag: i1) attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  %t = gpu.thread_id x
  %a = memref.load %rows[%n, %t] : memref<?x64xf32> // lanes: 2 cache lines, 100% used; not worst start
  %b = memref.load %m[%n, %t] : memref<?x?xf32> // lanes: 3 cache lines; worst start
  %c = memref.load %m[%t, %c0] : memref<?x?xf32> // lanes: no figure; a size of %m, which only the running program knows
  %i = memref.load %where[%t] : memref<64xindex> // lanes: 8 bytes a lane: 4 cache lines
  %d = memref.load %s[%i] : memref<4096xf32, 3> // lanes: no figure; %i, which is loaded from memory
  %shared = memref.load %where[%c0] : memref<64xindex> // lanes: 1 cache line
  %j = arith.addi %shared, %t : index
  %e = memref.load %s[%j] : memref<4096xf32, 3> // lanes: no bank conflict
  %first = arith.muli %n, %c64 : index
  %id = arith.addi %first, %t : index
  %lane = arith.remui %id, %c32 : index
  %column = arith.muli %lane, %c32 : index
  %f = memref.load %s[%column] : memref<4096xf32, 3> // lanes: 32-way
  %inside = arith.cmpi ult, %t, %n : index
  scf.if %inside {
    %g = memref.load %s[%column] : memref<4096xf32, 3> // lanes: 32-way; All lanes that may take part
  }
  %c4 = arith.constant 4 : index
  %few = arith.cmpi ult, %t, %c4 : index
  %both = arith.andi %few, %flag : i1
  scf.if %both {
    %g = memref.load %s[%column] : memref<4096xf32, 3> // lanes: 4-way; not All lanes
  }
  %none = arith.cmpi ugt, %t, %c64 : index
  scf.if %none {
    %g = memref.load %s[%t] : memref<4096xf32, 3> // lanes: no thread reaches it
  }
  return
}

func.func @rows_of_waves(%m: memref<?x?xf32>, %s: memref<4x64xf32, 3>) attributes {gpu.known_block_size = array<i32: 64, 4, 1>} {
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %a = memref.load %m[%y, %x] : memref<?x?xf32> // lanes: 3 cache lines
  %first = gpu.subgroup_broadcast %x, first_active_lane : index
  %b = memref.load %s[%y, %first] : memref<4x64xf32, 3> // lanes: no bank conflict
  %c = memref.atomic_rmw addf %b, %s[%y, %first] : (f32, memref<4x64xf32, 3>) -> f32 // lanes: atomic; 32-way
  return
}

func.func @loops(%m: memref<?xf32>, %s: memref<8192xf32, 3>, %n: index) attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %c64 = arith.constant 64 : index
  %long = arith.constant 1000000000 : index
  %t = gpu.thread_id x
  scf.for %k = %c0 to %c9 step %c1 {
    %i = arith.muli %t, %k : index
    %a = memref.load %s[%i] : memref<8192xf32, 3> // lanes: 8-way; not sample
  }
  scf.for %i = %t to %n step %c64 {
    %a = memref.load %m[%i] : memref<?xf32> // lanes: 2 cache lines; sample
    %b = memref.load %s[%t] : memref<8192xf32, 3> // lanes: no bank conflict; not sample
  }
  %end = scf.for %k = %c0 to %long step %c1 iter_args(%i = %t) -> index {
    %a = memref.load %m[%i] : memref<?xf32> // lanes: 2 cache lines; sample
    %next = arith.addi %i, %c64 : index
    scf.yield %next : index
  }
  %after = memref.load %m[%end] : memref<?xf32> // lanes: 2 cache lines; sample
  cf.br ^head(%c1 : index)
^head(%stride: index):
  %j = arith.muli %t, %stride : index
  %c = memref.load %s[%j] : memref<8192xf32, 3> // lanes: 16-way; not sample
  %twice = arith.addi %stride, %stride : index
  %more = arith.cmpi ult, %stride, %c9 : index
  cf.cond_br %more, ^head(%twice : index), ^exit
^exit:
  %b = gpu.block_id x
  %shifted = arith.addi %b, %t : index
  %d = memref.load %m[%shifted] : memref<?xf32> // lanes: 3 cache lines; sample
  return
}

func.func @views(%pool: memref<16384xi8, 3>, %m: memref<64x64xf32, strided<[64, 1], offset: ?>>, %odd: memref<64xf32, affine_map<(i) -> (i mod 3)>>, %flag: i1) attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
  %c0 = arith.constant 0 : index
  %t = gpu.thread_id x
  %s = memref.view %pool[%c0][] : memref<16384xi8, 3> to memref<64x64xf32, 3>
  %turned = memref.transpose %s (i, j) -> (j, i) : memref<64x64xf32, 3> to memref<64x64xf32, strided<[1, 64]>, 3>
  %a = memref.load %turned[%c0, %t] : memref<64x64xf32, strided<[1, 64]>, 3> // lanes: 32-way
  %row = memref.subview %s[%t, 0] [1, 64] [1, 1] : memref<64x64xf32, 3> to memref<64xf32, strided<[1], offset: ?>, 3>
  %b = memref.load %row[%c0] : memref<64xf32, strided<[1], offset: ?>, 3> // lanes: 32-way
  %c = memref.load %row[%t] : memref<64xf32, strided<[1], offset: ?>, 3> // lanes: no bank conflict
  %flat = memref.memory_space_cast %s : memref<64x64xf32, 3> to memref<64x64xf32>
  %d = memref.load %flat[%t, %c0] : memref<64x64xf32> // lanes: workgroup read; 32-way
  %other = memref.alloc() : memref<64x64xf32, 3>
  %either = arith.select %flag, %s, %other : memref<64x64xf32, 3>
  %e = memref.load %either[%t, %c0] : memref<64x64xf32, 3> // lanes: 32-way
  %fat = amdgpu.fat_raw_buffer_cast %m resetOffset : memref<64x64xf32, strided<[64, 1], offset: ?>> to memref<64x64xf32, #amdgpu.address_space<fat_raw_buffer>>
  %f = memref.load %fat[%c0, %t] : memref<64x64xf32, #amdgpu.address_space<fat_raw_buffer>> // lanes: 3 cache lines; the offset of %m
  %g = memref.load %odd[%t] : memref<64xf32, affine_map<(i) -> (i mod 3)>> // lanes: layout of %odd
  %own = memref.alloca() : memref<64x64xf32>
  memref.copy %flat, %own : memref<64x64xf32> to memref<64x64xf32> // lanes: private write of %own; say which elements
  return
}

func.func @vectors(%m: memref<64x64xf32>, %s: memref<64x64xf32, 3>, %pad: f32, %none: vector<4xf32>) attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c60 = arith.constant 60 : index
  %t = gpu.thread_id x
  %a = vector.load %s[%t, %c0] : memref<64x64xf32, 3>, vector<4xf32> // lanes: 16 bytes a lane: 32-way bank conflict in ds_read2_b32
  %b = vector.load %s[%t, %c0] {alignment = 16} : memref<64x64xf32, 3>, vector<4xf32> // lanes: 8-way bank conflict in ds_read_b128
  %c = vector.transfer_read %m[%c0, %t], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<64x64xf32>, vector<8xf32> // lanes: 32 bytes a lane: 16 cache lines, 100% used
  %d = vector.transfer_read %m[%c60, %t], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<64x64xf32>, vector<8xf32> // lanes: 8 cache lines
  %is_first = arith.cmpi ult, %t, %c2 : index
  %mask = vector.broadcast %is_first : i1 to vector<4xi1>
  %e = vector.maskedload %m[%t, %c0], %mask, %none : memref<64x64xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32> // lanes: 2 cache lines, 12.5% used
  %all = vector.constant_mask [4] : vector<4xi1>
  %step = vector.step : vector<4xindex>
  %rows = arith.constant dense<[64, 64, 128, 128]> : vector<4xindex>
  %distances = arith.muli %step, %rows : vector<4xindex>
  %f = vector.gather %m[%c0, %t] [%distances], %all, %none : memref<64x64xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> // lanes: 8 cache lines, 100% used
  %zero = arith.constant 0 : i32
  %i = arith.index_cast %t : index to i32
  %g = amdgpu.raw_buffer_load {indexOffset = 1 : i32} %m[%zero, %i] : memref<64x64xf32>, i32, i32 -> f32 // lanes: 3 cache lines
  %huge = amdgpu.raw_buffer_load %m[%zero, %i] : memref<64x64xf32>, i32, i32 -> vector<4294967296xf32> // lanes: more than 1,024 elements or 16 KiB
  amdgpu.gather_to_lds %m[%t, %c0], %s[%t, %c0] : f32, memref<64x64xf32>, memref<64x64xf32, 3> // lanes: 64 cache lines; no bank conflict
  return
}
