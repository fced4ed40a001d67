// disable: unused-value
func.func @f(%m: memref<8x8xf32>, %rows: memref<4xvector<4xf32>>, %apart: memref<8xf32, strided<[2]>>, %i: index) {
  %v = vector.load %m[%i, %i] {alignment = 16, nontemporal = true} : memref<8x8xf32>, vector<2x4xf32>
  vector.store %v, %m[%i, %i] : memref<8x8xf32>, vector<2x4xf32>
  %row = vector.load %rows[%i] : memref<4xvector<4xf32>>, vector<4xf32>
  %one = vector.load %apart[%i] : memref<8xf32, strided<[2]>>, vector<1xf32>
  %whole = vector.type_cast %m : memref<8x8xf32> to memref<vector<8x8xf32>>
  %lines = vector.type_cast %m : memref<8x8xf32> to memref<8xvector<8xf32>>
  return
}
// -----
func.func @f(%m: memref<?xf32>, %t: tensor<8xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>, %at: vector<4xi32>) {
  %a = vector.maskedload %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %k, %a : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %b = vector.gather %m[%i][%at], %k, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i][%at], %k, %b : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %u = vector.scatter %t[%i][%at], %k, %b : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32, strided<[2]>>, %i: index) {
  %v = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32> // want: error unit-stride "is 2, not 1"
  return
}
// -----
func.func @f(%m: memref<8xf32, affine_map<(i) -> (i floordiv 2)>>, %i: index) {
  %v = vector.load %m[%i] : memref<8xf32, affine_map<(i) -> (i floordiv 2)>>, vector<4xf32> // want: error unit-stride "no strides"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = vector.load %m[%i] : memref<8xf32>, vector<4xf16> // want: error op-type "same element type"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = vector.load %m[%i] : memref<8xf32>, vector<2x2xf32> // want: error op-type "more dimensions"
  return
}
// -----
func.func @f(%m: memref<8xvector<4xf32>>, %i: index) {
  %v = vector.load %m[%i] : memref<8xvector<4xf32>>, vector<8xf32> // want: error op-type // fix: vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = vector.load %m[%i] {alignment = 3} : memref<8xf32>, vector<4xf32> // want: error attribute "power of two"
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %v: vector<4xf32>) {
  vector.store %v, %m[%i] : memref<8x8xf32>, vector<4xf32> // want: error index-count
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %k: vector<8xi1>, %v: vector<4xf32>) {
  vector.maskedstore %m[%i], %k, %v : memref<8xf32>, vector<8xi1>, vector<4xf32> // want: error op-type "'mask'"
  return
}
// -----
func.func @f(%m: memref<8xf64>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.maskedstore %m[%i], %k, %v : memref<8xf64>, vector<4xi1>, vector<4xf32> // want: error op-type "same element type"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %k: vector<4xi1>, %v: vector<8xf32>) {
  %a = vector.maskedload %m[%i], %k, %v : memref<8xf32>, vector<4xi1>, vector<8xf32> into vector<4xf32> // want: error op-type "'pass_thru'"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>, %at: vector<2xi32>) {
  vector.scatter %m[%i][%at], %k, %v : memref<8xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32> // want: error op-type "'indices'"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %k: vector<4xi1>, %v: vector<4xf32>, %at: vector<4xi32>) {
  %b = vector.gather %m[][%at], %k, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> // want: error index-count
  return
}
// -----
func.func @f(%m: memref<?xf32>) {
  %c = vector.type_cast %m : memref<?xf32> to memref<vector<8xf32>> // want: error op-type "static shape"
  return
}
// -----
func.func @f(%m: memref<8xf32, strided<[2]>>) {
  %c = vector.type_cast %m : memref<8xf32, strided<[2]>> to memref<vector<8xf32>> // want: error op-type "row-major"
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %c = vector.type_cast %m : memref<8xf32> to memref<vector<8xf32>, strided<[], offset: 1>> // want: error op-type "no layout"
  return
}
// -----
func.func @f(%m: memref<8xf32, 3>) {
  %c = vector.type_cast %m : memref<8xf32, 3> to memref<vector<8xf32>> // want: error memory-space
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %c = vector.type_cast %m : memref<8xf32> to memref<vector<8xi32>> // want: error op-type "scalars"
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %c = vector.type_cast %m : memref<8xf32> to memref<2xvector<4xf32>> // want: error op-type "[2, 4]"
  return
}
