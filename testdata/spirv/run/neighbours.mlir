// Thread i takes element i xor 1 by way of workgroup and private memory. The test puts each width in place of i8.
!shared = memref<64xi8, #gpu.address_space<workgroup>>
!own = memref<64xi8, #gpu.address_space<private>>

gpu.module @kernels {
  gpu.func @main(%in: memref<1024xi8>, %out: memref<?xi8>, %extended: memref<1024xi32>) workgroup(%shared: !shared) private(%own: !own)
      kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c7 = arith.constant 7 : index
    %t = gpu.thread_id x
    %i = gpu.global_id x
    %x = memref.load %in[%i] : memref<1024xi8>
    %signed = arith.extsi %x : i8 to i32
    memref.store %signed, %extended[%i] : memref<1024xi32>
    memref.store %x, %shared[%t] : !shared
    gpu.barrier
    %other = arith.xori %t, %c1 : index
    %y = memref.load %shared[%other] : !shared
    memref.store %y, %own[%other] : !own
    memref.store %x, %own[%t] : !own
    %z = memref.load %own[%other] : !own
    %rest = arith.remui %i, %c7 : index
    %writes = arith.cmpi ne, %rest, %c0 : index
    scf.if %writes {
      memref.store %z, %out[%i] : memref<?xi8>
    }
    gpu.return
  }
}
