// options: index-32
!odd = memref<3xi32, strided<[2], offset: 1>>
memref.global "private" @data : memref<6xi32> = dense<[10, 11, 12, 13, 14, 15]>
func.func @at(%m: memref<?xi32>, %i: index) -> i32 { // emits: i32 %m.offset, i32 %m.size0, i32 %m.stride0, i32 %i
  %x = memref.load %m[%i] : memref<?xi32>
  return %x : i32
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %data = memref.get_global @data : memref<6xi32>
  %odd = memref.subview %data[1] [3] [2] : memref<6xi32> to !odd
  %packed = memref.alloc() : memref<3xi32>
  memref.copy %odd, %packed : !odd to memref<3xi32> // note: this is a loop
  %open = memref.cast %packed : memref<3xi32> to memref<?xi32>
  %x = call @at(%open, %c2) : (memref<?xi32>, index) -> i32
  vector.print %x : i32
  return
}
