// disable: unused-value
// a case per line
!t = tensor<6x?xf32>
func.func @f(%t: !t, %cube: tensor<2x3x4xf32>, %shape: tensor<2xindex>, %n: index) {
  %a = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, %n] : !t into tensor<2x3x?xf32>
  %b = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 4, %n] : !t into tensor<2x4x?xf32> // want: error reassociation "multiply to 8"
  %c = tensor.expand_shape %t [[0, 1, 2]] output_shape [2, 3, %n] : !t into tensor<2x3x?xf32> // want: error reassociation "needs 2 groups"
  %d = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3] : !t into tensor<2x3x?xf32> // want: error operand-count
  %f = tensor.collapse_shape %cube [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %g = tensor.collapse_shape %cube [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<6x4xf32> // want: error view-type "gives sizes [2, 12]" // fix: tensor<2x12xf32>
  %h = tensor.collapse_shape %cube [[1, 0], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32> // want: error reassociation "in order"
  %i = tensor.reshape %cube(%shape) : (tensor<2x3x4xf32>, tensor<2xindex>) -> tensor<6x4xf32>
  %j = tensor.reshape %cube(%shape) : (tensor<2x3x4xf32>, tensor<2xindex>) -> tensor<5x4xf32> // want: error op-type "has 24 elements"
  %k = tensor.reshape %cube(%shape) : (tensor<2x3x4xf32>, tensor<2xindex>) -> tensor<24xf32> // want: error op-type "rank 1"
  return
}
// -----
func.func @f(%t: tensor<6x?xf32>) {
  %r = tensor.expand_shape %t [[0], [1, 2]] : tensor<6x?xf32> into tensor<6x?x4xf32> // want: warning old-spelling // fix: tensor.dim
  return
}
