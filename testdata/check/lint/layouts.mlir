// disable: unused-value
!at4 = memref<8xf32, strided<[1], offset: 4>>
!moving = memref<8xf32, strided<[1], offset: ?>>
func.func @false_alignment(%argument: memref<64xf32>) {
  %m = memref.alloca() {alignment = 64} : memref<64xf32>
  %part = memref.subview %m[4] [8] [1] : memref<64xf32> to !at4
  %a = memref.assume_alignment %part, 16 : !at4
  %b = memref.assume_alignment %part, 32 : !at4 // want: warning false-alignment "16 bytes past a multiple of 32"
  %c = memref.assume_alignment %m, 128 : memref<64xf32>
  %promised = memref.assume_alignment %argument, 64 : memref<64xf32>
  %other = memref.subview %promised[4] [8] [1] : memref<64xf32> to !at4
  %d = memref.assume_alignment %other, 64 : !at4 // want: warning false-alignment
  return
}

func.func @alignment_of_an_unknown_buffer(%m: memref<64xf32>, %part: !at4) {
  %a = memref.assume_alignment %part, 64 : !at4
  affine.for %i = 0 to 56 step 8 {
    %tile = memref.subview %m[%i] [8] [1] : memref<64xf32> to !moving
    %b = memref.assume_alignment %tile, 32 : !moving
    %c = memref.assume_alignment %tile, 64 : !moving // want: warning false-alignment "from one trip to the next"
  }
  return
}

!left = memref<4x4xf32, strided<[8, 1]>>
!middle = memref<4x4xf32, strided<[8, 1], offset: 3>>
!right = memref<4x4xf32, strided<[8, 1], offset: 4>>
func.func @overlapping_copy(%m: memref<4x8xf32>, %other: !middle, %line: memref<64xf32>, %i: index) {
  %left = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x8xf32> to !left
  %middle = memref.subview %m[0, 3] [4, 4] [1, 1] : memref<4x8xf32> to !middle
  %right = memref.subview %m[0, 4] [4, 4] [1, 1] : memref<4x8xf32> to !right
  memref.copy %left, %middle : !left to !middle // want: warning overlapping-copy "3 elements apart"
  memref.copy %left, %right : !left to !right
  memref.copy %left, %other : !left to !middle
  memref.copy %left, %left : !left to !left
  %j = affine.apply affine_map<()[s0] -> (s0 + 7)>()[%i]
  %here = memref.subview %line[%i] [8] [1] : memref<64xf32> to !moving
  %next = memref.subview %line[%j] [8] [1] : memref<64xf32> to !moving
  memref.copy %next, %here : !moving to !moving // want: warning overlapping-copy
  return
}

memref.global "private" @vast : memref<4294967296x4294967296xi8> = uninitialized // want: warning size-overflow "2^64 elements"

func.func @size_overflow(%n: index) {
  %large = arith.constant 2147483648 : index
  %minus = arith.constant -1 : index
  %a = memref.alloc() : memref<4194304x4194304x4194304xf32> // want: hint leak // want: warning size-overflow "2^66 elements"
  %b = memref.alloc(%large, %large) : memref<?x?xf32> // want: hint leak // want: warning size-overflow "2^64 bytes"
  %c = memref.alloc(%large, %large) : memref<?x?xi8> // want: hint leak
  %d = memref.alloc(%large, %n) : memref<?x?xf32> // want: hint leak
  %e = memref.alloc(%minus) : memref<?xf32> // want: hint leak // want: warning size-overflow "is -1"
  return
}

memref.global "private" @nibbles : memref<4xi4> = dense<[1, 2, 3, 4]>

func.func @sub_byte_vector(%m: memref<8xi4>, %packed: memref<2xvector<4xi4>>, %bytes: memref<8xi8>, %i: index) {
  %a = vector.load %m[%i] : memref<8xi4>, vector<4xi4> // want: warning sub-byte-vector "every 4 bits"
  %b = vector.load %m[%i] : memref<8xi4>, vector<1xi4>
  %c = memref.load %m[%i] : memref<8xi4>
  %d = vector.load %packed[%i] : memref<2xvector<4xi4>>, vector<4xi4>
  %e = vector.load %bytes[%i] : memref<8xi8>, vector<4xi8>
  %scratch = memref.alloca() : memref<8xi4>
  vector.store %a, %scratch[%i] : memref<8xi4>, vector<4xi4>
  %f = vector.load %scratch[%i] : memref<8xi4>, vector<4xi4>
  %mixed = memref.alloca() : memref<8xi4>
  vector.store %a, %mixed[%i] : memref<8xi4>, vector<4xi4> // want: warning sub-byte-vector
  %g = memref.load %mixed[%i] : memref<8xi4>
  %nibbles = memref.get_global @nibbles : memref<4xi4>
  %h = vector.load %nibbles[%i] : memref<4xi4>, vector<4xi4> // want: warning sub-byte-vector
  return
}

#fat = #amdgpu.address_space<fat_raw_buffer>
func.func @buffer_too_large(%big: memref<6x268435456xf32>, %small: memref<3x268435456xf32>, %i: i32) {
  %some = arith.constant 1024 : i64
  %all = arith.constant 6442450944 : i64
  %a = amdgpu.fat_raw_buffer_cast %big : memref<6x268435456xf32> to memref<6x268435456xf32, #fat> // want: warning buffer-too-large "6 GiB"
  %b = amdgpu.fat_raw_buffer_cast %small : memref<3x268435456xf32> to memref<3x268435456xf32, #fat>
  %c = amdgpu.fat_raw_buffer_cast %big validBytes(%some) : memref<6x268435456xf32> to memref<6x268435456xf32, #fat>
  %d = amdgpu.fat_raw_buffer_cast %big validBytes(%all) : memref<6x268435456xf32> to memref<6x268435456xf32, #fat> // want: warning buffer-too-large
  %x = amdgpu.raw_buffer_load %big[%i, %i] : memref<6x268435456xf32>, i32, i32 -> f32 // want: warning buffer-too-large
  return
}
