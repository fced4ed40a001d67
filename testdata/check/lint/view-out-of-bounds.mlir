// disable: unused-value
!tile = memref<4xf32, strided<[1], offset: ?>>
!rest = memref<?xf32, strided<[1], offset: ?>>
func.func @subviews(%m: memref<18xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c14 = arith.constant 14 : index
  %c15 = arith.constant 15 : index
  %c18 = arith.constant 18 : index
  %a = memref.subview %m[%c14] [4] [1] : memref<18xf32> to !tile
  %b = memref.subview %m[%c15] [4] [1] : memref<18xf32> to !tile // want: warning view-out-of-bounds "covers index 18"
  %c = memref.subview %m[%c18] [%c0] [1] : memref<18xf32> to !rest
  %d = memref.subview %m[%c18] [%n] [1] : memref<18xf32> to !rest
  %e = memref.subview %m[%c4] [%c15] [1] : memref<18xf32> to !rest // want: warning view-out-of-bounds
  scf.for %i = %c0 to %c18 step %c4 {
    %whole = memref.subview %m[%i] [4] [1] : memref<18xf32> to !tile // want: warning view-out-of-bounds "covers index 19"
    %size = affine.min affine_map<(d0) -> (4, 18 - d0)>(%i)
    %part = memref.subview %m[%i] [%size] [1] : memref<18xf32> to !rest
  }
  return
}

func.func @bytes(%pool: memref<96xi8>, %any: memref<?xi8>) {
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %minus = arith.constant -4 : index
  %a = memref.view %pool[%c16][] : memref<96xi8> to memref<20xf32>
  %b = memref.view %pool[%c32][] : memref<96xi8> to memref<20xf32> // want: warning view-out-of-bounds "32 + 20*4 = 112 bytes, but %pool has 96"
  %c = memref.view %pool[%c16][%c32] : memref<96xi8> to memref<?xf32> // want: warning view-out-of-bounds
  %d = memref.view %any[%c32][] : memref<?xi8> to memref<20xf32>
  %e = memref.view %any[%minus][] : memref<?xi8> to memref<20xf32> // want: warning view-out-of-bounds "starts before"
  %packed = memref.view %pool[%c32][] : memref<96xi8> to memref<128xi4>
  return
}

func.func @reinterpreted(%start: memref<4xf32>) {
  %m = memref.alloca() : memref<16xf32>
  %a = memref.reinterpret_cast %m to offset: [0], sizes: [4, 4], strides: [4, 1] : memref<16xf32> to memref<4x4xf32>
  %b = memref.reinterpret_cast %m to offset: [0], sizes: [4, 5], strides: [5, 1] : memref<16xf32> to memref<4x5xf32> // want: warning view-out-of-bounds "element 19 of %m, which has only 16"
  %c = memref.reinterpret_cast %a to offset: [2], sizes: [4], strides: [-1] : memref<4x4xf32> to memref<4xf32, strided<[-1], offset: 2>> // want: warning view-out-of-bounds "element -1"
  %head = memref.subview %m[0] [4] [1] : memref<16xf32> to memref<4xf32, strided<[1]>>
  %d = memref.reinterpret_cast %head to offset: [0], sizes: [16], strides: [1] : memref<4xf32, strided<[1]>> to memref<16xf32>
  %e = memref.reinterpret_cast %start to offset: [0], sizes: [16], strides: [1] : memref<4xf32> to memref<16xf32>
  return
}
