// The ops of linalg and bufferization that upstream's standard pipeline does not lower.
memref.global "private" @scores : memref<2x2xf32> = dense<[[1000.0, 1000.0], [0.0, -1000.0]]>

func.func @show(%m: memref<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %all = vector.load %m[%c0, %c0] : memref<2x2xf32>, vector<2x2xf32>
  vector.print %all : vector<2x2xf32>
  return
}

func.func @main() {
  %scores = memref.get_global @scores : memref<2x2xf32>
  %copy = bufferization.clone %scores : memref<2x2xf32> to memref<2x2xf32>
  linalg.softmax dimension(1) ins(%scores : memref<2x2xf32>) outs(%copy : memref<2x2xf32>) // note: three loops
  call @show(%copy) : (memref<2x2xf32>) -> () // prints: ( ( 0.5, 0.5 ), ( 1, 0 ) )
  linalg.erf ins(%scores : memref<2x2xf32>) outs(%copy : memref<2x2xf32>) // note: calls erff
  call @show(%copy) : (memref<2x2xf32>) -> () // prints: ( ( 1, 1 ), ( 0, -1 ) )

  // A retained buffer stays, and one that is listed twice is freed once.
  %owned = arith.constant true
  %kept = bufferization.dealloc (%copy : memref<2x2xf32>) if (%owned) retain (%copy : memref<2x2xf32>)
  vector.print %kept : i1 // prints: 1
  bufferization.dealloc (%copy, %copy : memref<2x2xf32>, memref<2x2xf32>) if (%kept, %owned)
  return
}
