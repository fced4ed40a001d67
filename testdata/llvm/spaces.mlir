!shared = memref<9xi32, #gpu.address_space<workgroup>>
memref.global @pairs : memref<2xcomplex<f32>, 1> = dense<[(1.0, 2.0), (3.0, 4.0)]>
memref.global @elsewhere : memref<4xi1>
func.func @share(%m: memref<9xi32>) -> !shared {
  %w = memref.memory_space_cast %m : memref<9xi32> to !shared // note: a GPU lowering maps it to 3
  return %w : !shared
}
func.func @numbered(%i: index) {
  %m = memref.alloc() : memref<4xf8E4M3FN, 1> // emits: addrspacecast ptr
  %x = memref.load %m[%i] : memref<4xf8E4M3FN, 1> // emits: load i8, ptr addrspace(1)
  memref.prefetch %m[%i], write, locality<2>, data : memref<4xf8E4M3FN, 1>
  memref.dealloc %m : memref<4xf8E4M3FN, 1> // note: does not verify
  return
}
