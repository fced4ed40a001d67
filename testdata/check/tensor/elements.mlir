// disable: unused-value
// a case per line
!t = tensor<4x?xf32>
func.func @f(%t: !t, %x: f32, %i: index, %any: tensor<*xf32>) {
  %a = tensor.empty(%i) : !t
  %b = tensor.empty() : !t // want: error operand-count "needs 1 size"
  %c = tensor.splat %x[%i] : !t
  %d = tensor.splat %i : tensor<4xf32> // want: error use-type
  %e = tensor.from_elements %x, %x : tensor<2x1xf32>
  %f = tensor.from_elements %x, %x : tensor<2x2xf32> // want: error operand-count "has 4 elements, not 2"
  %g = tensor.generate %i { ^bb0(%row: index, %column: index): tensor.yield %x : f32 } : !t
  %h = tensor.generate %i { ^bb0(%row: index): tensor.yield %x : f32 } : !t // want: error signature
  %j = tensor.generate %i { ^bb0(%row: index, %column: index): tensor.yield %i : index } : !t // want: error signature "yields index"
  %k = tensor.extract %t[%i, %i] : !t
  %l = tensor.extract %t[%i] : !t // want: error index-count
  %m = tensor.insert %x into %t[%i, %i] : !t
  %n = tensor.insert %x into %t[%i, %i, %i] : !t // want: error index-count
  %o = tensor.dim %t, %i : !t
  %p = tensor.rank %any : tensor<*xf32>
  %q = tensor.cast %t : !t to tensor<?x8xf32>
  %r = tensor.cast %t : !t to tensor<5x?xf32> // want: error op-type "[4, ?] is not [5, ?]"
  %s = tensor.bitcast %t : !t to tensor<4x?xi32>
  %u = tensor.bitcast %t : !t to tensor<4x?xi16> // want: error cast "f32 has 32 bits"
  return
}
// -----
// a case per line
!t = tensor<4x5x6xf32>
!at = tensor<7x2xindex>
func.func @f(%t: !t, %at: !at, %rows: tensor<7x6xf32>) {
  %a = tensor.gather %t[%at] gather_dims([0, 1]) : (!t, !at) -> tensor<7x1x1x6xf32>
  %b = tensor.gather %t[%at] gather_dims([0, 1]) : (!t, !at) -> tensor<7x5xf32> // want: error view-type "[7] slices of the shape [6]" // fix: tensor<7x6xf32>
  %c = tensor.gather %t[%at] gather_dims([0]) : (!t, !at) -> tensor<7x5x6xf32> // want: error op-type "must be 1"
  %d = tensor.gather %t[%at] gather_dims([1, 0]) : (!t, !at) -> tensor<7x6xf32> // want: error attribute "increasing"
  %e = tensor.scatter %rows into %t[%at] scatter_dims([0, 1]) unique : (tensor<7x6xf32>, !t, !at) -> !t
  %f = tensor.scatter %rows into %t[%at] scatter_dims([0, 1]) : (tensor<7x6xf32>, !t, !at) -> !t // want: error attribute "unique"
  %g = tensor.scatter %rows into %t[%at] scatter_dims([0, 2]) unique : (tensor<7x6xf32>, !t, !at) -> !t // want: error view-type
  return
}
