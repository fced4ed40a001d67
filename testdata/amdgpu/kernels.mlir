!global = memref<4096xf32, #gpu.address_space<global>>
!lds = memref<64x4xf32, #gpu.address_space<workgroup>>
!own = memref<1024xf32, #gpu.address_space<private>>
!tile = memref<4x4xf32, strided<[8, 1], offset: 18>>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @stage(%in: !global, %out: !global, %n: index) workgroup(%lds: !lds {llvm.align = 16 : i64}) private(%own: !own) kernel
        attributes {known_block_size = array<i32: 64, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c5 = arith.constant 5 : index
      %t = gpu.thread_id x
      %g = gpu.global_id x
      %next = arith.addi %t, %c5 : index
      %x = memref.load %in[%next] : !global // shows: global_load_dword %x, %x.voffset, %in.aligned offset:20
      %y = memref.load %in[%n] {nontemporal = true} : !global // shows(gfx1201): global_load_b32 %y, %y.vaddr, off th:TH_LOAD_NT
      memref.store %x, %lds[%next, %c0] : !lds // shows: ds_write_b32 %lds.vaddr, %x offset:80
      memref.store %y, %own[%t] : !own // shows: scratch_store_dword // shows(gfx90a): buffer_store_dword %y, %own.voffset, %scratch.rsrc, 0 offen
      gpu.barrier
      %row = vector.load %lds[%t, %c0] : !lds, vector<4xf32> // shows: ds_read2_b32 %row[2:3], %row.vaddr offset0:2 offset1:3
      %all = vector.load %lds[%n, %c0] {alignment = 16} : !lds, vector<4xf32> // shows(gfx1100): ds_load_b128 %all, %all.vaddr
      amdgpu.lds_barrier // note(gfx908): inline assembly
      %sum = arith.addf %row, %all : vector<4xf32>
      vector.store %sum, %out[%g] : !global, vector<4xf32> // shows: global_store_dwordx4
      %z = memref.load %own[%n] : !own
      %0 = memref.atomic_rmw addf %z, %lds[%c0, %c0] : (f32, !lds) -> f32 // shows: ds_add_rtn_f32 %0, %0.vaddr, %z
      %1 = memref.atomic_rmw addf %0, %out[%n] : (f32, !global) -> f32 // shows: compare-and-swap loop // shows(gfx1250): global_atomic_add_f32
      gpu.return
    }
    gpu.func @ids(%out: memref<?x?xindex, 1>) kernel {
      %a = gpu.block_id y
      %b = gpu.block_dim z
      %c = gpu.grid_dim y
      %d = gpu.lane_id
      %e = gpu.global_id z
      memref.store %a, %out[%b, %c] : memref<?x?xindex, 1> // shows: address %out.aligned + 8*%b*%out.stride0 + 8*%c
      memref.store %d, %out[%e, %e] : memref<?x?xindex, 1>
      %ok = arith.cmpi ult, %d, %e : index
      cf.assert %ok, "a lane is too far"
      gpu.return
    }
    func.func @device(%img: memref<8x8xf32>, %i: index, %mask: vector<4xi1>, %steps: vector<4xi32>, %v: vector<4xf32>) -> vector<4xf32> {
      %tile = memref.subview %img[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to !tile // shows: %tile is %img.aligned with offset 18
      %x = memref.load %tile[%i, %i] : !tile // shows: flat_load_dword %x, %x.vaddr offset:72
      %m = vector.maskedload %tile[%i, %i], %mask, %v : !tile, vector<4xi1>, vector<4xf32> into vector<4xf32> // shows: flat_load_dword %m[n]
      %g = vector.gather %img[%i, %i] [%steps], %mask, %m : memref<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> // shows: 4*%steps[n]
      vector.maskedstore %img[%i, %i], %mask, %g : memref<8x8xf32>, vector<4xi1>, vector<4xf32> // shows: flat_store_dword %img.vaddr, %g[n]
      %old = memref.generic_atomic_rmw %img[%i, %i] : memref<8x8xf32> { // shows: flat_atomic_cmpswap // note: the bits of the float
      ^bb0(%seen: f32):
        %product = arith.mulf %seen, %x : f32
        memref.atomic_yield %product : f32
      }
      return %g : vector<4xf32>
    }
  }
  // Host code is left out.
  func.func @main(%out: memref<?x?xindex, 1>) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@ids blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%out : memref<?x?xindex, 1>)
    return
  }
}
