// The kernel is run by 16 * 5 threads, so its last wave is not full. Each stores one row of results.
!out = memref<80x9xi32>
gpu.module @m {
  gpu.func @waves(%out: !out) kernel attributes {known_block_size = array<i32: 16, 5, 1>} {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : i32
    %c16 = arith.constant 16 : i32
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %thread = affine.apply affine_map<(x, y) -> (x + 16 * y)>(%x, %y)
    %number = arith.index_cast %thread : index to i32
    %v = arith.muli %number, %number : i32

    %0 = gpu.all_reduce add %v {} : (i32) -> i32
    %1 = gpu.all_reduce %v {
    ^bb0(%a: i32, %b: i32):
      %larger = arith.maxsi %a, %b : i32
      gpu.yield %larger : i32
    } : (i32) -> i32
    %2 = gpu.subgroup_reduce add %v cluster(size = 16) : (i32) -> i32
    %3 = gpu.subgroup_reduce xor %v cluster(size = 4, stride = 2) : (i32) -> i32
    %4, %rotated = gpu.rotate %v, 5, 16 : i32
    %5, %valid = gpu.shuffle up %v, %c3, %c16 : i32
    %6 = arith.extui %valid : i1 to i32
    %wave = gpu.subgroup_id : index
    %waves = gpu.num_subgroups : index
    %7 = arith.index_cast %wave : index to i32
    %8 = arith.index_cast %waves : index to i32
    %row = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8 : vector<9xi32>
    vector.store %row, %out[%thread, %c0] : !out, vector<9xi32>
    gpu.return
  }
}
