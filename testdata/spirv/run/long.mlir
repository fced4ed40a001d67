// Vectors longer than SPIR-V's, which are computed lane by lane.
!in = memref<289x2xi32>
!out = memref<289x24xi32>

func.func private @compute(%in: !in, %out: !out, %row: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c10 = arith.constant 10 : index
  %c16 = arith.constant 16 : index
  %pair = vector.load %in[%row, %c0] : !in, vector<2xi32>
  %x = vector.extract %pair[0] : i32 from vector<2xi32>
  %y = vector.extract %pair[1] : i32 from vector<2xi32>
  %any = arith.index_cast %y : i32 to index
  %lane = arith.andi %any, %c7 : index

  // Through a loop and a branch.
  %bytes = vector.bitcast %pair : vector<2xi32> to vector<8xi8>
  %start = arith.extsi %bytes : vector<8xi8> to vector<8xi32>
  %steps = arith.constant dense<[1, -2, 30, 400, 5, 6, -70, 8]> : vector<8xi32>
  %sums = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %start) -> vector<8xi32> {
    %turned = vector.shuffle %sum, %steps [1, 2, 3, 4, 5, 6, 15, 0] : vector<8xi32>, vector<8xi32>
    %next = arith.addi %turned, %steps : vector<8xi32>
    scf.yield %next : vector<8xi32>
  }
  %odd = arith.trunci %x : i32 to i1
  %either = scf.if %odd -> vector<8xi32> {
    %changed = vector.insert %y, %sums[%lane] : i32 into vector<8xi32>
    scf.yield %changed : vector<8xi32>
  } else {
    %xs = vector.broadcast %x : i32 to vector<8xi32>
    %less = arith.cmpi slt, %xs, %sums : vector<8xi32>
    %least = arith.select %less, %xs, %sums : vector<8xi1>, vector<8xi32>
    scf.yield %least : vector<8xi32>
  }
  vector.store %either, %out[%row, %c0] : !out, vector<8xi32>

  // Narrow lanes in memory, at any position.
  %loose = memref.alloca() : memref<16xi8>
  %low = arith.trunci %either : vector<8xi32> to vector<8xi8>
  vector.store %bytes, %loose[%c0] : memref<16xi8>, vector<8xi8>
  vector.store %low, %loose[%c8] : memref<16xi8>, vector<8xi8>
  %shifted = vector.load %loose[%lane] : memref<16xi8>, vector<8xi8>
  %words = vector.bitcast %shifted : vector<8xi8> to vector<2xi32>
  vector.store %words, %out[%row, %c8] : !out, vector<2xi32>

  // Masks.
  %mask = vector.create_mask %lane : vector<6xi1>
  %six = vector.extract_strided_slice %shifted {offsets = [1], sizes = [6], strides = [1]} : vector<8xi8> to vector<6xi8>
  %places = arith.constant dense<[7, 0, 3, 3, 8, 1]> : vector<6xi32>
  %gathered = vector.gather %loose[%lane][%places], %mask, %six : memref<16xi8>, vector<6xi32>, vector<6xi1>, vector<6xi8> into vector<6xi8>
  %reals = arith.sitofp %gathered : vector<6xi8> to vector<6xf32>
  %squares = vector.fma %reals, %reals, %reals : vector<6xf32>
  %whole = arith.fptosi %squares : vector<6xf32> to vector<6xi32>
  vector.maskedstore %out[%row, %c10], %mask, %whole : !out, vector<6xi1>, vector<6xi32>
  %tail = vector.transfer_read %in[%row, %c1], %x : !in, vector<5xi32>
  vector.store %tail, %out[%row, %c16] : !out, vector<5xi32>

  %total = vector.reduction <add>, %whole : vector<6xi32> into i32
  affine.store %total, %out[symbol(%row), 21] : !out
  %one = vector.extract %sums[%lane] : i32 from vector<8xi32>
  affine.store %one, %out[symbol(%row), 22] : !out
  %table = memref.get_global @table : memref<2x4xi16>
  %flat = memref.collapse_shape %table [[0, 1]] : memref<2x4xi16> into memref<8xi16>
  %entry = memref.load %flat[%lane] : memref<8xi16>
  %wide = arith.extsi %entry : i16 to i32
  affine.store %wide, %out[symbol(%row), 23] : !out
  return
}
memref.global "private" constant @table : memref<2x4xi16> = dense<[[3, -1, 4, 1], [-5, 9, 2600, 6]]>
