// disable: unused-value
// strided<[1]> is the identity layout in all but name.
!line = memref<8xi8, strided<[1]>>

func.func @identity(%m: !line, %one: memref<1xi8, strided<[1]>>, %shape: memref<2xindex>, %at: index) {
  %expanded = memref.expand_shape %m [[0, 1]] output_shape [4, 2] : !line into memref<4x2xi8>
  %collapsed = memref.collapse_shape %one [] : memref<1xi8, strided<[1]>> into memref<i8>
  %reshaped = memref.reshape %m(%shape) : (!line, memref<2xindex>) -> memref<?x?xi8>
  %viewed = memref.view %m[%at][] : !line to memref<2xi16, strided<[1]>>
  %grown = memref.realloc %m : !line to memref<9xi8, strided<[1]>> // want: hint leak
  return
}
