gpu.module @kernels {
  gpu.func @guards(%n: index, %flag: i1) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c100 = arith.constant 100 : index
    %c128 = arith.constant 128 : index
    %t = gpu.thread_id x
    %b = gpu.block_id x
    %some = arith.cmpi ult, %t, %c100 : index
    scf.if %some {
      gpu.barrier // want: warning divergent-barrier "only 100 of 128 threads reach this barrier; thread 100 does not"
    }
    %all = arith.cmpi ult, %t, %c128 : index
    scf.if %all {
      gpu.barrier
    }
    %early = arith.cmpi ult, %b, %c100 : index
    scf.if %early {
      gpu.barrier
    }
    scf.if %flag {
      gpu.barrier
    }
    %given = arith.cmpi ult, %t, %n : index
    scf.if %given {
      gpu.barrier
    }
    %both = arith.andi %given, %some : i1
    scf.if %both {
      gpu.barrier // want: warning divergent-barrier "at most 100"
    }
    gpu.return
  }

  gpu.func @loops() kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c128 = arith.constant 128 : index
    %even = arith.constant 1280000 : index
    %odd = arith.constant 1280001 : index
    %t = gpu.thread_id x
    scf.for %i = %t to %even step %c128 {
      gpu.barrier
    }
    scf.for %i = %t to %odd step %c128 {
      gpu.barrier // want: warning divergent-barrier "only 1 of 128 threads reach this barrier when %i is 1280000"
    }
    gpu.return
  }

  gpu.func @branches() kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c100 = arith.constant 100 : index
    %t = gpu.thread_id x
    %start = arith.andi %t, %c3 : index
    %some = arith.cmpi ult, %t, %c100 : index
    cf.cond_br %some, ^then, ^loop(%start : index)
  ^after:
    gpu.barrier
    cf.cond_br %some, ^rest, ^end
  ^then:
    cf.br ^loop(%start : index)
  ^loop(%i: index):
    %next = arith.addi %i, %c1 : index
    %more = arith.cmpi ult, %i, %c3 : index
    cf.cond_br %more, ^loop(%next : index), ^after
  ^rest:
    gpu.barrier // want: warning divergent-barrier "only 100"
    cf.br ^end
  ^end:
    gpu.return
  }

  gpu.func @unsized() kernel {
    %c100 = arith.constant 100 : index
    %t = gpu.thread_id x upper_bound 128
    %some = arith.cmpi ult, %t, %c100 : index
    scf.if %some {
      gpu.barrier
    }
    gpu.return
  }

  // The hardware counts waves, so half of them may run one barrier ahead. That orders their accesses too.
  gpu.func @ping_pong(%x: f32) workgroup(%s: memref<128xf32, 3>) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c64 = arith.constant 64 : index
    %t = gpu.thread_id x
    %late = arith.cmpi uge, %t, %c64 : index
    scf.if %late {
      rocdl.s.barrier
    }
    %l = arith.remui %t, %c64 : index
    memref.store %x, %s[%l] : memref<128xf32, 3>
    rocdl.s.barrier
    scf.if %late {
    } else {
      rocdl.s.barrier
    }
    gpu.return
  }

  gpu.func @never_caught_up() kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c64 = arith.constant 64 : index
    %t = gpu.thread_id x
    %late = arith.cmpi uge, %t, %c64 : index
    scf.if %late {
      amdgpu.lds_barrier // want: warning divergent-barrier "only 64"
    }
    gpu.return
  }
}
