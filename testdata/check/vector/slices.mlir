// disable: unused-value
func.func @f(%v: vector<4x8xf32>, %z: vector<f32>, %i: index) {
  %row = vector.extract %v[%i] : vector<8xf32> from vector<4x8xf32>
  %s = vector.extract %v[3, -1] : f32 from vector<4x8xf32>
  %only = vector.extract %z[] : f32 from vector<f32>
  %boxed = vector.extract %v[0, 0] : vector<1xf32> from vector<4x8xf32>
  %a = vector.insert %s, %v[%i, 7] : f32 into vector<4x8xf32>
  %b = vector.insert %row, %v[1] : vector<8xf32> into vector<4x8xf32>
  %short = vector.insert %boxed, %v[1] : vector<1xf32> into vector<4x8xf32>
  %c = vector.extract_strided_slice %v {offsets = [2], sizes = [2], strides = [1]} : vector<4x8xf32> to vector<2x8xf32>
  %d = vector.insert_strided_slice %row, %v {offsets = [3, 0], strides = [1]} : vector<8xf32> into vector<4x8xf32>
  return
}
// -----
func.func @f(%v: vector<4x8xf32>) {
  %a = vector.extract %v[1] : vector<4x8xf32> // want: warning old-spelling // fix: vector<8xf32> from
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %a = vector.extract %v[4] : f32 from vector<4xf32> // want: error lane "from 0 to 3"
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %a = vector.extract %v[0, 0] : f32 from vector<4xf32> // want: error index-count
  return
}
// -----
func.func @f(%v: vector<4x8xf32>) {
  %a = vector.extract %v[0] : f32 from vector<4x8xf32> // want: error op-type // fix: vector<8xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %z: vector<f32>) {
  %a = vector.insert %z, %v[0] : vector<f32> into vector<4xf32> // want: error op-type "is a scalar"
  return
}
// -----
func.func @f(%v: vector<4x8xf32>, %s: f32) {
  %a = vector.insert %s, %v[0] : f32 into vector<4x8xf32> // want: error op-type "holds vector<8xf32>"
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %a = vector.extract_strided_slice %v {offsets = [0], sizes = [2, 2], strides = [1]} : vector<4xf32> to vector<2xf32> // want: error attribute "one length"
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %a = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32> // want: error lane "does not fit"
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %a = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32> // want: error attribute "all 1"
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %a = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32> // want: error op-type // fix: vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<[4]xf32>) {
  %a = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32> // want: error lane "scalable"
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x2xf32>) {
  %a = vector.insert_strided_slice %w, %v {offsets = [0], strides = [1, 1]} : vector<2x2xf32> into vector<4xf32> // want: error op-type "more dimensions"
  return
}
// -----
func.func @f(%v: vector<2xf32>, %w: vector<2x2xf32>) {
  %a = vector.insert_strided_slice %v, %w {offsets = [0], strides = [1]} : vector<2xf32> into vector<2x2xf32> // want: error attribute "2 offsets"
  return
}
// -----
func.func @f(%v: vector<2xf32>, %w: vector<2x2xf32>) {
  %a = vector.insert_strided_slice %v, %w {offsets = [0, 0], strides = [1, 1]} : vector<2xf32> into vector<2x2xf32> // want: error attribute "1 stride"
  return
}
// -----
func.func @f(%v: vector<2xf32>, %w: vector<2x2xf32>) {
  %a = vector.insert_strided_slice %v, %w {offsets = [2, 0], strides = [1]} : vector<2xf32> into vector<2x2xf32> // want: error lane "offset"
  return
}
// -----
func.func @f(%v: vector<2xf32>, %w: vector<[2]xf32>) {
  %a = vector.insert_strided_slice %v, %w {offsets = [0], strides = [1]} : vector<2xf32> into vector<[2]xf32> // want: error op-type "scalable"
  return
}
// -----
func.func @operandWithoutPlace(%v: vector<4xf32>, %i: index) {
  "vector.extract"(%v, %i) <{static_position = array<i64: 1>}> : (vector<4xf32>, index) -> f32 // want: error operand-count
  return
}
