func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" constant @data : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @shape : memref<3xindex> = dense<[3, 1, 2]>
func.func @describe(%any: memref<*xi32>) -> memref<*xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rank = memref.rank %any : memref<*xi32>
  scf.for %d = %c0 to %rank step %c1 {
    %size = memref.dim %any, %d : memref<*xi32>
    vector.print %size : index
  }
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return %any : memref<*xi32>
}
func.func @main() {
  %data = memref.get_global @data : memref<2x3xi32>
  %shape = memref.get_global @shape : memref<3xindex>
  %open = memref.cast %shape : memref<3xindex> to memref<?xindex>
  %reshaped = memref.reshape %data(%open) : (memref<2x3xi32>, memref<?xindex>) -> memref<*xi32>
  %returned = call @describe(%reshaped) : (memref<*xi32>) -> memref<*xi32>
  %ranked = memref.reshape %returned(%shape) : (memref<*xi32>, memref<3xindex>) -> memref<?x1x?xi32>
  %a = memref.cast %ranked : memref<?x1x?xi32> to memref<*xi32>
  call @printMemrefI32(%a) : (memref<*xi32>) -> ()
  %odd = memref.reinterpret_cast %returned to offset: [1], sizes: [3], strides: [2] : memref<*xi32> to memref<3xi32, strided<[2], offset: 1>>
  %b = memref.cast %odd : memref<3xi32, strided<[2], offset: 1>> to memref<*xi32>
  %there = memref.memory_space_cast %b : memref<*xi32> to memref<*xi32, 1>
  %back = memref.memory_space_cast %there : memref<*xi32, 1> to memref<*xi32>
  call @printMemrefI32(%back) : (memref<*xi32>) -> ()
  %packed = memref.alloca() : memref<3xi32>
  %c = memref.cast %packed : memref<3xi32> to memref<*xi32>
  memref.copy %back, %c : memref<*xi32> to memref<*xi32> // note: is unranked
  call @printMemrefI32(%c) : (memref<*xi32>) -> ()
  return
}
