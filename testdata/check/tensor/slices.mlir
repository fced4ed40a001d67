// disable: unused-value
// a case per line
!t = tensor<8x16xf32>
func.func @f(%t: !t, %tile: tensor<4x4xf32>, %x: f32, %i: index) {
  %a = tensor.extract_slice %t[2, %i] [4, 4] [1, 2] : !t to tensor<4x4xf32>
  %b = tensor.extract_slice %t[2, 0] [1, %i] [1, 1] : !t to tensor<?xf32>
  %c = tensor.extract_slice %t[2, 0] [4, 4] [1, 1] : !t to tensor<4x8xf32> // want: error view-type "sizes [4, 4]" // fix: tensor<4x4xf32>
  %d = tensor.extract_slice %t[2, 0] [1, 16] [1, 1] : !t to tensor<8xf32> // want: error view-type // fix: tensor<16xf32>
  %e = tensor.extract_slice %t[2, 0] [4, 4] [2, 1] : !t to tensor<4x4xf32> // want: error slice-range "2 + 3*2 = 8"
  %f = tensor.extract_slice %t[-1, 0] [4, 4] [1, 1] : !t to tensor<4x4xf32> // want: error slice-range "negative"
  %g = tensor.extract_slice %t[0] [4] [1] : !t to tensor<4xf32> // want: error operand-count
  %h = tensor.insert_slice %tile into %t[4, 12] [4, 4] [1, 1] : tensor<4x4xf32> into !t
  %j = tensor.insert_slice %tile into %t[4, 13] [4, 4] [1, 1] : tensor<4x4xf32> into !t // want: error slice-range "13 + 3*1 = 16"
  %k = tensor.insert_slice %tile into %t[0, 0] [4, 2] [1, 1] : tensor<4x4xf32> into !t // want: error view-type "takes tensor<4x2xf32>"
  tensor.parallel_insert_slice %tile into %t[0, 0] [4, 4] [1, 1] : tensor<4x4xf32> into !t // want: error placement
  %l = tensor.pad %t low[1, 0] high[2, %i] { ^bb0(%row: index, %column: index): tensor.yield %x : f32 } : !t to tensor<11x?xf32>
  %m = tensor.pad %t low[1, 0] high[2, 0] { ^bb0(%row: index, %column: index): tensor.yield %x : f32 } : !t to !t // want: error view-type "1 + 8 + 2 = 11" // fix: tensor<11x16xf32>
  %n = tensor.concat dim(0) %t, %t : (!t, !t) -> tensor<16x16xf32>
  %o = tensor.concat dim(1) %t, %t : (!t, !t) -> tensor<8x16xf32> // want: error view-type "16 + 16 = 32" // fix: tensor<8x32xf32>
  %p = tensor.concat dim(0) %t, %tile : (!t, tensor<4x4xf32>) -> tensor<12x16xf32> // want: error op-type "not joined"
  return
}
// -----
// The fix follows the new type to its uses.
func.func @f(%t: tensor<8x16xf32>, %i: index) -> f32 {
  %tile = tensor.extract_slice %t[0, 0] [4, 4] [1, 1] : tensor<8x16xf32> to tensor<4x8xf32> // want: error view-type // first fix: here and in 3 other places
  %flat = tensor.collapse_shape %tile [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %x = tensor.extract %flat[%i] : tensor<32xf32>
  return %x : f32
}
// -----
// Where the new type meets a signature that other code depends on, the fix casts it.
func.func private @use(tensor<?x4xf32>)
func.func @f(%t: tensor<8x16xf32>) {
  %tile = tensor.extract_slice %t[0, 0] [4, 4] [1, 1] : tensor<8x16xf32> to tensor<?x4xf32> // want: error view-type // first fix: tensor.cast %tile
  call @use(%tile) : (tensor<?x4xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<8xf32>, %part: tensor<1xf32>) {
  %r = scf.forall (%i) in (8) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %t[%i] [1] [1] : tensor<1xf32> into tensor<8xf32> // want: error placement "shared_outs"
    }
  }
  return
}
