// a case per line
!numbers = tuple<i0, i1, si7, ui128, index, f16, bf16, tf32, f32, f64, f80, f128, none, tuple<>>
!small = tuple<f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3FN, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E5M2, f8E5M2FNUZ, f8E8M0FNU>
!functions = (() -> (), (i1) -> (i1, i1)) -> ((i1) -> i1)
!complex = tuple<complex<f32>, complex<i8>>
!vectors = tuple<vector<f32>, vector<2x[4]xindex>, vector<4x!llvm.ptr>>
!tensors = tuple<tensor<*xf32>, tensor<?x0x4xcomplex<f64>>, tensor<4xvector<2xi1>, "encoding">, tensor<0xf32>>
!memrefs = tuple<memref<f32>, memref<*xf32, 1>, memref<4 x ? x memref<*xi8>>, memref<0x4xcomplex<f32>>>
!foreign = tuple<!acme.token, !acme.box<[1 -> 2], "a>b", {x}>, !acme<box<3>>>
!a = i16777216 // want: error invalid-type "bits wide"
!b = f24 // want: error syntax
!c = complex<index> // want: error invalid-type
!d = vector<?xf32> // want: error invalid-type "positive"
!e = vector<0xf32> // want: error invalid-type
!f = vector<4xcomplex<f32>> // want: error invalid-type
!g = vector<4xf32, 1> // want: error invalid-type
!h = tensor<4xmemref<f32>> // want: error invalid-type
!i = tensor<*xf32, "encoding"> // want: error invalid-type
!j = tensor<[4]xf32> // want: error invalid-type
!k = memref<4xtensor<f32>> // want: error invalid-type
!l = memref<4xnone> // want: error invalid-type
!m = memref<99999999999999999999xf32> // want: error invalid-type
!n = memref<-1xf32> // want: error syntax
!o = memref<4x4> // want: error syntax
!p = tuple<i1,> // want: error syntax
// -----
// a case per line
!strided = tuple<memref<4x?xf32, strided<[?, -1], offset: ?>>, memref<f32, strided<[], offset: 0x10>>, memref<4xf32, strided<[0]>>>
!mapped = memref<4x4xf32, affine_map<(i, j)[s] -> (i floordiv 2, j + s, i mod 2)>, 3>
!spaces = tuple<memref<f32, "far">, memref<f32, {bank = 2}>, memref<f32, 1 : i8>, memref<f32, #gpu.address_space<private>>>
!a = memref<4xf32, strided<[4, 1]>> // want: error invalid-type "rank 2"
!b = memref<4xf32, affine_map<(i, j) -> (i)>> // want: error invalid-type
!c = memref<*xf32, strided<[1]>> // want: error invalid-type "no layout"
!d = memref<4xf32, 1, strided<[1]>> // want: error invalid-type "comes last"
!e = memref<4xf32, 1, 2> // want: error invalid-type
!f = memref<4xf32, [1]> // want: error invalid-type "neither"
!g = memref<4xf32, strided<[99999999999999999999]>> // want: error literal
!h = memref<4xf32, strided<[1], 2>> // want: error syntax
// -----
// Types that are spelt differently and are the same.
func.func @same(%a: memref<4x4xf32, affine_map<(i, j) -> (i, j)>, 0>, %b: memref<4xf32, strided<[2], offset: 0>>, %c: !acme.box<1,2>,
    %d: memref<4xf32, affine_map<(i) -> (1 + 2 * i + 1)>>) -> (memref<4x4xf32>, memref<4xf32, strided<[2]>>, memref<4xf32, affine_map<(d0) -> (d0 * 2 + 2)>>) {
  return %a, %b, %d : memref<4x4xf32>, memref<4xf32, strided<[2]>>, memref<4xf32, affine_map<(d0) -> (d0 * 2 + 2)>>
}
