// The first fix of a view's type leaves alone the signatures that others use.

func.func @sum(%m: memref<4x4xf32>) {
  return
}
func.func @other(%m: memref<4x4xf32>) {
  call @sum(%m) : (memref<4x4xf32>) -> ()
  return
}
func.func @copied(%img: memref<8x8xf32>) {
  %t = memref.subview %img[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32> // want: error view-type // first fix: and pass a copy to @sum
  call @sum(%t) : (memref<4x4xf32>) -> ()
  return
}

// -----

func.func private @declared(memref<4x4xf32, strided<[?, 1], offset: ?>>)
func.func @cast(%img: memref<8x8xf32>) {
  %0 = memref.subview %img[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>> // want: error view-type // first fix: and cast it for @declared
  call @declared(%0) : (memref<4x4xf32, strided<[?, 1], offset: ?>>) -> ()
  return
}

// -----

// A cast would be valid here, but false unless %i is 0.
func.func private @declared(memref<?xf32>)
func.func @dynamic(%row: memref<?xf32>, %i: index, %n: index) {
  %t = memref.subview %row[%i] [%n] [1] : memref<?xf32> to memref<?xf32> // want: error view-type // first fix: memref.dim %t,
  call @declared(%t) : (memref<?xf32>) -> ()
  return
}

// -----

memref.global constant @table : memref<8xf32> = dense<1.0>
func.func private @declared(memref<4xf32>)
func.func @constant() {
  %all = memref.get_global @table : memref<8xf32>
  %t = memref.subview %all[4] [4] [1] : memref<8xf32> to memref<4xf32> // want: error view-type // first fix: pass a copy
  call @declared(%t) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @one_caller(%m: memref<4xf32>) {
  return
}
func.func @f(%row: memref<8xf32>) {
  %t = memref.subview %row[4] [4] [1] : memref<8xf32> to memref<4xf32> // want: error view-type // first fix: changing the signature of @one_caller
  call @one_caller(%t) : (memref<4xf32>) -> ()
  return
}

// -----

func.func private @declared(memref<4xf32>)
func.func @f(%row: memref<8xf32>) {
  %t = memref.subview %row[4] [4] [1] : memref<8xf32> to memref<4xf32> // want: error view-type // fix: changing the signature of @declared
  call @declared(%t) : (memref<4xf32>) -> ()
  return
}

// -----

func.func private @declared(memref<?xf32>, memref<*xf32>)
func.func @wrong_argument(%m: memref<4xf32>) {
  call @declared(%m, %m) : (memref<4xf32>, memref<4xf32>) -> () // want: error signature // first fix: Cast it for @declared
  return
}

// -----

func.func @returned(%row: memref<8xf32>) -> memref<4xf32, strided<[1], offset: ?>> {
  %t = memref.subview %row[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>> // want: error view-type // first fix: cast it for the return
  return %t : memref<4xf32, strided<[1], offset: ?>>
}
func.func @caller(%row: memref<8xf32>) {
  call @returned(%row) : (memref<8xf32>) -> memref<4xf32, strided<[1], offset: ?>>
  return
}
