// The caller and, after the split, its callees. Each side is lowered by us and by upstream.
!tile = memref<?x2xf32, strided<[?, 1], offset: ?>>
func.func private @printMemrefF32(memref<*xf32>)
func.func private @fill(!tile, f32)
func.func private @make(index) -> memref<?x4xf32>
func.func private @forget(memref<?x4xf32>) -> (index, memref<*xf32>)
func.func private @show(memref<*xf32>)
func.func @main() {
  %c3 = arith.constant 3 : index
  %x = arith.constant 2.5 : f32
  %m = call @make(%c3) : (index) -> memref<?x4xf32>
  %part = memref.subview %m[1, 1] [2, 2] [1, 1] : memref<?x4xf32> to memref<2x2xf32, strided<[4, 1], offset: 5>>
  %tile = memref.cast %part : memref<2x2xf32, strided<[4, 1], offset: 5>> to !tile
  call @fill(%tile, %x) : (!tile, f32) -> ()
  %rows, %any = call @forget(%m) : (memref<?x4xf32>) -> (index, memref<*xf32>)
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %back = memref.cast %any : memref<*xf32> to memref<?x4xf32>
  %column = memref.subview %back[0, 1] [%rows, 1] [1, 1] : memref<?x4xf32> to memref<?xf32, strided<[4], offset: 1>>
  %shown = memref.cast %column : memref<?xf32, strided<[4], offset: 1>> to memref<*xf32>
  call @show(%shown) : (memref<*xf32>) -> ()
  memref.dealloc %m : memref<?x4xf32>
  return
}
// -----
!tile = memref<?x2xf32, strided<[?, 1], offset: ?>>
func.func private @printMemrefF32(memref<*xf32>)
func.func @fill(%tile: !tile, %x: f32) {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %tile, %c0 : !tile
  affine.parallel (%i, %j) = (0, 0) to (symbol(%rows), 2) {
    affine.store %x, %tile[%i, %j] : !tile
  }
  return
}
func.func @make(%rows: index) -> memref<?x4xf32> {
  %one = arith.constant 1.0 : f32
  %m = memref.alloc(%rows) {alignment = 128} : memref<?x4xf32>
  affine.parallel (%i, %j) = (0, 0) to (symbol(%rows), 4) {
    affine.store %one, %m[%i, %j] : memref<?x4xf32>
  }
  return %m : memref<?x4xf32>
}
func.func @forget(%m: memref<?x4xf32>) -> (index, memref<*xf32>) {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %m, %c0 : memref<?x4xf32>
  %any = memref.cast %m : memref<?x4xf32> to memref<*xf32>
  return %rows, %any : index, memref<*xf32>
}
func.func @show(%any: memref<*xf32>) {
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}
