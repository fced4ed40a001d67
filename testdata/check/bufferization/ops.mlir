// disable: unused-value
// a case per line
!m = memref<4x?xf32>
!t = tensor<4x?xf32>
func.func @f(%m: !m, %t: !t, %n: index, %c: i1) {
  %a = bufferization.to_tensor %m restrict writable : !m to !t
  %b = bufferization.to_tensor %m : !m to tensor<4x4xf32> // want: error view-type // fix: tensor<4x?xf32>
  %e = bufferization.to_buffer %t read_only : !t to !m
  %f = bufferization.to_buffer %t : !t to memref<4x?xi32> // want: error view-type
  %g = bufferization.alloc_tensor(%n) : !t
  %h = bufferization.alloc_tensor() copy(%t) : !t
  %i = bufferization.alloc_tensor() : !t // want: error operand-count
  %j = bufferization.alloc_tensor(%n) copy(%t) : !t // want: error operand-count "takes none"
  bufferization.dealloc_tensor %t : !t
  %k = bufferization.materialize_in_destination %t in %t : (!t, !t) -> !t
  bufferization.materialize_in_destination %t in writable %m : (!t, !m) -> ()
  bufferization.materialize_in_destination %t in %m : (!t, !m) -> () // want: error attribute "'writable'"
  bufferization.materialize_in_destination %t in %t : (!t, !t) -> () // want: error signature
  %l = bufferization.clone %m : !m to !m
  %owns = bufferization.dealloc (%l : !m) if (%c) retain (%m : !m)
  bufferization.dealloc (%l, %m : !m, !m) if (%c) // want: error operand-count "2 memrefs and 1 condition"
  return
}
// -----
func.func @f(%t: tensor<4xf32>) -> memref<4xf32> {
  %m = bufferization.to_memref %t : memref<4xf32> // want: warning old-spelling "to_buffer" // want: warning old-spelling "tensor's type"
  return %m : memref<4xf32>
}
// -----
// The effects of these ops reach the checks.
memref.global constant @ones : memref<4xf32> = dense<1.0>
func.func @f(%m: memref<4xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %ones = memref.get_global @ones : memref<4xf32>
  bufferization.materialize_in_destination %t in writable %ones : (tensor<4xf32>, memref<4xf32>) -> () // want: warning constant-store
  memref.dealloc %m : memref<4xf32>
  %copy = bufferization.clone %m : memref<4xf32> to memref<4xf32> // want: warning use-after-free // want: hint leak
  %late = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32> // want: warning use-after-free
  return %late : tensor<4xf32>
}
// -----
func.func @f(%m: memref<4x?xf32>) {
  %t = bufferization.to_tensor %m : memref<4x?xf32> // want: warning old-spelling // fix: to tensor<4x?xf32>
  return
}
