// disable: unused-value
func.func @f(%s: f32, %v: vector<4xf32>, %n: index) {
  %w = vector.from_elements %s, %s : vector<2xf32>
  %iota = vector.step : vector<[4]xindex>
  %fused = vector.fma %v, %v, %v : vector<4xf32>
  %sum = vector.reduction <add>, %v, %s fastmath<reassoc> : vector<4xf32> into f32
  %most = vector.reduction #vector.kind<maxui>, %iota : vector<[4]xindex> into index
  %a = vector.create_mask %n, %n : vector<2x4xi1>
  %b = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %c = vector.constant_mask [1] : vector<i1>
  vector.print %v : vector<4xf32>
  vector.print %s : f32 punctuation <comma>
  vector.print punctuation <newline>
  vector.print str "done"
  return
}
// -----
func.func @f(%s: f32) {
  vector.print %s : f32 str "both" // want: error attribute
  return
}
// -----
func.func @f(%m: memref<f32>) {
  vector.print %m : memref<f32> // want: error op-type
  return
}
// -----
func.func @f(%s: f32) {
  %w = vector.from_elements %s, %s : vector<3xf32> // want: error operand-count
  return
}
// -----
func.func @f() {
  %w = vector.step : vector<2x2xindex> // want: error op-type
  return
}
// -----
func.func @f(%v: vector<4xi32>) {
  %w = vector.fma %v, %v, %v : vector<4xi32> // want: error op-type
  return
}
// -----
func.func @f(%v: vector<2x2xf32>) {
  %s = vector.reduction <add>, %v : vector<2x2xf32> into f32 // want: error op-type "at most one"
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %s = vector.reduction <add>, %v : vector<2xf32> into f64 // want: error op-type
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %s = vector.reduction <xor>, %v : vector<2xf32> into f32 // want: error op-type "cannot combine"
  return
}
// -----
func.func @f(%v: vector<2xi32>) {
  %s = vector.reduction <minimumf>, %v : vector<2xi32> into i32 // want: error op-type "cannot combine"
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %s = vector.reduction <maxf>, %v : vector<2xf32> into f32 // want: warning old-spelling // fix: max
  return
}
// -----
func.func @f(%n: index) {
  %k = vector.create_mask %n : vector<2x4xi1> // want: error operand-count
  return
}
// -----
func.func @f() {
  %k = vector.constant_mask [1] : vector<2x4xi1> // want: error operand-count
  return
}
// -----
func.func @f() {
  %k = vector.constant_mask [5] : vector<4xi1> // want: error lane "from 0 to 4"
  return
}
// -----
func.func @f() {
  %k = vector.constant_mask [2] : vector<[4]xi1> // want: error lane "scalable"
  return
}
// -----
func.func @f() {
  %k = vector.constant_mask [0, 1] : vector<2x4xi1> // want: error lane "size of 0"
  return
}
