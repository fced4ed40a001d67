// Where a program leaves a choice, the choice is upstream's.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c24 = arith.constant 24 : index
  %line = memref.alloc(%c24) : memref<?xf32>
  %rows = call @rows(%line, %c3) : (memref<?xf32>, index) -> memref<?x4xf32>
  %n = memref.dim %rows, %c0 : memref<?x4xf32>
  vector.print %n : index
  return
}

// The source's size wins over an output_shape that contradicts it.
func.func @rows(%line: memref<?xf32>, %n: index) -> memref<?x4xf32> {
  %rows = memref.expand_shape %line [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32> // emits: sdiv i64 %line.size0, 4
  return %rows : memref<?x4xf32>
}

func.func @copy(%from: memref<?xf32, strided<[1]>>, %to: memref<?xf32>) {
  memref.copy %from, %to : memref<?xf32, strided<[1]>> to memref<?xf32> // emits: @llvm.memcpy
  return
}
