// disable: unchecked
!shared = memref<256xf32, 3>
#mirror = affine_map<(t) -> (255 - t)>

gpu.module @kernels {
  gpu.func @flip(%x: f32) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
    %t = gpu.thread_id x
    %u = affine.apply #mirror(%t)
    memref.store %x, %s[%t] : !shared
    %own = memref.load %s[%t] : !shared
    %early = memref.load %s[%u] : !shared // want: warning data-race "thread 0 reads %s[255], which thread 255 of another wave writes"
    gpu.barrier
    %late = memref.load %s[%u] : !shared
    %again = memref.load %s[%t] : !shared
    memref.store %late, %s[%t] : !shared // want: warning data-race "thread 255 of another wave reads"
    gpu.return
  }

  // The lanes of a wave run in lockstep, and without a chip a wave may have 64.
  gpu.func @within_a_wave(%x: f32) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
    %c63 = arith.constant 63 : index
    %t = gpu.thread_id x
    %u = arith.xori %t, %c63 : index
    memref.store %x, %s[%t] : !shared
    %y = memref.load %s[%u] : !shared
    gpu.return
  }

  gpu.func @one_slot(%x: f32, %out: memref<f32>) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c0 = arith.constant 0 : index
    %t = gpu.thread_id x
    %first = arith.cmpi eq, %t, %c0 : index
    scf.if %first {
      memref.store %x, %s[%c0] : !shared
    }
    gpu.barrier
    %a = memref.atomic_rmw addf %x, %s[%c0] : (f32, !shared) -> f32
    %b = memref.atomic_rmw addf %x, %s[%c0] : (f32, !shared) -> f32
    %sum = memref.load %s[%c0] : !shared // want: warning data-race "updates"
    memref.store %a, %out[] : memref<f32> // want: warning data-race "thread 64 writes %out[]"
    gpu.return
  }

  gpu.func @across_trips(%x: f32, %n: index) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %t = gpu.thread_id x
    %u = affine.apply #mirror(%t)
    affine.for %k = 0 to 1000000 {
      memref.store %x, %s[%t] : !shared // want: warning data-race
      gpu.barrier
      %y = memref.load %s[%u] : !shared
    }
    gpu.barrier
    affine.for %k = 0 to 1000000 {
      memref.store %x, %s[%t] : !shared
      gpu.barrier
      %y = memref.load %s[%u] : !shared
      gpu.barrier
    }
    // There may be no second trip.
    scf.for %k = %c0 to %n step %c1 {
      memref.store %x, %s[%t] : !shared
      gpu.barrier
      %y = memref.load %s[%u] : !shared
    }
    gpu.barrier
    // One warning tells of both orders.
    affine.for %k = 0 to 4 {
      memref.store %x, %s[%t] : !shared
      %y = memref.load %s[%u] : !shared // want: warning data-race
    }
    gpu.return
  }

  gpu.func @double_buffers(%x: f32) workgroup(%s: memref<2x256xf32, 3>, %a: !shared, %b: !shared) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
    %t = gpu.thread_id x
    %u = affine.apply #mirror(%t)
    affine.for %k = 0 to 1000 {
      %half = affine.apply affine_map<(k) -> (k mod 2)>(%k)
      %row = memref.subview %s[%half, 0] [1, 256] [1, 1] : memref<2x256xf32, 3> to memref<256xf32, strided<[1], offset: ?>, 3>
      memref.store %x, %row[%t] : memref<256xf32, strided<[1], offset: ?>, 3>
      gpu.barrier
      %y = memref.load %s[%half, %u] : memref<2x256xf32, 3>
    }
    %swapped:2 = affine.for %k = 0 to 1000 iter_args(%front = %a, %back = %b) -> (!shared, !shared) {
      memref.store %x, %front[%t] : !shared
      gpu.barrier
      %y = memref.load %front[%u] : !shared
      affine.yield %back, %front : !shared, !shared
    }
    gpu.barrier
    %unswapped:2 = affine.for %k = 0 to 1000 iter_args(%front = %a, %back = %b) -> (!shared, !shared) {
      memref.store %x, %front[%t] : !shared // want: warning data-race "%a[0]"
      gpu.barrier
      %y = memref.load %front[%u] : !shared
      affine.yield %front, %back : !shared, !shared
    }
    gpu.return
  }

  gpu.func @reduction(%x: f32) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c128 = arith.constant 128 : index
    %t = gpu.thread_id x
    %end = scf.while (%width = %c128) : (index) -> index {
      %more = arith.cmpi ugt, %width, %c0 : index
      scf.condition(%more) %width : index
    } do {
    ^bb0(%width: index):
      %takes_part = arith.cmpi ult, %t, %width : index
      scf.if %takes_part {
        %u = arith.addi %t, %width : index
        %y = memref.load %s[%u] : !shared // want: warning data-race "thread 0 reads %s[64]"
        memref.store %y, %s[%t] : !shared
      }
      %next = arith.shrui %width, %c1 : index
      scf.yield %next : index
    }
    gpu.return
  }

  gpu.func @unproven(%x: f32, %flag: i1, %other: i1, %n: index, %where: memref<256xindex>) workgroup(%s: !shared) private(%own: memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
    %c0 = arith.constant 0 : index
    %t = gpu.thread_id x
    %u = affine.apply #mirror(%t)
    %stack = memref.alloca() : memref<f32>
    memref.store %x, %stack[] : memref<f32>
    memref.store %x, %own[%c0] : memref<1xf32, 5>
    scf.if %flag {
      memref.store %x, %s[%t] : !shared
    }
    scf.if %other {
      %a = memref.load %s[%u] : !shared
    }
    memref.store %x, %s[%t] : !shared
    scf.if %flag {
      gpu.barrier
    }
    %b = memref.load %s[%u] : !shared
    func.call @elsewhere() : () -> ()
    memref.store %x, %s[%t] : !shared
    %i = memref.load %where[%t] : memref<256xindex>
    %c = memref.load %s[%i] : !shared
    %few = arith.cmpi ult, %t, %n : index
    scf.if %few {
      %d = memref.load %s[%u] : !shared
    }
    // If this runs at all, it races.
    scf.if %flag {
      %e = memref.load %s[%u] : !shared // want: warning data-race
    }
    gpu.return
  }
  func.func private @elsewhere()

  gpu.func @views_of_bytes(%x: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c256 = arith.constant 256 : index
    %c512 = arith.constant 512 : index
    %t = gpu.thread_id x
    %pool = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %a = memref.view %pool[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<128xf32, #gpu.address_space<workgroup>>
    %apart = memref.view %pool[%c512][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<128xf32, #gpu.address_space<workgroup>>
    %over = memref.view %pool[%c256][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<128xf32, #gpu.address_space<workgroup>>
    memref.store %x, %a[%t] : memref<128xf32, #gpu.address_space<workgroup>>
    %y = memref.load %apart[%t] : memref<128xf32, #gpu.address_space<workgroup>>
    %z = memref.load %over[%t] : memref<128xf32, #gpu.address_space<workgroup>> // want: warning data-race
    gpu.return
  }

  gpu.func @fences(%x: f32, %m: memref<256xf32>) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 256, 1, 1>} {
    %t = gpu.thread_id x
    %u = affine.apply #mirror(%t)
    memref.store %x, %s[%t] : !shared
    memref.store %x, %m[%t] : memref<256xf32>
    amdgpu.lds_barrier
    %y = memref.load %s[%u] : !shared
    %z = memref.load %m[%u] : memref<256xf32> // want: warning data-race "no barrier between that covers global memory"
    gpu.return
  }
}

gpu.module @narrow [#rocdl.target<chip = "gfx1100">] {
  gpu.func @halves(%x: f32) workgroup(%s: !shared) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c63 = arith.constant 63 : index
    %t = gpu.thread_id x
    %u = arith.xori %t, %c63 : index
    memref.store %x, %s[%t] : !shared
    %y = memref.load %s[%u] : !shared // want: warning data-race
    gpu.return
  }
}

// -----

// no oracle: IREE's attribute is foreign
#translation = #iree_codegen.translation_info<pipeline = None workgroup_size = [128, 1, 1] subgroup_size = 64>

// A later pass shares this among the threads.
func.func @undistributed(%x: f32, %m: memref<8xf32>) attributes {translation_info = #translation} {
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xf32>
  }
  gpu.barrier
  return
}

func.func @distributed(%x: f32) attributes {translation_info = #translation} {
  %s = memref.alloc() : memref<128xf32, #gpu.address_space<workgroup>>
  %t = gpu.thread_id x
  %u = affine.apply affine_map<(t) -> (127 - t)>(%t)
  memref.store %x, %s[%t] : memref<128xf32, #gpu.address_space<workgroup>>
  acme.sync
  %y = memref.load %s[%u] : memref<128xf32, #gpu.address_space<workgroup>>
  memref.store %x, %s[%t] : memref<128xf32, #gpu.address_space<workgroup>> // want: warning data-race
  return
}
