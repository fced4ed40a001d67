func.func @f(%m: memref<?x?xf32>, %t: tensor<8xf32>, %rows: memref<8xvector<4xf32>>, %one: memref<f32>, %i: index, %p: f32, %k: vector<4x2xi1>, %k1: vector<4xi1>) {
  %row = vector.transfer_read %m[%i, %i], %p : memref<?x?xf32>, vector<4xf32>
  %turned = vector.transfer_read %m[%i, %i], %p, %k {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<2x4xf32>
  %repeated = vector.transfer_read %m[%i, %i], %p, %k1 {permutation_map = affine_map<(i, j) -> (0, i)>} : memref<?x?xf32>, vector<2x4xf32>
  %nested = vector.transfer_read %rows[%i], %row {in_bounds = [true]} : memref<8xvector<4xf32>>, vector<2x4xf32>
  %bits = vector.transfer_read %m[%i, %i], %p : memref<?x?xf32>, vector<8xi8>
  %scalar = vector.transfer_read %one[], %p : memref<f32>, vector<f32>
  vector.transfer_write %row, %m[%i, %i], %k1 : vector<4xf32>, memref<?x?xf32>
  %u = vector.transfer_write %row, %t[%i] : vector<4xf32>, tensor<8xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p : memref<8xf32>, vector<2x2xf32> // want: error syntax "needs a permutation_map"
  return
}
// -----
func.func @f(%m: memref<f32>, %p: f32) {
  %v = vector.transfer_read %m[], %p : memref<f32>, vector<1xf32> // want: error syntax "needs a permutation_map"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i, %i], %p : memref<8xf32>, vector<2xf32> // want: error index-count
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p : memref<8xf32>, vector<3xf16> // want: error op-type "48 bits"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p {in_bounds = [true, true]} : memref<8xf32>, vector<2xf32> // want: error attribute "1 entry"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p {masked = [true]} : memref<8xf32>, vector<2xf32> // want: error attribute "is gone"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p {"masked" = [true]} : memref<8xf32>, vector<2xf32> // want: error attribute "is gone"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i, j) -> (j)>} : memref<8xf32>, vector<2xf32> // want: error attribute "1 dimension"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i) -> (i + 1)>} : memref<8xf32>, vector<2xf32> // want: error attribute "a dimension or 0"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  %v = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i) -> (i, i)>} : memref<8xf32>, vector<2x2xf32> // want: error attribute "twice"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %v: vector<2xf32>) {
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<2xf32>, memref<8xf32> // want: error attribute "cannot broadcast"
  return
}
// -----
func.func @f(%m: memref<8xvector<2xf32>>, %i: index, %v: vector<2xf32>, %k: vector<2xi1>) {
  vector.transfer_write %v, %m[%i], %k : vector<2xf32>, memref<8xvector<2xf32>> // want: error op-type "no mask"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %v: vector<2xf32>) {
  %r = vector.transfer_write %v, %m[%i] : vector<2xf32>, memref<8xf32> // want: error result-count
  return
}
// -----
// a case per line
!rows = memref<4xvector<2x2xf32>>
func.func @corners(%m: memref<4xf32>, %rows: !rows, %i: index, %x: f32, %row: vector<2x2xf32>, %mask: vector<1xi1>, %z: complex<f32>, %zs: memref<4xcomplex<f32>>) {
  vector.transfer_read %m[%i], %x, %mask {permutation_map = affine_map<(d) -> (0)>, in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  vector.transfer_read %rows[%i], %row {permutation_map = affine_map<(d) -> ()>} : !rows, vector<2xf32> // want: error op-type "fewer dimensions"
  vector.transfer_read %zs[%i], %z : memref<4xcomplex<f32>>, vector<4xf64> // want: error op-type "padded"
  "vector.transfer_read"(%m, %i, %x) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, in_bounds = [true]}> : (memref<4xf32>, index, f32) -> vector<4xf32> // want: error attribute "permutation_map"
  return
}
// -----
func.func @typesOnTheNextLine(%m: memref<4xf32>, %v: vector<2x2xf32>, %i: index) {
  vector.transfer_write %v, %m[%i] : // want: error syntax "needs a permutation_map"
      vector<2x2xf32>, memref<4xf32>
  vector.transfer_write %v, %m[%i]
      : vector<2x2xf32>, memref<4xf32> // want: error syntax "needs a permutation_map"
  return
}
