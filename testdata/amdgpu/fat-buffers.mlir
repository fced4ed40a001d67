#fat = #amdgpu.address_space<fat_raw_buffer>
!view = memref<4xf32, strided<[1], offset: 100>>
!lds = memref<1024xf32, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @casts(%v: !view, %huge: memref<5x268435456xf32>, %m: memref<?xf32, 1>, %valid: i64, %stride: i14) kernel {
    %t = gpu.thread_id x
    %kept = amdgpu.fat_raw_buffer_cast %v : !view to memref<4xf32, strided<[1], offset: 100>, #fat> // note: covers 16 bytes from the base, but the view starts at byte 400
    %reset = amdgpu.fat_raw_buffer_cast %v resetOffset : !view to memref<4xf32, #fat> // shows: base = %v.aligned + 400
    %given = amdgpu.fat_raw_buffer_cast %v validBytes(%valid) : !view to memref<4xf32, strided<[1], offset: 100>, #fat> // shows: covers %valid bytes
    %big = amdgpu.fat_raw_buffer_cast %huge : memref<5x268435456xf32> to memref<5x268435456xf32, #fat> // note: the buffer is 5 GiB
    %swizzled = amdgpu.fat_raw_buffer_cast %m cacheSwizzleStride(%stride) : memref<?xf32, 1> to memref<?xf32, #fat> // note(not gfx942 gfx950): has no effect
    %x = memref.load %kept[%t] : memref<4xf32, strided<[1], offset: 100>, #fat> // shows: buffer_load_dword %x, %x.voffset, %kept.rsrc, 0 offen offset:400 // shows: covers 16 bytes
    memref.store %x, %reset[%t] : memref<4xf32, #fat>
    memref.store %x, %given[%t] : memref<4xf32, strided<[1], offset: 100>, #fat>
    %row = vector.load %swizzled[%t] : memref<?xf32, #fat>, vector<8xf32> // shows: buffer_load_dwordx4 %row[4:7], %row.voffset, %swizzled.rsrc, 0 offen offset:16
    vector.store %row, %big[%t, %t] : memref<5x268435456xf32, #fat>, vector<8xf32>
    gpu.return
  }
  gpu.func @gather(%m: memref<?xf32, 1>) workgroup(%lds: !lds) kernel {
    %t = gpu.thread_id x
    %c64 = arith.constant 64 : index
    %fat = amdgpu.fat_raw_buffer_cast %m : memref<?xf32, 1> to memref<?xf32, #fat>
    amdgpu.gather_to_lds %m[%t], %lds[%c64] : f32, memref<?xf32, 1>, !lds // gap(gfx11 gfx12): no load of 4 bytes // shows: m0 = @gather.lds + 256 // shows: global_load_lds_dword
    amdgpu.gather_to_lds %fat[%t], %lds[%c64] : f32, memref<?xf32, #fat>, !lds // gap(gfx11 gfx12): no load of 4 bytes // shows: buffer_load_dword %fat.voffset, %fat.rsrc, 0 offen lds
    amdgpu.gather_to_lds %m[%t], %lds[%c64] : vector<4xf32>, memref<?xf32, 1>, !lds // gap(not gfx950): no load of 16 bytes straight into workgroup memory; gfx950 has
    gpu.return
  }
  func.func @passed(%b: memref<?xf64, #fat>, %i: index) -> f64 {
    %x = memref.load %b[%i] : memref<?xf64, #fat> // shows: byte %b.start + 8*%i
    %old = memref.atomic_rmw assign %x, %b[%i] : (f64, memref<?xf64, #fat>) -> f64 // gap: llc 22 aborts
    return %x : f64
  }
}
