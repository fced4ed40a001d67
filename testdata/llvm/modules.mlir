// The modules of one listing share a machine, which is that of the first.
module attributes {llvm.target_triple = "armv7-unknown-linux-gnueabihf", llvm.data_layout = "e-m:e-p:32:32-i64:64-n32-S64"} {
  func.func @descriptors() -> memref<4xmemref<2xf32>> {
    %m = memref.alloc() : memref<4xmemref<2xf32>> // emits: @malloc(i64 160)
    return %m : memref<4xmemref<2xf32>>
  }
}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} { // note: dlti.dl_spec is left out // note: an index has 64 bits here
  func.func @narrow(%i: index) -> index { // emits: define i16 @narrow(i16 %i)
    %large = arith.constant 70000 : index // emits: %large is 4464
    return %large : index
  }
}
