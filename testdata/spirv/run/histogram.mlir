// Counts go through workgroup memory. The other three have no instruction of their own, so they are loops.
!local = memref<16xi32, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @main(%data: memref<?xi8>, %n: index, %counts: memref<16xi32>, %wrapped: memref<16xi8>, %sums: memref<16xf32>,
                 %largest: memref<16xi16>) workgroup(%local: !local) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %hundred = arith.constant 100 : i16
    %bins = arith.constant 16 : index
    %t = gpu.thread_id x
    %i = gpu.global_id x
    %ownsBin = arith.cmpi ult, %t, %bins : index
    scf.if %ownsBin {
      memref.store %zero, %local[%t] : !local
    }
    gpu.barrier
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      %sample = memref.load %data[%i] : memref<?xi8>
      %unsigned = arith.index_castui %sample : i8 to index
      %bin = arith.remui %unsigned, %bins : index
      %0 = memref.atomic_rmw addi %one, %local[%bin] : (i32, !local) -> i32
      %1 = memref.atomic_rmw addi %sample, %wrapped[%bin] : (i8, memref<16xi8>) -> i8
      %real = arith.uitofp %sample : i8 to f32
      %2 = memref.atomic_rmw addf %real, %sums[%bin] : (f32, memref<16xf32>) -> f32
      %wide = arith.extsi %sample : i8 to i16
      %scaled = arith.muli %wide, %hundred : i16
      %3 = memref.atomic_rmw maxs %scaled, %largest[%bin] : (i16, memref<16xi16>) -> i16
    }
    gpu.barrier
    scf.if %ownsBin {
      %count = memref.load %local[%t] : !local
      %4 = memref.atomic_rmw addi %count, %counts[%t] : (i32, memref<16xi32>) -> i32
    }
    gpu.return
  }
}
