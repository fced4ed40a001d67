// Doubles a 4x4 tile in the middle of an 8x8 image.
!tile = memref<4x4xf32, strided<[8, 1], offset: 18>>

func.func @brighten(%img: memref<8x8xf32>) {
  %two = arith.constant 2.0 : f32
  %tile = memref.subview %img[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to !tile
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = memref.load %tile[%i, %j] : !tile
      %y = arith.mulf %x, %two : f32
      memref.store %y, %tile[%i, %j] : !tile
    }
  }
  return
}
