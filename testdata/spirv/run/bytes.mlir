// %shift is 8.
!bytes = memref<64xi8>

gpu.module @kernels {
  gpu.func @main(%bytes: !bytes, %shift: index) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c48 = arith.constant 48 : index

    %floats = memref.view %bytes[%shift][] : !bytes to memref<8xf32>
    %f = affine.load %floats[1] : memref<8xf32>
    %twice = arith.addf %f, %f : f32
    affine.store %twice, %floats[6] : memref<8xf32>

    %halves = memref.view %bytes[%c2][] : !bytes to memref<20xi16>
    %one = arith.constant 1 : i16
    %h = affine.load %halves[2] : memref<20xi16>
    %next = arith.addi %h, %one : i16
    affine.store %next, %halves[18] : memref<20xi16>

    %quads = memref.view %bytes[%c0][] : !bytes to memref<16xvector<4xi8>>
    %q = affine.load %quads[5] : memref<16xvector<4xi8>>
    affine.store %q, %quads[11] : memref<16xvector<4xi8>>

    %three = vector.load %bytes[%c1] : !bytes, vector<3xi8>
    vector.store %three, %bytes[%c48] : !bytes, vector<3xi8>

    %pairs = memref.view %bytes[%shift][] : !bytes to memref<7xvector<2xi32>>
    %p = affine.load %pairs[0] : memref<7xvector<2xi32>>
    affine.store %p, %pairs[6] : memref<7xvector<2xi32>>
    gpu.return
  }
}
