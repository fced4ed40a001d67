// Each named op once. A test also compares its maps and its body with those that MLIR generalizes it to.
#two1 = dense<2> : tensor<1xi64>
#two2 = dense<2> : tensor<2xi64>
#two3 = dense<2> : tensor<3xi64>
#three1 = dense<3> : tensor<1xi64>
#three2 = dense<3> : tensor<2xi64>
#three3 = dense<3> : tensor<3xi64>
!b1 = memref<?xi8>
!b2 = memref<?x?xi8>
!b3 = memref<?x?x?xi8>
!b4 = memref<?x?x?x?xi8>
!b5 = memref<?x?x?x?x?xi8>
!f0 = memref<f32>
!f1 = memref<?xf32>
!f2 = memref<?x?xf32>
!f3 = memref<?x?x?xf32>
!f4 = memref<?x?x?x?xf32>
!f5 = memref<?x?x?x?x?xf32>
!f6 = memref<?x?x?x?x?x?xf32>
!h1 = memref<?xf16>
!h2 = memref<?x?xf16>
!h3 = memref<?x?x?xf16>
!h4 = memref<?x?x?x?xf16>
!h5 = memref<?x?x?x?x?xf16>
!w1 = memref<?xi32>
!w2 = memref<?x?xi32>
!w3 = memref<?x?x?xi32>
!w4 = memref<?x?x?x?xi32>
!w5 = memref<?x?x?x?x?xi32>
func.func @named(
    %h1: !h1, %h2: !h2, %h3: !h3, %h4: !h4, %h5: !h5,
    %f0: !f0, %f1: !f1, %f2: !f2, %f3: !f3, %f4: !f4, %f5: !f5, %f6: !f6,
    %b1: !b1, %b2: !b2, %b3: !b3, %b4: !b4, %b5: !b5,
    %w1: !w1, %w2: !w2, %w3: !w3, %w4: !w4, %w5: !w5,
    %mask: memref<?xi1>, %zero: i32, %limit: f64) {
  linalg.dot ins(%h1, %h1 : !h1, !h1) outs(%f0 : !f0)
  linalg.matvec ins(%h2, %h1 : !h2, !h1) outs(%f1 : !f1)
  linalg.vecmat ins(%h1, %h2 : !h1, !h2) outs(%f1 : !f1)
  linalg.batch_matvec ins(%h3, %h2 : !h3, !h2) outs(%f2 : !f2)
  linalg.batch_vecmat ins(%h2, %h3 : !h2, !h3) outs(%f2 : !f2)
  linalg.matmul ins(%h2, %h2 : !h2, !h2) outs(%f2 : !f2)
  linalg.batch_matmul ins(%h3, %h3 : !h3, !h3) outs(%f3 : !f3)
  linalg.batch_reduce_matmul ins(%h3, %h3 : !h3, !h3) outs(%f2 : !f2)
  linalg.mmt4d ins(%h4, %h4 : !h4, !h4) outs(%f4 : !f4)
  linalg.batch_mmt4d ins(%h5, %h5 : !h5, !h5) outs(%f5 : !f5)
  linalg.quantized_matmul ins(%b2, %b2, %zero, %zero : !b2, !b2, i32, i32) outs(%w2 : !w2)
  linalg.quantized_batch_matmul ins(%b3, %b3, %zero, %zero : !b3, !b3, i32, i32) outs(%w3 : !w3)
  linalg.conv_1d ins(%h1, %h1 : !h1, !h1) outs(%f1 : !f1)
  linalg.conv_2d ins(%h2, %h2 : !h2, !h2) outs(%f2 : !f2)
  linalg.conv_3d ins(%h3, %h3 : !h3, !h3) outs(%f3 : !f3)
  linalg.conv_1d_nwc_wcf {strides = #two1, dilations = #three1} ins(%h3, %h3 : !h3, !h3) outs(%f3 : !f3)
  linalg.conv_1d_ncw_fcw {strides = #two1, dilations = #three1} ins(%h3, %h3 : !h3, !h3) outs(%f3 : !f3)
  linalg.conv_2d_nhwc_hwcf {strides = #two2, dilations = #three2} ins(%h4, %h4 : !h4, !h4) outs(%f4 : !f4)
  linalg.conv_2d_nhwc_hwcf_q {strides = #two2, dilations = #three2} ins(%b4, %b4, %zero, %zero : !b4, !b4, i32, i32) outs(%w4 : !w4)
  linalg.conv_2d_nhwc_fhwc {strides = #two2, dilations = #three2} ins(%h4, %h4 : !h4, !h4) outs(%f4 : !f4)
  linalg.conv_2d_nhwc_fhwc_q {strides = #two2, dilations = #three2} ins(%b4, %b4, %zero, %zero : !b4, !b4, i32, i32) outs(%w4 : !w4)
  linalg.conv_2d_nchw_fchw {strides = #two2, dilations = #three2} ins(%h4, %h4 : !h4, !h4) outs(%f4 : !f4)
  linalg.conv_2d_nchw_fchw_q {strides = #two2, dilations = #three2} ins(%b4, %b4, %zero, %zero : !b4, !b4, i32, i32) outs(%w4 : !w4)
  linalg.conv_3d_ndhwc_dhwcf {strides = #two3, dilations = #three3} ins(%h5, %h5 : !h5, !h5) outs(%f5 : !f5)
  linalg.conv_3d_ndhwc_dhwcf_q {strides = #two3, dilations = #three3} ins(%b5, %b5, %zero, %zero : !b5, !b5, i32, i32) outs(%w5 : !w5)
  linalg.conv_3d_ncdhw_fcdhw {strides = #two3, dilations = #three3} ins(%h5, %h5 : !h5, !h5) outs(%f5 : !f5)
  linalg.conv_2d_ngchw_fgchw {strides = #two2, dilations = #three2} ins(%h5, %h5 : !h5, !h5) outs(%f5 : !f5)
  linalg.conv_2d_ngchw_gfchw {strides = #two2, dilations = #three2} ins(%h5, %h5 : !h5, !h5) outs(%f5 : !f5)
  linalg.conv_2d_ngchw_gfchw_q {strides = #two2, dilations = #three2} ins(%b5, %b5, %zero, %zero : !b5, !b5, i32, i32) outs(%w5 : !w5)
  linalg.conv_2d_nhwgc_gfhwc {strides = #two2, dilations = #three2} ins(%h5, %h5 : !h5, !h5) outs(%f5 : !f5)
  linalg.conv_2d_nhwgc_gfhwc_q {strides = #two2, dilations = #three2} ins(%b5, %b5, %zero, %zero : !b5, !b5, i32, i32) outs(%w5 : !w5)
  linalg.depthwise_conv_1d_nwc_wc {strides = #two1, dilations = #three1} ins(%h3, %h2 : !h3, !h2) outs(%f3 : !f3)
  linalg.depthwise_conv_1d_ncw_cw {strides = #two1, dilations = #three1} ins(%h3, %h2 : !h3, !h2) outs(%f3 : !f3)
  linalg.depthwise_conv_1d_nwc_wcm {strides = #two1, dilations = #three1} ins(%h3, %h3 : !h3, !h3) outs(%f4 : !f4)
  linalg.depthwise_conv_2d_nhwc_hwc {strides = #two2, dilations = #three2} ins(%h4, %h3 : !h4, !h3) outs(%f4 : !f4)
  linalg.depthwise_conv_2d_nhwc_hwc_q {strides = #two2, dilations = #three2} ins(%b4, %b3, %zero, %zero : !b4, !b3, i32, i32) outs(%w4 : !w4)
  linalg.depthwise_conv_2d_nchw_chw {strides = #two2, dilations = #three2} ins(%h4, %h3 : !h4, !h3) outs(%f4 : !f4)
  linalg.depthwise_conv_2d_nhwc_hwcm {strides = #two2, dilations = #three2} ins(%h4, %h4 : !h4, !h4) outs(%f5 : !f5)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = #two2, dilations = #three2} ins(%b4, %b4, %zero, %zero : !b4, !b4, i32, i32) outs(%w5 : !w5)
  linalg.depthwise_conv_3d_ndhwc_dhwc {strides = #two3, dilations = #three3} ins(%h5, %h4 : !h5, !h4) outs(%f5 : !f5)
  linalg.depthwise_conv_3d_ncdhw_cdhw {strides = #two3, dilations = #three3} ins(%h5, %h4 : !h5, !h4) outs(%f5 : !f5)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = #two3, dilations = #three3} ins(%h5, %h5 : !h5, !h5) outs(%f6 : !f6)
  linalg.fill_rng_2d ins(%limit, %limit, %zero : f64, f64, i32) outs(%f2 : !f2)
  linalg.pooling_nwc_sum {strides = #two1, dilations = #three1} ins(%h3, %h1 : !h3, !h1) outs(%f3 : !f3)
  linalg.pooling_ncw_sum {strides = #two1, dilations = #three1} ins(%h3, %h1 : !h3, !h1) outs(%f3 : !f3)
  linalg.pooling_nhwc_sum {strides = #two2, dilations = #three2} ins(%h4, %h2 : !h4, !h2) outs(%f4 : !f4)
  linalg.pooling_nchw_sum {strides = #two2, dilations = #three2} ins(%h4, %h2 : !h4, !h2) outs(%f4 : !f4)
  linalg.pooling_ndhwc_sum {strides = #two3, dilations = #three3} ins(%h5, %h3 : !h5, !h3) outs(%f5 : !f5)
  linalg.pooling_nwc_max {strides = #two1, dilations = #three1} ins(%h3, %h1 : !h3, !h1) outs(%f3 : !f3)
  linalg.pooling_ncw_max {strides = #two1, dilations = #three1} ins(%h3, %h1 : !h3, !h1) outs(%f3 : !f3)
  linalg.pooling_nhwc_max {strides = #two2, dilations = #three2} ins(%h4, %h2 : !h4, !h2) outs(%f4 : !f4)
  linalg.pooling_nchw_max {strides = #two2, dilations = #three2} ins(%h4, %h2 : !h4, !h2) outs(%f4 : !f4)
  linalg.pooling_ndhwc_max {strides = #two3, dilations = #three3} ins(%h5, %h3 : !h5, !h3) outs(%f5 : !f5)
  linalg.pooling_nwc_min {strides = #two1, dilations = #three1} ins(%h3, %h1 : !h3, !h1) outs(%f3 : !f3)
  linalg.pooling_nhwc_min {strides = #two2, dilations = #three2} ins(%h4, %h2 : !h4, !h2) outs(%f4 : !f4)
  linalg.pooling_ndhwc_min {strides = #two3, dilations = #three3} ins(%h5, %h3 : !h5, !h3) outs(%f5 : !f5)
  linalg.pooling_nwc_max_unsigned {strides = #two1, dilations = #three1} ins(%b3, %b1 : !b3, !b1) outs(%w3 : !w3)
  linalg.pooling_nhwc_max_unsigned {strides = #two2, dilations = #three2} ins(%b4, %b2 : !b4, !b2) outs(%w4 : !w4)
  linalg.pooling_nwc_min_unsigned {strides = #two1, dilations = #three1} ins(%b3, %b1 : !b3, !b1) outs(%w3 : !w3)
  linalg.pooling_nhwc_min_unsigned {strides = #two2, dilations = #three2} ins(%b4, %b2 : !b4, !b2) outs(%w4 : !w4)
  linalg.exp ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.log ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.abs ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.ceil ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.floor ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.negf ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.reciprocal ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.round ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.sqrt ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.rsqrt ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.square ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.tanh ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.erf ins(%f1 : !f1) outs(%f1 : !f1)
  linalg.add ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.add ins(%w1, %w1 : !w1, !w1) outs(%w1 : !w1)
  linalg.sub ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.sub ins(%w1, %w1 : !w1, !w1) outs(%w1 : !w1)
  linalg.mul ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.mul ins(%w1, %w1 : !w1, !w1) outs(%w1 : !w1)
  linalg.div ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.div ins(%w1, %w1 : !w1, !w1) outs(%w1 : !w1)
  linalg.div_unsigned ins(%w1, %w1 : !w1, !w1) outs(%w1 : !w1)
  linalg.max ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.max ins(%w1, %w1 : !w1, !w1) outs(%w1 : !w1)
  linalg.min ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.min ins(%w1, %w1 : !w1, !w1) outs(%w1 : !w1)
  linalg.powf ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.select ins(%mask, %f1, %f1 : memref<?xi1>, !f1, !f1) outs(%f1 : !f1)
  linalg.copy ins(%h1 : !h1) outs(%f1 : !f1)
  linalg.fill ins(%zero : i32) outs(%w1 : !w1)
  return
}
