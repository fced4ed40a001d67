// Vectors of 2 to 4 elements, in registers and in memory.
!in = memref<289x2xi32>
!out = memref<289x24xi32>

func.func private @compute(%in: !in, %out: !out, %row: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c12 = arith.constant 12 : index
  %c16 = arith.constant 16 : index
  %pair = vector.load %in[%row, %c0] : !in, vector<2xi32>
  %x = vector.extract %pair[0] : i32 from vector<2xi32>
  %y = vector.extract %pair[1] : i32 from vector<2xi32>
  %any = arith.index_cast %y : i32 to index
  %lane = arith.andi %any, %c3 : index

  %steps = arith.constant dense<[1, -2, 30, 400]> : vector<4xi32>
  %xs = vector.broadcast %x : i32 to vector<4xi32>
  %sums = arith.addi %xs, %steps : vector<4xi32>
  %mixed = vector.shuffle %pair, %sums [5, 1, 2, 0] : vector<2xi32>, vector<4xi32>
  %changed = vector.insert %y, %mixed[%lane] : i32 into vector<4xi32>
  vector.store %changed, %out[%row, %c0] : !out, vector<4xi32>

  %halves = vector.bitcast %pair : vector<2xi32> to vector<4xi16>
  %small = arith.trunci %sums : vector<4xi32> to vector<4xi16>
  %less = arith.cmpi slt, %halves, %small : vector<4xi16>
  %products = arith.muli %halves, %small : vector<4xi16>
  %picked = arith.select %less, %products, %halves : vector<4xi1>, vector<4xi16>
  %signed = arith.extsi %picked : vector<4xi16> to vector<4xi32>
  vector.store %signed, %out[%row, %c4] : !out, vector<4xi32>

  // Vectors of bytes as elements, and bytes as vectors at any position.
  %bytes = arith.trunci %sums : vector<4xi32> to vector<4xi8>
  %quads = memref.alloca() : memref<4xvector<4xi8>>
  memref.store %bytes, %quads[%lane] : memref<4xvector<4xi8>>
  %again = memref.load %quads[%lane] : memref<4xvector<4xi8>>
  %loose = memref.alloca() : memref<8xi8>
  vector.store %again, %loose[%c0] : memref<8xi8>, vector<4xi8>
  vector.store %again, %loose[%c4] : memref<8xi8>, vector<4xi8>
  %rotated = vector.load %loose[%lane] : memref<8xi8>, vector<4xi8>
  %unsigned = arith.extui %rotated : vector<4xi8> to vector<4xi32>
  vector.store %unsigned, %out[%row, %c8] : !out, vector<4xi32>

  %reals = arith.sitofp %rotated : vector<4xi8> to vector<4xf32>
  %squares = vector.fma %reals, %reals, %reals : vector<4xf32>
  %odd = arith.trunci %x : i32 to i1
  %either = arith.select %odd, %squares, %reals : vector<4xf32>
  %whole = arith.fptosi %either : vector<4xf32> to vector<4xi32>
  vector.store %whole, %out[%row, %c12] : !out, vector<4xi32>

  %mask = vector.create_mask %lane : vector<4xi1>
  vector.maskedstore %out[%row, %c16], %mask, %sums : !out, vector<4xi1>, vector<4xi32>

  %word = vector.bitcast %rotated : vector<4xi8> to vector<1xi32>
  %packed = vector.extract %word[0] : i32 from vector<1xi32>
  affine.store %packed, %out[symbol(%row), 20] : !out
  %least = vector.reduction <minsi>, %signed : vector<4xi32> into i32
  affine.store %least, %out[symbol(%row), 21] : !out
  %total = vector.reduction <add>, %either : vector<4xf32> into f32
  %rounded = arith.fptosi %total : f32 to i32
  affine.store %rounded, %out[symbol(%row), 22] : !out
  %tail = vector.transfer_read %in[%row, %c1], %x : !in, vector<3xi32>
  %folded = vector.reduction <xor>, %tail : vector<3xi32> into i32
  %one = vector.extract %sums[%lane] : i32 from vector<4xi32>
  %both = arith.addi %folded, %one : i32
  affine.store %both, %out[symbol(%row), 23] : !out
  return
}
