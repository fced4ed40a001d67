// a case per line
#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>
#k = affine_map<(k) -> (k)>
#none = affine_map<(k) -> ()>
#matmul = {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
#dot = {indexing_maps = [#k, #k, #none], iterator_types = ["reduction"]}
func.func @contract(%a: vector<2x3xf16>, %b: vector<3x4xf16>, %c: vector<2x4xf32>, %v: vector<3xf32>, %u: vector<3xui8>, %s: f32, %z: vector<f32>) {
  vector.contract #matmul %a, %b, %c : vector<2x3xf16>, vector<3x4xf16> into vector<2x4xf32>
  vector.contract #dot %v, %v, %s {kind = #vector.kind<maxnumf>} : vector<3xf32>, vector<3xf32> into f32
  vector.contract #matmul %a, %a, %c : vector<2x3xf16>, vector<2x3xf16> into vector<2x4xf32> // want: error op-type "d2 runs to 3"
  vector.contract #matmul %a, %b, %a : vector<2x3xf16>, vector<3x4xf16> into vector<2x3xf16> // want: error op-type "gives vector<2x4xf16>"
  vector.contract #matmul %a, %c, %c : vector<2x3xf16>, vector<2x4xf32> into vector<2x4xf32> // want: error op-type "same element type"
  vector.contract #matmul %v, %v, %c : vector<3xf32>, vector<3xf32> into vector<2x4xf32> // want: error op-type "has 2 results"
  vector.contract #dot %v, %v, %z : vector<3xf32>, vector<3xf32> into vector<f32> // want: error op-type "a scalar"
  vector.contract #dot %u, %u, %s : vector<3xui8>, vector<3xui8> into f32 // want: error op-type "signless"
  vector.contract #dot %v, %v, %s {kind = #vector.kind<xor>} : vector<3xf32>, vector<3xf32> into f32 // want: error op-type "cannot combine"
  vector.contract {indexing_maps = [#k, #k, #k], iterator_types = ["parallel"]} %v, %v, %v : vector<3xf32>, vector<3xf32> into vector<3xf32> // want: error attribute "needs a reduction"
  vector.contract {indexing_maps = [#k, #k], iterator_types = ["reduction"]} %v, %v, %s : vector<3xf32>, vector<3xf32> into f32 // want: error attribute "not 2"
  vector.contract {indexing_maps = [#k, #k, #none], iterator_types = ["window"]} %v, %v, %s : vector<3xf32>, vector<3xf32> into f32 // want: error attribute
  vector.contract {indexing_maps = [#k, #k, #none], iterator_types = ["reduction", "parallel"]} %v, %v, %s : vector<3xf32>, vector<3xf32> into f32 // want: error attribute "with 2 iterators"
  vector.contract {indexing_maps = [#k, affine_map<(k) -> (2 - k)>, #none], iterator_types = ["reduction"]} %v, %v, %s : vector<3xf32>, vector<3xf32> into f32 // want: error attribute "different dimensions"
  vector.contract %v, %v, %s : vector<3xf32>, vector<3xf32> into f32 // want: error syntax
  return
}
func.func @outerproduct(%s: f32, %n: i32, %v: vector<2xf32>, %w: vector<[4]xf32>, %c: vector<2x[4]xf32>) {
  vector.outerproduct %v, %w : vector<2xf32>, vector<[4]xf32>
  vector.outerproduct %v, %w, %c {kind = #vector.kind<minimumf>} : vector<2xf32>, vector<[4]xf32>
  vector.outerproduct %v, %s, %v : vector<2xf32>, f32
  vector.outerproduct %w, %v : vector<[4]xf32>, vector<2xf32> // want: error op-type "scalable"
  vector.outerproduct %v, %c : vector<2xf32>, vector<2x[4]xf32> // want: error op-type "one dimension"
  vector.outerproduct %c, %v : vector<2x[4]xf32>, vector<2xf32> // want: error op-type "one dimension"
  vector.outerproduct %v, %n : vector<2xf32>, i32 // want: error op-type "same element type"
  vector.outerproduct %v, %s {kind = #vector.kind<or>} : vector<2xf32>, f32 // want: error op-type "cannot combine"
  return
}
