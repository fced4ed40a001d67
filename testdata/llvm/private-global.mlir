// Nothing outside can define a private global, so one without a value is defined here, and the program links.
memref.global "private" @e : memref<2xi32> // emits: @e = private global [2 x i32] undef
func.func @main() {
  %c = arith.constant 0 : index
  %v = arith.constant 7 : i32
  %m = memref.get_global @e : memref<2xi32>
  memref.store %v, %m[%c] : memref<2xi32>
  %x = memref.load %m[%c] : memref<2xi32>
  vector.print %x : i32
  return
}
