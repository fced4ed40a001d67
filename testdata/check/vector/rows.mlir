// disable: unused-value
// a case per line
func.func @rows(%v: vector<2x3xf32>, %z: vector<f32>, %four: vector<4xf32>, %long: vector<[8]xf32>, %k: vector<4xi32>) {
  %scale = vector.vscale
  %lanes:6 = vector.to_elements %v : vector<2x3xf32>
  %few:5 = vector.to_elements %v : vector<2x3xf32> // want: error result-count
  vector.interleave %v, %v : vector<2x3xf32> -> vector<2x6xf32>
  vector.interleave %z, %z : vector<f32> -> vector<2xf32>
  vector.interleave %v, %v : vector<2x3xf32> -> vector<4x3xf32> // want: error op-type // fix: vector<2x6xf32>
  vector.deinterleave %long : vector<[8]xf32> -> vector<[4]xf32>
  vector.deinterleave %long : vector<[8]xf32> -> vector<4xf32> // want: error op-type // fix: vector<[4]xf32>
  vector.deinterleave %v : vector<2x3xf32> -> vector<2x1xf32> // want: error op-type "3 lanes"
  vector.scalable.extract %long[4] : vector<4xf32> from vector<[8]xf32>
  vector.scalable.extract %long[2] : vector<4xf32> from vector<[8]xf32> // want: error lane "multiple of 4"
  vector.scalable.extract %four[0] : vector<4xf32> from vector<4xf32> // want: error op-type "scalable"
  vector.scalable.insert %four, %long[8] : vector<4xf32> into vector<[8]xf32>
  vector.scalable.insert %k, %long[0] : vector<4xi32> into vector<[8]xf32> // want: error op-type "same element type"
  vector.laod %v // want: error unknown-op "vector.load"
  return
}
func.func @compressed(%m: memref<?xf32>, %i: index, %on: vector<4xi1>, %two: vector<2xi1>, %any: vector<[4]xi1>, %v: vector<4xf32>, %k: vector<4xi32>) {
  vector.expandload %m[%i], %on, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.expandload %m[%i], %two, %v : memref<?xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32> // want: error op-type
  vector.expandload %m[%i], %any, %v : memref<?xf32>, vector<[4]xi1>, vector<4xf32> into vector<4xf32> // want: error op-type "not scalable"
  vector.compressstore %m[%i], %on, %v {alignment = 8} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%i, %i], %on, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> // want: error index-count
  vector.compressstore %m[%i], %on, %k : memref<?xf32>, vector<4xi1>, vector<4xi32> // want: error op-type "same element type"
  return
}
