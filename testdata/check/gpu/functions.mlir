// disable: unused-value
gpu.module @device [#rocdl.target<chip = "gfx942">] {
  gpu.func @kernel(%m: memref<8xf32> {llvm.noalias})
  workgroup(%shared: memref<8xf32, #gpu.address_space<workgroup>> {llvm.align = 16}) private(%own: memref<1xf32, 5>)
  kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %t = gpu.thread_id x upper_bound 8
    %b = gpu.block_id y
    %size = gpu.block_dim z
    %grid = gpu.grid_dim x
    %global = gpu.global_id x
    %lane = gpu.lane_id
    %x = memref.load %shared[%t] : memref<8xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    gpu.return
  }
  gpu.func @same(%x: f32) -> f32 {
    gpu.return %x : f32
  }
}
// -----
func.func @f() {
  %t = gpu.thread_id w // want: error syntax
  return
}
// -----
gpu.func @f() { // want: error placement
  gpu.return
}
// -----
gpu.module @device [] { // want: error attribute
}
// -----
gpu.module @device {
  gpu.func @f(f32) { // want: error signature "need names"
  ^bb0(%x: f32):
    gpu.return
  }
}
// -----
gpu.module @device {
  gpu.func @f(%x: f32) -> f32 kernel { // want: error signature "returns nothing"
    gpu.return %x : f32
  }
}
// -----
gpu.module @device {
  gpu.func @f(%x: f32) {
    gpu.return %x : f32 // want: error signature
  }
}
// -----
gpu.module @device {
  gpu.func @f() workgroup(%x: f32) { // want: error op-type
    gpu.return
  }
}
// -----
gpu.module @device {
  gpu.func @f() private(%x: memref<f32, #gpu.address_space<workgroup>>) { // want: error memory-space
    gpu.return
  }
}
// -----
gpu.module @device {
  gpu.func @f() attributes {known_block_size = array<i32: 8>} { // want: error attribute
    gpu.return
  }
}
// -----
gpu.module @device {
  gpu.func @f() attributes {workgroup_attributions = 1} { // want: error signature "1 workgroup buffer"
    gpu.return
  }
}
