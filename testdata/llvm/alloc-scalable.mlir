func.func @scalable(%n: index, %from: memref<?xvector<[4]xf32>>) -> memref<?xvector<[4]xf32>> {
  %m = memref.alloc(%n) : memref<?xvector<[4]xf32>> // emits: mul i64 %m.vscale, 16
  memref.copy %from, %m : memref<?xvector<[4]xf32>> to memref<?xvector<[4]xf32>> // emits: mul i64 %from.vscale, 16
  return %m : memref<?xvector<[4]xf32>>
}
