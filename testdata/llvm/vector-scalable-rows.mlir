// These are only verified, as the machine that runs the tests may have no scalable vectors.
!row = vector<[4]xf32>
#matmul = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
func.func @rows(%v: !row, %four: vector<4xf32>) -> (index, vector<4xf32>, !row, vector<[8]xf32>) {
  %scale = vector.vscale // emits: llvm.vscale.i64
  %with = vector.scalable.insert %four, %v[4] : vector<4xf32> into !row // emits: llvm.vector.insert.nxv4f32.v4f32
  %long = vector.interleave %v, %with : !row -> vector<[8]xf32> // emits: llvm.vector.interleave2.nxv8f32
  %part = vector.scalable.extract %long[8] : vector<4xf32> from vector<[8]xf32> // emits: llvm.vector.extract.v4f32.nxv8f32
  %even, %odd = vector.deinterleave %long : vector<[8]xf32> -> !row // emits: llvm.vector.deinterleave2.nxv8f32
  %split = vector.shape_cast %long : vector<[8]xf32> to vector<2x[4]xf32> // emits: llvm.vector.extract.nxv4f32.nxv8f32
  %joined = vector.shape_cast %split : vector<2x[4]xf32> to vector<[8]xf32>
  return %scale, %part, %odd, %joined : index, vector<4xf32>, !row, vector<[8]xf32>
}
func.func @sums(%a: vector<2x3xf32>, %b: vector<3x[4]xf32>, %c: vector<2x[4]xf32>, %two: vector<2xf32>, %v: !row) -> (vector<2xf32>, !row) {
  %product = vector.contract #matmul %a, %b, %c : vector<2x3xf32>, vector<3x[4]xf32> into vector<2x[4]xf32> // emits: fmul <vscale x 4 x float>
  %outer = vector.outerproduct %two, %v, %product : vector<2xf32>, !row // emits: llvm.fmuladd.nxv4f32
  %rows = vector.multi_reduction <add>, %outer, %two [1] : vector<2x[4]xf32> to vector<2xf32> // emits: llvm.vector.reduce.fadd.nxv4f32
  %columns = vector.multi_reduction <maximumf>, %outer, %v [0] : vector<2x[4]xf32> to !row
  return %rows, %columns : vector<2xf32>, !row
}
