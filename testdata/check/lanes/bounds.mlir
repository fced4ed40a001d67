func.func @by_thread(%s: memref<64xf32, 3>, %x: f32, %n: index, %flag: i1) attributes {gpu.known_block_size = array<i32: 256, 1, 1>} {
  %c1 = arith.constant 1 : index
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %t = gpu.thread_id x
  %a = memref.load %s[%t] : memref<64xf32, 3> // want: warning out-of-bounds "index %t is 64 in thread 64, but dimension 0 of %s has size 64"
  %before = arith.subi %t, %c1 : index
  %low = arith.cmpi ult, %t, %c64 : index
  scf.if %low {
    %b = memref.load %s[%t] : memref<64xf32, 3>
    %c = memref.load %s[%before] : memref<64xf32, 3> // want: warning out-of-bounds "is -1 in thread 0, but indices start at 0"
  }
  %slip = arith.cmpi ule, %t, %c64 : index
  scf.if %slip {
    %b = memref.load %s[%t] : memref<64xf32, 3> // want: warning out-of-bounds "thread 64"
  }
  // Only the running program knows which threads pass.
  %given = arith.cmpi ult, %t, %n : index
  scf.if %given {
    %b = memref.load %s[%t] : memref<64xf32, 3>
  }
  // If one thread passes, all do.
  scf.if %flag {
    %b = memref.load %s[%t] : memref<64xf32, 3> // want: warning out-of-bounds
  }
  %both = arith.andi %flag, %low : i1
  scf.if %both {
    %b = memref.load %s[%t] : memref<64xf32, 3>
  }
  %clamped = arith.minui %t, %c63 : index
  %d = memref.load %s[%clamped] : memref<64xf32, 3>
  %swizzled = arith.xori %clamped, %c64 : index
  %e = memref.load %s[%swizzled] : memref<64xf32, 3> // want: warning out-of-bounds "is 64 in thread 0"
  affine.if affine_set<(t) : (63 - t >= 0)>(%t) {
    %b = affine.load %s[symbol(%t)] : memref<64xf32, 3>
  } else {
    %b = affine.load %s[symbol(%t) - 65] : memref<64xf32, 3> // want: warning out-of-bounds "subscript 0 is -1 in thread 64"
  }
  cf.assert %given, "too many threads"
  %f = memref.load %s[%t] : memref<64xf32, 3>
  return
}

// An upper bound does not say that it is reached. But each block has a thread 0.
gpu.module @unsized {
  gpu.func @bounded(%m: memref<64xf32>) kernel {
    %c1 = arith.constant 1 : index
    %t = gpu.thread_id x upper_bound 256
    %l = gpu.lane_id
    %b = gpu.block_id x upper_bound 256
    %size = gpu.block_dim x
    %x = memref.load %m[%t] : memref<64xf32>
    %y = memref.load %m[%b] : memref<64xf32>
    %i = arith.addi %l, %l : index
    %z = memref.load %m[%i] : memref<64xf32>
    %second = affine.apply affine_map<()[n] -> (n - 2)>()[%size]
    %v = memref.load %m[%second] : memref<64xf32>
    %before = arith.subi %t, %c1 : index
    %w = memref.load %m[%before] : memref<64xf32> // want: warning out-of-bounds "-1 in thread 0"
    gpu.return
  }
}

// Without a chip, a wave may have 32 lanes or 64.
func.func @by_lane(%half: memref<32xf32>, %quarter: memref<16xf32>, %waves: memref<2xf32>) attributes {gpu.known_block_size = array<i32: 128, 1, 1>} {
  %l = gpu.lane_id
  %w = gpu.subgroup_id : index
  %x = memref.load %half[%l] : memref<32xf32>
  %y = memref.load %quarter[%l] : memref<16xf32> // want: warning out-of-bounds "thread 16"
  %z = memref.load %waves[%w] : memref<2xf32>
  return
}

gpu.module @wide [#rocdl.target<chip = "gfx942">] {
  gpu.func @by_lane(%half: memref<32xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %l = gpu.lane_id
    %x = memref.load %half[%l] : memref<32xf32> // want: warning out-of-bounds "thread 32"
    gpu.return
  }
}

func.func @by_block(%m: memref<1000xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c256 = arith.constant 256 : index
  %c1000 = arith.constant 1000 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    %x = memref.load %m[%i] : memref<1000xf32> // want: warning out-of-bounds "is 1000 in thread 232 in block (3, 0, 0)"
    %inside = arith.cmpi ult, %i, %c1000 : index
    scf.if %inside {
      %y = memref.load %m[%i] : memref<1000xf32>
    }
    %wanted = arith.cmpi ult, %bx, %n : index
    scf.if %wanted {
      %y = memref.load %m[%i] : memref<1000xf32>
    }
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %x = memref.load %m[%i] : memref<1000xf32>
    gpu.terminator
  }
  return
}

func.func @in_loops(%m: memref<100000xf32>, %n: index) attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %size = arith.constant 100000 : index
  %t = gpu.thread_id x
  scf.for %i = %t to %size step %c64 {
    %x = memref.load %m[%i] : memref<100000xf32>
    %next = arith.addi %i, %c1 : index
    %y = memref.load %m[%next] : memref<100000xf32> // want: warning out-of-bounds "is 100000 in thread 31 when %i is 99999"
  }
  scf.for %i = %c0 to %size step %c64 {
    %j = arith.addi %i, %t : index
    %x = memref.load %m[%j] : memref<100000xf32> // want: warning out-of-bounds "in thread 32 when %i is 99968"
  }
  scf.for %i = %c0 to %n step %size {
    %j = arith.addi %i, %t : index
    %x = memref.load %m[%j] : memref<100000xf32>
  }
  return
}

func.func @vectors(%m: memref<250xf32>, %rows: memref<4x62xf32>, %pad: f32, %none: vector<4xf32>) attributes {gpu.known_block_size = array<i32: 63, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c250 = arith.constant 250 : index
  %t = gpu.thread_id x
  %i = affine.apply affine_map<(t) -> (t * 4)>(%t)
  %a = vector.load %m[%i] : memref<250xf32>, vector<4xf32> // want: warning out-of-bounds "covers 248 to 251 in thread 62"
  %b = vector.transfer_read %m[%i], %pad : memref<250xf32>, vector<4xf32>
  %c = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<250xf32>, vector<4xf32> // want: warning out-of-bounds
  %left = arith.subi %c250, %i : index
  %mask = vector.create_mask %left : vector<4xi1>
  %d = vector.maskedload %m[%i], %mask, %none : memref<250xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %wrong = vector.create_mask %t : vector<4xi1>
  %e = vector.maskedload %m[%i], %wrong, %none : memref<250xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32> // want: warning out-of-bounds "is 250"
  // A flat vector may run on into the next row.
  %j = affine.apply affine_map<(t) -> (t mod 62)>(%t)
  %f = vector.load %rows[%c0, %j] : memref<4x62xf32>, vector<4xf32>
  // The hardware checks a buffer resource.
  %fat = amdgpu.fat_raw_buffer_cast %m : memref<250xf32> to memref<250xf32, #amdgpu.address_space<fat_raw_buffer>>
  %g = vector.load %fat[%i] : memref<250xf32, #amdgpu.address_space<fat_raw_buffer>>, vector<4xf32>
  return
}

func.func @slices(%m: memref<32x8xf32>) attributes {gpu.known_block_size = array<i32: 8, 8, 1>} {
  %c4 = arith.constant 4 : index
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %row = affine.apply affine_map<(y) -> (y * 8)>(%y)
  %used = memref.subview %m[%row, 0] [8, 8] [1, 1] : memref<32x8xf32> to memref<8x8xf32, strided<[8, 1], offset: ?>> // want: warning view-out-of-bounds "covers 32 to 39 in thread (0, 4, 0)"
  %a = memref.load %used[%x, %x] : memref<8x8xf32, strided<[8, 1], offset: ?>>
  %guarded = memref.subview %m[%row, 0] [8, 8] [1, 1] : memref<32x8xf32> to memref<8x8xf32, strided<[8, 1], offset: ?>>
  %inside = arith.cmpi ult, %y, %c4 : index
  scf.if %inside {
    %b = memref.load %guarded[%x, %x] : memref<8x8xf32, strided<[8, 1], offset: ?>>
  }
  return
}

// -----

// The launch gives the sizes and the arguments, and a call takes the threads into its callee.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @get(%m: memref<?xf32>, %i: index) -> f32 {
      %x = memref.load %m[%i] : memref<?xf32> // want: warning out-of-bounds "is 100 in thread 100, but dimension 0 of %m has size 100"
      return %x : f32
    }
    func.func @guarded(%m: memref<?xf32>) attributes {gpu.known_block_size = array<i32: 128, 1, 1>} {
      %t = gpu.thread_id x
      %small = memref.cast %m : memref<?xf32> to memref<100xf32>
      %x = memref.load %small[%t] : memref<100xf32>
      return
    }
    gpu.func @kernel(%m: memref<?xf32>, %n: index) kernel {
      %t = gpu.thread_id x
      %x = func.call @get(%m, %t) : (memref<?xf32>, index) -> f32
      %inside = arith.cmpi ult, %t, %n : index
      scf.if %inside {
        func.call @guarded(%m) : (memref<?xf32>) -> ()
      }
      gpu.return
    }
  }
  func.func @main(%m: memref<100xf32>) {
    %c1 = arith.constant 1 : index
    %c100 = arith.constant 100 : index
    %c64 = arith.constant 64 : index
    %threads = arith.addi %c64, %c64 : index
    %any = memref.cast %m : memref<100xf32> to memref<?xf32>
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%threads, %c1, %c1) args(%any : memref<?xf32>, %c100 : index)
    return
  }
}

// -----

// A subgroup of a SPIR-V target may have as few as 8 lanes.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @by_lane(%m: memref<16xf32>) attributes {workgroup_size = [64 : index]} {
    %l = gpu.lane_id
    %t = gpu.thread_id x
    %x = memref.load %m[%l] : memref<16xf32>
    %y = memref.load %m[%t] : memref<16xf32> // want: warning out-of-bounds
    return
  }
}
