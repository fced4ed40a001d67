// Only 3 of the 8 lanes are stored. No preview, of the file or of either line, may show a store without the mask.
func.func @tail(%v: vector<8xf32>, %m: memref<11xf32>) {
  %c8 = arith.constant 8 : index
  %on = vector.constant_mask [3] : vector<8xi1>
  vector.mask %on { // emits: llvm.masked.store
    vector.transfer_write %v, %m[%c8] {in_bounds = [true]} : vector<8xf32>, memref<11xf32> // emits: <i1 true, i1 true, i1 true, i1 false,
  } : vector<8xi1>
  return
}
