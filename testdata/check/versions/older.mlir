// a case per line
!m = memref<4xf32>
func.func @renamed(%m: !m, %i: index, %x: f32, %v: vector<4xf32>, %t: tensor<4xf32>) {
  arith.maxf %x, %x : f32 // want: warning old-spelling // fix: arith.maximumf
  "arith.minf"(%x, %x) : (f32, f32) -> f32 // want: warning old-spelling // fix: arith.minimumf
  memref.atomic_rmw maxf %x, %m[%i] : (f32, !m) -> f32 // want: warning old-spelling // fix: maximumf
  affine.parallel (%k) = (0) to (4) reduce ("minf") -> f32 { affine.yield %x : f32 } // want: warning old-spelling // fix: minimumf
  vector.reduction <maxf>, %v : vector<4xf32> into f32 // want: warning old-spelling // fix: maxnumf
  vector.extract %v[0] : vector<4xf32> // want: warning old-spelling // fix: f32 from
  scf.foreach_thread (%k) in (%i) { } // want: warning old-spelling // fix: scf.forall
  memref.tensor_store %t, %m : !m // want: warning old-spelling // fix: materialize_in_destination
  return
}
// -----
// a case per line
func.func @withoutOutputShape(%m: memref<8xf32>, %open: memref<2x?xf32>) {
  memref.expand_shape %m [[0, 1]] : memref<8xf32> into memref<2x4xf32> // want: warning old-spelling // fix: output_shape [2, 4]
  memref.expand_shape %open [[0], [1, 2]] : memref<2x?xf32> into memref<2x?x4xf32> // want: warning old-spelling // fix: memref.dim %open
  memref.expand_shape %open [[0], [1, 2]] : memref<2x?xf32> into memref<2x1x?xf32> // want: warning old-spelling // fix: memref.dim %open
  memref.expand_shape %m [[0, 1]] : memref<8xf32> into memref<2x3xf32> // want: error reassociation
  return
}
// -----
func.func @parallelWithYield(%i: index) {
  scf.parallel (%k) = (%i) to (%i) step (%i) {
    scf.yield // want: warning old-spelling // fix: scf.reduce
  }
  return
}
// -----
func.func @oneReduction(%i: index, %x: f32) {
  %sum = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x) : f32 { // want: warning old-spelling // fix: as MLIR 22 does
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
    scf.yield
  }
  return
}
// -----
func.func @twoReductions(%i: index, %x: f32) {
  %sums:2 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x, %x) -> (f32, f32) {
    scf.reduce(%x) : f32 { // want: warning old-spelling // fix: none
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
    scf.reduce(%x) : f32 { // want: warning old-spelling // fix: none
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  return
}
// -----
// a case per line
func.func @genericForms(%m: memref<4xf32>, %i: index, %x: f32, %v: vector<4xf32>) {
  "memref.alloc"(%i) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xf32>
  "affine.for"(%i) ({ ^bb0(%k: index): affine.yield }) {lower_bound = affine_map<() -> (0)>, upper_bound = affine_map<()[s] -> (s)>, step = 1 : index} : (index) -> () // want: warning old-spelling // fix: upperBoundMap
  "affine.for"() ({ ^bb0(%k: index): affine.yield }) {acme.name = "lower_bound", "lower_bound" = affine_map<() -> (0)>, "upper_bound" = affine_map<() -> (4)>, "step" = 1 : index} : () -> () // want: warning old-spelling // fix: upperBoundMap
  "vector.insert"(%x, %v) {position = [1]} : (f32, vector<4xf32>) -> vector<4xf32> // want: warning old-spelling
  "vector.extract"(%v) {position = [1]} : (vector<4xf32>) -> f32 // want: warning old-spelling
  "vector.transfer_read"(%m, %i, %x) {operand_segment_sizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d) -> (d)>} : (memref<4xf32>, index, f32) -> vector<4xf32> // want: warning old-spelling
  return
}
// -----
func.func @fewerOperandGroups(%n: index) {
  "gpu.launch"(%n, %n, %n, %n, %n, %n) ({ // want: warning old-spelling "groups of operands"
  ^bb0(%a: index, %b: index, %c: index, %d: index, %e: index, %f: index, %g: index, %h: index, %i: index, %j: index, %k: index, %l: index):
    gpu.terminator
  }) {operand_segment_sizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0>} : (index, index, index, index, index, index) -> ()
  return
}
