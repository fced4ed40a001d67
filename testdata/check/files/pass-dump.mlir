// disable: unused-value
// no oracle: a dump of one function lacks its module and its aliases
// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @f(%m: memref<4xf32, #map>) {
  %table = memref.get_global @elsewhere : memref<4xf32>
  call @helper() : () -> ()
  return
}

// -----// IR Dump Before CSE (cse) ('func.func' operation: @f) //----- //
func.func @f(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // want: error index-count
  return
}

// *** IR Dump After Inliner ***
module {
  func.func @f() {
    call @f() : () -> i1 // want: error signature
    return
  }
}
