// a case per line
!m = memref<4x8xf32>
!t = tensor<4x8xf32>
func.func @f(%m: !m, %flipped: memref<8x4xf32>, %rows: memref<4xf32>, %ints: memref<4x8xi32>, %t: !t, %column: tensor<4xf32>) {
  linalg.transpose ins(%m : !m) outs(%flipped : memref<8x4xf32>) permutation = [1, 0]
  linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0] // want: error loop-shape "in the order [1, 0] is [8, 4]"
  linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [0, 0] // want: error attribute "listed twice"
  linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [0] // want: error attribute "each of the input's 2 dimensions"
  linalg.broadcast ins(%rows : memref<4xf32>) outs(%m : !m) dimensions = [1]
  %wide = linalg.broadcast ins(%column : tensor<4xf32>) outs(%t : !t) dimensions = [1]
  linalg.broadcast ins(%rows : memref<4xf32>) outs(%m : !m) dimensions = [0] // want: error loop-shape "without the dimensions [0] is [8]"
  linalg.broadcast ins(%rows : memref<4xf32>) outs(%m : !m) dimensions = [2] // want: error attribute "no dimension 2"
  linalg.reduce { arith.addf } ins(%m : !m) outs(%rows : memref<4xf32>) dimensions = [1]
  linalg.reduce ins(%m : !m) outs(%rows : memref<4xf32>) dimensions = [1] (%x: f32, %most: f32) { linalg.yield %x : f32 }
  linalg.reduce { arith.addf } ins(%m : !m) outs(%rows : memref<4xf32>) dimensions = [0] // want: error loop-shape
  linalg.reduce { arith.addi } ins(%m : !m) outs(%rows : memref<4xf32>) dimensions = [1] // want: error op-type
  linalg.map { arith.mulf } ins(%m, %m : !m, !m) outs(%m : !m)
  linalg.map ins(%m : !m) outs(%m : !m) (%x: f32, %old: f32) { linalg.yield %x : f32 }
  linalg.map { arith.negf } ins(%flipped : memref<8x4xf32>) outs(%m : !m) // want: error loop-shape "the shape of the output"
  linalg.map { arith.mulff } ins(%m, %m : !m, !m) outs(%m : !m) // want: error unknown-op "arith.mulf"
  linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m)
  %soft = linalg.softmax dimension(0) ins(%t : !t) outs(%t : !t) -> !t
  linalg.softmax dimension(2) ins(%m : !m) outs(%m : !m) // want: error attribute "no dimension 2"
  linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%m, %m : !m, !m) outs(%m : !m)
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%m, %m : !m, !m) outs(%m : !m) // want: error operand-count
  linalg.elementwise kind=#linalg.elementwise_kind<plus> ins(%m, %m : !m, !m) outs(%m : !m) // want: error attribute
  linalg.add ins(%m, %flipped : !m, memref<8x4xf32>) outs(%m : !m) // want: error loop-shape
  return
}
// -----
// a case per line
#left = affine_map<(m, n, k) -> (m, k)>
#right = affine_map<(m, n, k) -> (k, n)>
#sum = affine_map<(m, n, k) -> (m, n)>
#twice = affine_map<(m, n, k) -> (k, k)>
!m = memref<4x4xf32>
func.func @f(%m: !m, %image: memref<8xf32>, %filter: memref<3xf32>, %six: memref<6xf32>) {
  linalg.contract indexing_maps = [#left, #right, #sum] ins(%m, %m : !m, !m) outs(%m : !m)
  linalg.contract indexing_maps = [#left, #twice, #sum] ins(%m, %m : !m, !m) outs(%m : !m) // want: error attribute "each at most once"
  linalg.contract indexing_maps = [#left, #sum, #sum] ins(%m, %m : !m, !m) outs(%m : !m) // want: error attribute "both inputs"
  linalg.conv_1d ins(%image, %filter : memref<8xf32>, memref<3xf32>) outs(%six : memref<6xf32>)
  linalg.conv_1d ins(%six, %filter : memref<6xf32>, memref<3xf32>) outs(%six : memref<6xf32>) // want: error loop-shape "from 0 to 7"
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  linalg.map ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) (%x: f32) { linalg.yield %x : f32 } // want: warning old-spelling // fix: %init: f32
  return
}
