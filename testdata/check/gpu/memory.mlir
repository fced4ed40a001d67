func.func @f(%host: memref<8xf32>, %any: memref<*xf32>, %n: index) {
  gpu.host_register %any : memref<*xf32>
  %start = gpu.wait async
  %m, %made = gpu.alloc async [%start] (%n) : memref<?xf32>
  %both = gpu.alloc host_shared ()[%n] : memref<8xf32, strided<[?]>>
  %copied = gpu.memcpy async [%made] %m, %host : memref<?xf32>, memref<8xf32>
  gpu.wait [%copied]
  gpu.dealloc %m : memref<?xf32>
  return
}
// -----
func.func @f() {
  %m = gpu.alloc () : memref<?xf32> // want: error operand-count "1 size"
  return
}
// -----
func.func @f() {
  %m = gpu.alloc () : memref<8xf32, strided<[?]>> // want: error operand-count "leaves 1 value open"
  return
}
// -----
func.func @f(%a: memref<8xf32>, %b: memref<4xf32>) {
  gpu.memcpy %a, %b : memref<8xf32>, memref<4xf32> // want: error op-type "one shape"
  return
}
// -----
func.func @f(%a: memref<8xf32>, %b: memref<8xi32>) {
  gpu.memcpy %a, %b : memref<8xf32>, memref<8xi32> // want: error op-type "same element type"
  return
}
// -----
func.func @f(%a: memref<8xf32>) {
  gpu.host_register %a : memref<8xf32> // want: error op-type "unranked"
  return
}
// -----
func.func @f() {
  gpu.wait async // want: error result-count
  return
}
// -----
// a case per line
!shifted = memref<4xf32, affine_map<(i)[s] -> (i + s)>>
func.func @symbols(%n: index) {
  gpu.alloc ()[%n] : !shifted
  gpu.alloc () : !shifted // want: error operand-count "leaves 1 value open"
  return
}
