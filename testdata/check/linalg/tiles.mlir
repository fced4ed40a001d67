// a case per line
!plain = tensor<16x10xf32>
!tiled = tensor<2x3x8x4xf32>
func.func @f(%plain: !plain, %tiled: !tiled, %pad: f32, %i: i32) {
  %a = linalg.pack %plain padding_value(%pad : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %tiled : !plain -> !tiled
  %b = linalg.pack %plain inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %tiled : !plain -> !tiled // want: error loop-shape "10 mod 4 = 2"
  %c = linalg.pack %plain padding_value(%i : i32) inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %tiled : !plain -> !tiled // want: error op-type
  %d = linalg.unpack %tiled inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %plain : !tiled -> !plain
  %e = linalg.unpack %tiled inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %plain : !tiled -> !plain // want: error loop-shape "16 ceildiv 4 = 4"
  %f = linalg.unpack %tiled inner_dims_pos = [0, 0] inner_tiles = [8, 4] into %plain : !tiled -> !plain // want: error attribute "twice"
  %g = linalg.unpack %tiled inner_dims_pos = [0, 1] inner_tiles = [8] into %plain : !tiled -> !plain // want: error operand-count
  %h = linalg.unpack %tiled inner_dims_pos = [0, 1] inner_tiles = [8, 0] into %plain : !tiled -> !plain // want: error attribute "size 0"
  return
}
// -----
// a case per line
!filter = tensor<2x3x3x5xf32>
!image = tensor<2x6x6x5xf32>
!tiles = tensor<6x6x1x1x2x5xf32>
!output = tensor<2x4x4x5xf32>
!spread = tensor<6x6x5x2xf32>
func.func @f(%filter: !filter, %image: !image, %tiles: !tiles, %output: !output, %spread: !spread) {
  %a = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : !filter) outs(%spread : !spread) -> !spread
  %b = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : !filter) outs(%spread : !spread) -> !spread // want: error loop-shape "becomes [4, 4, 5, 2]"
  %c = linalg.winograd_filter_transform fmr(F_2_5) ins(%filter : !filter) outs(%spread : !spread) -> !spread // want: error loop-shape "5 or 1"
  %d = linalg.winograd_input_transform fmr(F_4_3) ins(%image : !image) outs(%tiles : !tiles) -> !tiles
  %e = linalg.winograd_input_transform fmr(F_2_3) ins(%image : !image) outs(%tiles : !tiles) -> !tiles // want: error loop-shape
  %f = linalg.winograd_output_transform fmr(F_4_3) ins(%tiles : !tiles) outs(%output : !output) -> !output
  %g = linalg.winograd_output_transform fmr(F_4_3) ins(%tiles : !tiles) outs(%image : !image) -> !image // want: error loop-shape "becomes [2, 4, 4, 5]"
  return
}
// -----
func.func @f(%tiled: tensor<2x8xf32>, %plain: tensor<16xf32>) {
  %r = tensor.unpack %tiled inner_dims_pos = [0] inner_tiles = [8] into %plain : tensor<2x8xf32> -> tensor<16xf32> // want: warning old-spelling // fix: linalg.unpack
  return
}
// -----
!tiles = tensor<6x6x1x1x2x5xf32>
func.func @f(%image: tensor<2x6x6x5xf32>, %tiles: !tiles) {
  %r = linalg.winograd_input_transform m(4) r(3) ins(%image : tensor<2x6x6x5xf32>) outs(%tiles : !tiles) -> !tiles // want: warning old-spelling
  return
}
