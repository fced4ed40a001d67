memref.global @huge : memref<4000000000xi24> = dense<1> // gap: the limit // emits: i24 1, …]
memref.global @elided : memref<4xf32> = dense_resource<__elided__> // gap: does not hold the resource
func.func @rest(%m: memref<4xf32>, %tag: memref<1xi32>, %i: index) {
  memref.dma_wait %tag[%i], %i : memref<1xi32> // gap: no lowering for DMA
  %t = gpu.thread_id x // gap: spirv or amdgpu
  %wrong = memref.load %m[%i, %i] : memref<4xf32> // gap: it has an error
  %x = memref.load %m[%t] : memref<4xf32> // emits: ptr %m.aligned, i64 %t
  acme.repeat 3 { // gap: foreign
    memref.store %x, %m[%i] : memref<4xf32> // emits: store float %x, ptr %m.addr
  }
  %tensor = arith.constant dense<1.0> : tensor<4xf32> // gap: bufferize
  %tiled = memref.alloc() : memref<4xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>> // gap: layout
  return
}

// The result of a foreign op is no argument where that would hide what the op does, or break a caller.
func.func @foreign(%m: memref<4xf32>, %n: index) {
  %view = acme.swizzle %m : memref<4xf32> // gap: foreign
  %x = acme.random : f32 // gap: foreign
  %token = acme.launch %n : !acme.token // gap: foreign
  scf.for %i = %n to %n step %n {
    %j = acme.permute %i : index // gap: foreign
    memref.store %x, %view[%j] : memref<4xf32>
  }
  %local = memref.alloc() : memref<4xf32, #acme.local> // gap: allocates in the foreign memory space
  %size = call @called() : () -> index
  return
}
func.func @called() -> index {
  %size = acme.size : index // gap: foreign
  return %size : index
}
acme.device { // note: only the functions and globals
  func.func private @declared()
  acme.core { // gap: foreign
    %m = memref.alloc() : memref<4xf32>
  }
}

func.func private @internal() attributes {llvm.linkage = #llvm.linkage<internal>} // gap: cannot have internal linkage
func.func @variadic() attributes {func.varargs = true, llvm.emit_c_interface} { return } // gap: a wrapper for C
memref.global @outside : memref<4xi32> = sparse<[[4]], [1]> // gap: do not fit
memref.global @weights : memref<5000x5000xf32> = sparse<[[1, 1]], [1.0]> // gap: so it is only declared // emits: float 0.0, …]
func.func @text() -> !llvm.array<2 x i8> {
  %text = llvm.mlir.constant("hi") : !llvm.array<2 x i8> // gap: only a number
  return %text : !llvm.array<2 x i8>
}
