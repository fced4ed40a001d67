func.func @main() {
  %table = memref.alloca() : memref<memref<4xi32>>
  %m = memref.alloc() : memref<4xi32> // note: made here
  memref.store %m, %table[] : memref<memref<4xi32>>
  memref.dealloc %m : memref<4xi32> // note: freed here
  %other = memref.alloc() : memref<4xi32>
  %again = memref.load %table[] : memref<memref<4xi32>>
  %x = affine.load %again[0] : memref<4xi32> // fault: use-after-free: affine.load reads %again, which has been freed
  return
}
// -----
// It is still known to be freed once its place has gone to another buffer.
func.func @main() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  affine.for %i = 0 to 140000 {
    %brief = memref.alloc() : memref<i32>
    memref.dealloc %brief : memref<i32>
  }
  memref.dealloc %m : memref<i32> // fault: double-free: %m has been freed already
  return
}
// -----
func.func @f(%x: i32) {
  %m = memref.alloc() : memref<1xi32>
  affine.store %x, %m[0] : memref<1xi32>
  %grown = memref.realloc %m : memref<1xi32> to memref<2xi32> // note: freed here
  %kept = affine.load %grown[0] : memref<2xi32>
  vector.print %kept : i32 // prints: 1
  affine.store %x, %m[0] : memref<1xi32> // fault: use-after-free: affine.store writes %m
  return
}
// -----
func.func @main() {
  %m = memref.alloca() : memref<4xi32>
  memref.dealloc %m : memref<4xi32> // fault: invalid-free: memref.dealloc cannot free %m, which is on the stack
  return
}
// -----
func.func @main() {
  %m = gpu.alloc() : memref<4xi32>
  memref.dealloc %m : memref<4xi32> // fault: invalid-free: memref.dealloc cannot free %m, which comes from gpu.alloc
  return
}
// -----
func.func private @same(%m: memref<i32>) -> memref<i32> {
  return %m : memref<i32>
}
func.func @main() {
  %outer = memref.alloca() : memref<i32>
  %fine = call @same(%outer) : (memref<i32>) -> memref<i32>
  %gone = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32> // fault: stack-escape: %inner is returned
  }
  return
}
// -----
func.func private @leave(%table: memref<memref<i32>>) { // note: it lasted until the end of this func.func
  %m = memref.alloca() : memref<i32>
  memref.store %m, %table[] : memref<memref<i32>>
  return
}
func.func @main() {
  %table = memref.alloca() : memref<memref<i32>>
  call @leave(%table) : (memref<memref<i32>>) -> ()
  %m = memref.load %table[] : memref<memref<i32>>
  %x = memref.load %m[] : memref<i32> // fault: stack-escape: memref.load reads %m, whose stack buffer is gone
  return
}
// -----
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> // note: declared here
func.func @f(%x: i32) {
  %m = memref.get_global @table : memref<2xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<2xi32>) // fault: constant-store: linalg.fill writes %m, which is constant
  return
}
// -----
// What is returned has not leaked.
func.func @f(%x: i8, %given: memref<2xi8>) -> memref<2xi8> {
  affine.for %i = 0 to 3 {
    %lost = memref.alloc() : memref<4xf32> // note: 3 buffers from here, 48 bytes in all, are never freed
  }
  %copy = bufferization.clone %given : memref<2xi8> to memref<2xi8>
  memref.dealloc %given : memref<2xi8>
  return %copy : memref<2xi8>
}
// prints: result 0 : memref<2xi8> = [4, 5]
// prints: %given : memref<2xi8> is freed
// -----
// Bytes that are read as a memref hold none.
func.func @f(%bytes: memref<64xi8>) {
  %c0 = arith.constant 0 : index
  %table = memref.view %bytes[%c0][] : memref<64xi8> to memref<memref<i32>>
  %m = memref.load %table[] : memref<memref<i32>> // note: bytes that hold no memref
  %x = memref.load %m[] : memref<i32> // fault: poison: %m decides an address
  return
}
// -----
// A memref that is made from an address has the buffer at that address.
!descriptor = !llvm.struct<(ptr, ptr, i64)>
func.func @main() {
  %m = memref.alloc() : memref<i32> // note: made here
  %fields = builtin.unrealized_conversion_cast %m : memref<i32> to !descriptor
  memref.dealloc %m : memref<i32> // note: freed here
  %same = builtin.unrealized_conversion_cast %fields : !descriptor to memref<i32>
  %x = memref.load %same[] : memref<i32> // fault: use-after-free
  return
}
// -----
!descriptor = !llvm.struct<(ptr, ptr, i64)>
func.func @main() {
  %null = llvm.mlir.zero : !descriptor
  %m = builtin.unrealized_conversion_cast %null : !descriptor to memref<i32> // note: an address that is in no buffer
  %x = memref.load %m[] : memref<i32> // fault: poison
  return
}
