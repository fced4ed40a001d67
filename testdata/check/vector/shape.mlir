// disable: unused-value
func.func @f(%s: f32, %v: vector<1x4xf32>, %z: vector<f32>) {
  %a = vector.broadcast %s : f32 to vector<[4]xf32>
  %b = vector.broadcast %v : vector<1x4xf32> to vector<3x2x4xf32>
  %c = vector.shuffle %v, %v [1, -1, 0] : vector<1x4xf32>, vector<1x4xf32>
  %d = vector.shuffle %z, %z [1, 0] : vector<f32>, vector<f32>
  %e = vector.shape_cast %c : vector<3x4xf32> to vector<2x6xf32>
  %f = vector.bitcast %e : vector<2x6xf32> to vector<2x3xindex>
  %g = vector.transpose %b, [2, 0, 1] : vector<3x2x4xf32> to vector<4x3x2xf32>
  return
}
// -----
func.func @f(%s: f32) {
  %a = vector.broadcast %s : f32 to vector<4xf16> // want: error op-type
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %a = vector.broadcast %v : vector<2xf32> to vector<4xf32> // want: error op-type "size of 1"
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %a = vector.broadcast %v : vector<2xf32> to vector<[2]xf32> // want: error op-type "size of 1"
  return
}
// -----
func.func @f(%v: vector<1x2xf32>) {
  %a = vector.broadcast %v : vector<1x2xf32> to vector<2xf32> // want: error op-type "drops no"
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %a = vector.broadcast %m : memref<2xf32> to vector<2xf32> // want: error op-type "only a scalar"
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %a = vector.shuffle %v, %v [4] : vector<2xf32>, vector<2xf32> // want: error lane "from 0 to 3"
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %a = vector.shuffle %v, %v [] : vector<2xf32>, vector<2xf32> // want: error lane "at least one"
  return
}
// -----
func.func @f(%v: vector<2x2xf32>, %w: vector<2x3xf32>) {
  %a = vector.shuffle %v, %w [0] : vector<2x2xf32>, vector<2x3xf32> // want: error op-type
  return
}
// -----
func.func @f(%v: vector<6xf32>) {
  %a = vector.shape_cast %v : vector<6xf32> to vector<2x2xf32> // want: error op-type "6 elements"
  return
}
// -----
func.func @f(%v: vector<[4]xf32>) {
  %a = vector.shape_cast %v : vector<[4]xf32> to vector<2x2xf32> // want: error op-type "scalable"
  return
}
// -----
func.func @f(%v: vector<2x4xf32>) {
  %a = vector.bitcast %v : vector<2x4xf32> to vector<4x2xi32> // want: error op-type "last dimension"
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %a = vector.bitcast %v : vector<4xf32> to vector<4xf16> // want: error op-type "128 bits"
  return
}
// -----
func.func @f(%v: vector<2x4xf32>) {
  %a = vector.transpose %v, [1, 1] : vector<2x4xf32> to vector<4x4xf32> // want: error attribute
  return
}
// -----
func.func @f(%v: vector<2x4xf32>) {
  %a = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<2x4xf32> // want: error op-type // fix: vector<4x2xf32>
  return
}
