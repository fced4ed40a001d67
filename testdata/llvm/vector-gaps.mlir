func.func @gaps(%m: memref<8xf32>, %i: index, %x: f32, %scalable: vector<2x[2]xf32>, %short: vector<3xf32>, %wide: i128, %triple: vector<2x[3]xf32>) {
  %flat = vector.shape_cast %scalable : vector<2x[2]xf32> to vector<[4]xf32> // emits: llvm.vector.insert
  %odd = vector.shape_cast %triple : vector<2x[3]xf32> to vector<3x[2]xf32> // gap: within a scalable vector
  %tall = vector.broadcast %x : f32 to vector<[2]x2xf32> // gap: only the last dimension
  %huge = vector.broadcast %x : f32 to vector<100000x2xf32> // gap: the limit
  %bytes = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<8xi8> // gap: are not the lanes
  %tile = vector.broadcast %x : f32 to vector<2x4xf32>
  %misfit = vector.insert %short, %tile[0] : vector<3xf32> into vector<2x4xf32> // gap: not the shape
  vector.print %wide : i128 // gap: no function that prints
  %tensor = arith.constant dense<0.0> : tensor<4xf32> // gap: bufferize
  %filled = linalg.fill ins(%x : f32) outs(%tensor : tensor<4xf32>) -> tensor<4xf32> // gap: bufferize
  return
}

func.func @notes(%bits: memref<8xi1>, %odd: memref<2x3xf32>, %i: index) {
  %packed = vector.load %bits[%i] : memref<8xi1>, vector<8xi1> // note: packed
  %padded = vector.type_cast %odd : memref<2x3xf32> to memref<vector<2x3xf32>> // note: 16 bytes apart, not 12
  return
}
