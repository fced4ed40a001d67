func.func private @printMemrefF32(memref<*xf32>)
!tile = memref<2x2xf32, strided<[4, 1], offset: 5>>
!flipped = memref<2x2xf32, strided<[1, 4], offset: 5>>
memref.global "private" @grid : memref<3x4xf32> = dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 0.1]]> {alignment = 64}
memref.global "private" @halves : memref<2x4xf32> = dense<0.5>
memref.global "private" @bytes : memref<12xi8> = dense<"0x0000803F0000004000004040">
memref.global "private" @scratch : memref<2x2xf32> = uninitialized
func.func @at(%m: memref<3x4xf32>, %i: index, %j: index) -> f32 {
  %tile = memref.subview %m[1, 1] [2, 2] [1, 1] : memref<3x4xf32> to !tile // emits: %tile is %m.aligned with offset 5, sizes [2, 2], strides [4, 1]
  %x = memref.load %tile[%i, %j] : !tile // emits: %x.addr = getelementptr inbounds nuw float, ptr %m.aligned, i64 %x.index
  return %x : f32
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %grid = memref.get_global @grid : memref<3x4xf32>
  %x = call @at(%grid, %c1, %c1) : (memref<3x4xf32>, index, index) -> f32
  vector.print %x : f32
  %tile = memref.subview %grid[1, 1] [2, 2] [1, 1] : memref<3x4xf32> to !tile
  %flipped = memref.transpose %tile (i, j) -> (j, i) : !tile to !flipped
  %scratch = memref.get_global @scratch : memref<2x2xf32>
  memref.copy %flipped, %scratch : !flipped to memref<2x2xf32> // note: mlir_c_runner_utils
  %a = memref.cast %scratch : memref<2x2xf32> to memref<*xf32>
  call @printMemrefF32(%a) : (memref<*xf32>) -> ()

  %halves = memref.get_global @halves : memref<2x4xf32>
  %rows = memref.subview %grid[1, 0] [2, 4] [1, 1] : memref<3x4xf32> to memref<2x4xf32, strided<[4, 1], offset: 4>>
  memref.copy %halves, %rows : memref<2x4xf32> to memref<2x4xf32, strided<[4, 1], offset: 4>> // emits: @llvm.memcpy.p0.p0.i64
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %tile : !tile -> memref<f32>, index, index, index, index, index
  %column = memref.reinterpret_cast %base to offset: [%c1], sizes: [%sizes#0], strides: [%strides#0] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  %b = memref.cast %column : memref<?xf32, strided<[?], offset: ?>> to memref<*xf32>
  call @printMemrefF32(%b) : (memref<*xf32>) -> ()

  %bytes = memref.get_global @bytes : memref<12xi8>
  %floats = memref.view %bytes[%c4][%sizes#1] : memref<12xi8> to memref<?xf32>
  %old = memref.atomic_rmw addf %x, %floats[%c1] : (f32, memref<?xf32>) -> f32 // emits: atomicrmw fadd
  vector.print %old : f32
  %c = memref.cast %floats : memref<?xf32> to memref<*xf32>
  call @printMemrefF32(%c) : (memref<*xf32>) -> ()
  return
}
