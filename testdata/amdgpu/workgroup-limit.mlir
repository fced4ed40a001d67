// rejected(not gfx950 gfx1250): local memory (73856) exceeds limit (65536)
!lds = memref<96x96xf32, #gpu.address_space<workgroup>>
gpu.module @kernels {
  memref.global "private" @flags : memref<32xi32, 3> = uninitialized
  gpu.func @both(%v: f32, %flag: i32) workgroup(%a: !lds, %b: !lds) kernel { // note(not gfx950 gfx1250): 2 * 96*96*4 + 32*4 = 73856 bytes
    %t = gpu.thread_id x
    %flags = memref.get_global @flags : memref<32xi32, 3>
    memref.store %v, %a[%t, %t] : !lds
    memref.store %v, %b[%t, %t] : !lds
    memref.store %flag, %flags[%t] : memref<32xi32, 3>
    gpu.return
  }
}
