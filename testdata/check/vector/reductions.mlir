// a case per line
func.func @f(%s: f32, %n: i32, %v: vector<4xf32>, %w: vector<2x4xf32>, %k: vector<2x[4]x8xi32>, %l: vector<[4]xi32>, %z: vector<f32>) {
  vector.multi_reduction <add>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
  vector.multi_reduction #vector.kind<maximumf>, %w, %s [1, 0] : vector<2x4xf32> to f32
  vector.multi_reduction <mul>, %w, %w [] : vector<2x4xf32> to vector<2x4xf32>
  vector.multi_reduction <xor>, %k, %l [0, 2] : vector<2x[4]x8xi32> to vector<[4]xi32>
  vector.multi_reduction <add>, %w, %v [1] : vector<2x4xf32> to vector<4xf32> // want: error op-type "gives vector<2xf32>"
  vector.multi_reduction <add>, %v, %z [0] : vector<4xf32> to vector<f32> // want: error op-type "gives f32"
  vector.multi_reduction <add>, %v, %n [0] : vector<4xf32> to i32 // want: error op-type
  vector.multi_reduction <add, mul>, %v, %s [0] : vector<4xf32> to f32 // want: error attribute
  vector.scan <add>, %w, %v {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  vector.scan <minnumf>, %v, %z {inclusive = false, reduction_dim = 0} : vector<4xf32>, vector<f32>
  vector.scan <add>, %w, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32> // want: error op-type "starts from vector<2xf32>"
  vector.scan <add>, %w, %v {inclusive = true, reduction_dim = 2} : vector<2x4xf32>, vector<4xf32> // want: error attribute "no dimension 2"
  vector.scan <and>, %w, %v {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32> // want: error op-type "cannot combine"
  vector.scan <add>, %w, %v {reduction_dim = 0} : vector<2x4xf32>, vector<4xf32> // want: error attribute "inclusive"
  return
}
