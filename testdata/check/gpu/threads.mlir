// disable: unused-value
// a case per line
func.func @ids() {
  %0 = gpu.subgroup_id upper_bound 4 : index
  %1 = gpu.subgroup_size : index
  %2 = gpu.num_subgroups : index
  %3 = gpu.cluster_id x
  %4 = gpu.cluster_dim y
  %5 = gpu.cluster_block_id z upper_bound 2
  %6 = gpu.cluster_dim_blocks x
  %7 = gpu.subgroup_id : i32 // want: error op-type
  %8 = gpu.thread_idx x // want: error unknown-op // fix: gpu.thread_id
  %9 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
  %10 = gpu.dynamic_shared_memory : memref<?xi8, 3> // want: error memory-space // fix: workgroup
  %11 = gpu.dynamic_shared_memory : memref<8xi8, #gpu.address_space<workgroup>> // want: error op-type // fix: ?
  %12 = gpu.dynamic_shared_memory : memref<?xf32, #gpu.address_space<workgroup>> // want: error op-type
  return
}
// -----
// a case per line
func.func @exchanges(%x: f32, %n: i32, %i: index, %v: vector<4xf16>, %m: vector<2x2xf32>) {
  %0, %1 = gpu.shuffle xor %x, %n, %n : f32
  %2:2 = gpu.shuffle idx %v, %n, %n : vector<4xf16>
  %3:2 = gpu.shuffle up %m, %n, %n : vector<2x2xf32> // want: error op-type
  %4:2 = gpu.shuffle down %i, %n, %n : index // want: error op-type
  %5:2 = gpu.rotate %x, 3, 16 : f32
  %6:2 = gpu.rotate %x, 16, 16 : f32 // want: error attribute "0 to 15"
  %7:2 = gpu.rotate %x, 1, 12 : f32 // want: error attribute "power of two"
  %8 = gpu.subgroup_broadcast %i, first_active_lane : index
  %9 = gpu.subgroup_broadcast %v, specific_lane %n : vector<4xf16>
  %10 = gpu.subgroup_broadcast %x, specific_lane : f32 // want: error operand-count
  %11 = gpu.subgroup_broadcast %x, first_active_lane %n : f32 // want: error operand-count
  %12 = gpu.subgroup_reduce add %x uniform : (f32) -> f32
  %13 = gpu.subgroup_reduce maxnumf %v cluster(size = 4, stride = 2) : (vector<4xf16>) -> vector<4xf16>
  %14 = gpu.subgroup_reduce and %x : (f32) -> f32 // want: error op-type "integers"
  %15 = gpu.subgroup_reduce minimumf %n : (i32) -> i32 // want: error op-type "floats"
  %16 = gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32 // want: error attribute
  %17 = gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32 // want: error attribute
  %18 = gpu.subgroup_reduce add %x : (f32) -> i32 // want: error op-type
  %19 = gpu.all_reduce xor %n uniform {} : (i32) -> i32
  %20 = gpu.all_reduce %n {} : (i32) -> i32 // want: error region
  gpu.printf "none\n"
  gpu.printf "%f %d\n", %x, %i : f32, index
  gpu.printf "%f\n", %v : vector<4xf16> // want: error op-type
  return
}
// -----
func.func @f(%x: f32) {
  %sum = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    %c = arith.addf %a, %b : f32
    gpu.yield %c : f32
  } : (f32) -> f32
  return
}
// -----
func.func @f(%x: f32) {
  %sum = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %a, %b : f32, f32 // want: error signature
  } : (f32) -> f32
  return
}
// -----
func.func @f(%lane: index, %part: vector<2xf32>) {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] args(%part : vector<2xf32>) -> (vector<2xf32>) {
  ^bb0(%whole: vector<64xf32>):
    gpu.yield %whole : vector<64xf32>
  }
  gpu.warp_execute_on_lane_0(%lane)[32] {
  }
  return
}
// -----
func.func @f(%lane: index, %whole: vector<64xf32>) {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] -> (vector<4xf32>) { // want: error op-type "16 of vector<4xf32>"
    gpu.yield %whole : vector<64xf32>
  }
  return
}
// -----
func.func @f(%lane: index) {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] -> (f32) { // want: error signature
  }
  return
}
