// a case per line
!m = memref<4x6xf32>
!part = memref<4x6xf32, strided<[16, 2], offset: 5>>
func.func @expand(%m: !m, %part: !part, %open: memref<?xf32>, %one: memref<f32>, %n: index) {
  memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 3] : !m into memref<4x2x3xf32>
  memref.expand_shape %part [[0, 1], [2]] output_shape [2, 2, 6] : !part into memref<2x2x6xf32, strided<[32, 16, 2], offset: 5>>
  memref.expand_shape %open [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  memref.expand_shape %one [] output_shape [] : memref<f32> into memref<f32>
  memref.expand_shape %one [] output_shape [1, 1] : memref<f32> into memref<1x1xf32>
  memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 4] : !m into memref<4x2x4xf32> // want: error reassociation "multiply to 8"
  memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 3] : !m into memref<4x3x2xf32> // want: error view-type // fix: memref<4x2x3xf32>
  memref.expand_shape %m [[0, 1, 2]] output_shape [4, 2, 3] : !m into memref<4x2x3xf32> // want: error reassociation "2 groups"
  memref.expand_shape %m [[0], [2, 1]] output_shape [4, 2, 3] : !m into memref<4x2x3xf32> // want: error reassociation "in order"
  memref.expand_shape %m [[0], [1]] output_shape [4, 6, 1] : !m into memref<4x6x1xf32> // want: error reassociation "list 2 dimensions"
  memref.expand_shape %m [[0], [1, 2]] output_shape [4, -2, 3] : !m into memref<4x2x3xf32> // want: error reassociation "negative"
  memref.expand_shape %m [0, 1] output_shape [4, 6] : !m into !m // want: error attribute "lists"
  memref.expand_shape %one [] output_shape [2] : memref<f32> into memref<2xf32> // want: error reassociation "one element"
  memref.expand_shape %open [[0, 1]] output_shape [2, 4] : memref<?xf32> into memref<2x4xf32> // want: error reassociation
  memref.expand_shape %part [[0, 1], [2]] output_shape [2, 2, 6] : !part into memref<2x2x6xf32> // want: error view-type // fix: strided<[32, 16, 2], offset: 5>
  return
}
// -----
// a case per line
!m = memref<2x3x4xf32>
!rows = memref<2x3x4xf32, strided<[100, 4, 1], offset: ?>>
!unit = memref<4x1xf32, strided<[8, 3]>>
!open = memref<2x?xf32, strided<[?, 1]>>
func.func @collapse(%m: !m, %rows: !rows, %unit: !unit, %open: !open, %ones: memref<1x1xf32>) {
  memref.collapse_shape %m [[0, 1], [2]] : !m into memref<6x4xf32>
  memref.collapse_shape %rows [[0], [1, 2]] : !rows into memref<2x12xf32, strided<[100, 1], offset: ?>>
  memref.collapse_shape %unit [[0, 1]] : !unit into memref<4xf32, strided<[8]>>
  memref.collapse_shape %open [[0, 1]] : !open into memref<?xf32, strided<[?]>>
  memref.collapse_shape %ones [] : memref<1x1xf32> into memref<f32>
  memref.collapse_shape %m [[0, 1], [2]] : !m into memref<5x4xf32> // want: error view-type // fix: memref<6x4xf32>
  memref.collapse_shape %m [[0, 1], [2]] : !m into memref<?x4xf32> // want: error view-type
  memref.collapse_shape %rows [[0], [1, 2]] : !rows into memref<2x12xf32> // want: error view-type // fix: strided<[100, 1], offset: ?>
  memref.collapse_shape %rows [[0, 1], [2]] : !rows into memref<6x4xf32, strided<[4, 1], offset: ?>> // want: error layout "stride 100, but merging needs 12"
  memref.collapse_shape %m [[0, 1]] : !m into memref<6xf32> // want: error reassociation
  memref.collapse_shape %m [[0, 1, 2], []] : !m into memref<24x1xf32> // want: warning reassociation "is empty"
  memref.collapse_shape %ones [[0], [1], [2]] : memref<1x1xf32> into memref<1x1x1xf32> // want: error reassociation "cannot form"
  memref.collapse_shape %m [] : !m into memref<f32> // want: error reassociation
  return
}
// -----
// a case per line
!m = memref<2x3xf32>
func.func @transpose(%m: !m, %line: memref<6xf32>) {
  memref.transpose %m (i, j) -> (j, i) : !m to memref<3x2xf32, strided<[1, 3]>>
  memref.transpose %m (i, j) -> (j, i) : !m to memref<3x2xf32, affine_map<(i, j) -> (i + j * 3)>>
  memref.transpose %m (i, j) -> (i, j) : !m to !m
  memref.transpose %line (i) -> (i) : memref<6xf32> to memref<6xf32, strided<[1]>>
  memref.transpose %line (i) -> (i) : memref<6xf32> to memref<6xf32> // want: error view-type // fix: strided<[1]>
  memref.transpose %m (i, j) -> (j, i) : !m to memref<3x2xf32> // want: error view-type "order [1, 0]" // fix: strided<[1, 3]>
  memref.transpose %m (i, j) -> (i, i) : !m to !m // want: error attribute
  memref.transpose %m (i, j) -> (j, i + 1) : !m to !m // want: error attribute
  memref.transpose %m (i) -> (i) : !m to !m // want: error attribute
  return
}
