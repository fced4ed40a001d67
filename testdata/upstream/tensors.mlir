// Prints 96: twice the sum of eight products of 2 and 3.
func.func @mm(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>) -> tensor<4x4xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<4x4xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %c = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  %d = arith.addf %c, %c : tensor<4x4xf32>
  return %d : tensor<4x4xf32>
}
func.func @main() {
  %a = arith.constant dense<2.0> : tensor<4x8xf32>
  %b = arith.constant dense<3.0> : tensor<8x4xf32>
  %c = call @mm(%a, %b) : (tensor<4x8xf32>, tensor<8x4xf32>) -> tensor<4x4xf32>
  %i = arith.constant 1 : index
  %x = tensor.extract %c[%i, %i] : tensor<4x4xf32>
  vector.print %x : f32
  return
}
