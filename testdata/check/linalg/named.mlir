func.func @f(%s: f32, %a: memref<4x8xf32>, %b: memref<8x?xi8>, %c: memref<4x2xf32>, %x: memref<8xf32>, %y: memref<4xf32>, %z: memref<f32>, %t: tensor<2x4x4xf32>) {
  linalg.fill ins(%s : f32) outs(%a : memref<4x8xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%z : memref<f32>) outs(%b : memref<8x?xi8>)
  linalg.matmul ins(%a, %b : memref<4x8xf32>, memref<8x?xi8>) outs(%c : memref<4x2xf32>)
  linalg.matvec ins(%a, %x : memref<4x8xf32>, memref<8xf32>) outs(%y : memref<4xf32>)
  linalg.dot ins(%x, %x : memref<8xf32>, memref<8xf32>) outs(%z : memref<f32>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>]
  ins(%a, %x : memref<4x8xf32>, memref<8xf32>) outs(%c : memref<4x2xf32>)
  %u = linalg.batch_matmul ins(%t, %t : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%t : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}
// -----
func.func @f(%a: memref<4x8xf32>) {
  linalg.matmul ins(%a, %a : memref<4x8xf32>, memref<4x8xf32>) outs(%a : memref<4x8xf32>) // want: error loop-shape "has size 4, but shares its loop with dimension 1 of %a, of size 8"
  return
}
// -----
func.func @f(%a: memref<4x4xf32>) {
  linalg.matmul ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>) // want: error operand-count
  return
}
// -----
func.func @f(%a: memref<4xf32>, %t: tensor<4xf32>) {
  linalg.copy ins(%t : tensor<4xf32>) outs(%a : memref<4xf32>) // want: error op-type "alone"
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  linalg.copy ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) // want: error signature
  return
}
// -----
func.func @f(%s: f64, %a: memref<4xf32>) {
  linalg.fill ins(%s : f64) outs(%a : memref<4xf32>) // want: error op-type "filled with f32"
  return
}
// -----
func.func @f(%a: memref<4xindex>, %b: memref<4xf32>) {
  linalg.copy ins(%a : memref<4xindex>) outs(%b : memref<4xf32>) // want: error op-type "cannot convert"
  return
}
// -----
func.func @f(%a: memref<4xi32>, %b: memref<4xindex>) {
  linalg.copy ins(%a : memref<4xi32>) outs(%b : memref<4xindex>) // want: error op-type "cannot convert"
  return
}
// -----
func.func @f(%a: memref<4xf16>, %b: memref<4xbf16>) {
  linalg.copy ins(%a : memref<4xf16>) outs(%b : memref<4xbf16>) // want: error op-type "cannot convert"
  return
}
// -----
func.func @f(%a: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] // want: error attribute "no transpose"
  ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
// -----
func.func @f(%a: memref<4x4xf32>, %x: memref<4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] // want: error attribute "no transpose"
  ins(%x, %a : memref<4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
// -----
func.func @f(%a: memref<4x4x4xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] // want: error attribute "no transpose"
  ins(%a, %a : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%a : memref<4x4x4xf32>)
  return
}
// -----
// a case per line
!m = memref<4x4xf32>
func.func @corners(%m: !m, %z: memref<4x4xcomplex<f32>>) {
  linalg.copy ins(%m : !m) outs(%z : memref<4x4xcomplex<f32>>)
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (k, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%m, %m : !m, !m) outs(%m : !m) // want: error attribute
  return
}
// -----
func.func @indices(%m: memref<4x4xindex>) {
  linalg.matmul ins(%m, %m : memref<4x4xindex>, memref<4x4xindex>) outs(%m : memref<4x4xindex>) // want: error op-type "cannot take the product"
  return
}
