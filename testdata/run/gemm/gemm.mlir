// C = A * B, plainly and with each family of matrix instructions.
!a = memref<64x48xf16>
!b = memref<48x32xf16>
!c = memref<64x32xf32>
!tileA = memref<32x16xf16, #gpu.address_space<workgroup>>
!tileB = memref<32x16xf16, #gpu.address_space<workgroup>>
#sum = affine_map<(x, y) -> (x + y)>

func.func @plain(%a: !a, %b: !b, %c: !c) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : !c)
  linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c)
  return
}

// Four waves stage 32 rows of A and the transpose of B in workgroup memory. Each computes a quarter of 32x32.
func.func @mfma(%a: !a, %b: !b, %c: !c) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c256 = arith.constant 256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) workgroup(%tileA: !tileA, %tileB: !tileB) {
    %zero = arith.constant dense<0.0> : vector<4xf32>
    %padding = arith.constant 0.0 : f16
    %own:2 = affine.delinearize_index %t into (32, 8) : index, index
    %ownK = arith.muli %own#1, %c2 : index
    %ownRow = affine.apply affine_map<(block, row) -> (block * 32 + row)>(%bx, %own#0)
    %at:4 = affine.delinearize_index %t into (2, 2, 4, 16) : index, index, index, index
    %m = affine.apply affine_map<(wave, lane) -> (wave * 16 + lane)>(%at#0, %at#3)
    %n = affine.apply affine_map<(wave, lane) -> (wave * 16 + lane)>(%at#1, %at#3)
    %k = affine.apply affine_map<(group) -> (group * 4)>(%at#2)
    %sum = affine.for %first = 0 to 48 step 16 iter_args(%acc = %zero) -> vector<4xf32> {
      %fromK = affine.apply #sum(%first, %ownK)
      %x = vector.load %a[%ownRow, %fromK] : !a, vector<2xf16>
      vector.store %x, %tileA[%own#0, %ownK] : !tileA, vector<2xf16>
      %y = vector.transfer_read %b[%fromK, %own#0], %padding {permutation_map = affine_map<(k, n) -> (k)>} : !b, vector<2xf16>
      vector.store %y, %tileB[%own#0, %ownK] : !tileB, vector<2xf16>
      gpu.barrier // the tiles are whole
      %left = vector.load %tileA[%m, %k] : !tileA, vector<4xf16>
      %right = vector.load %tileB[%n, %k] : !tileB, vector<4xf16>
      %next = amdgpu.mfma 16x16x16 %left * %right + %acc blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
      gpu.barrier // the tiles are used up
      affine.yield %next : vector<4xf32>
    }
    %row = affine.apply affine_map<(block, wave, k) -> (block * 32 + wave * 16 + k)>(%bx, %at#0, %k)
    vector.transfer_write %sum, %c[%row, %n] {permutation_map = affine_map<(m, n) -> (m)>} : vector<4xf32>, !c
    gpu.terminator
  }
  return
}

gpu.module @kernels {
  // Both halves of the wave hold all of A and B, and take turns in the rows of C.
  gpu.func @wmma_rdna3(%a: !a, %b: !b, %c: !c) kernel
      attributes {known_block_size = array<i32: 32, 2, 1>, known_grid_size = array<i32: 4, 1, 1>} {
    %zero = arith.constant dense<0.0> : vector<8xf32>
    %padding = arith.constant 0.0 : f16
    %lane = gpu.lane_id
    %wave = gpu.subgroup_id : index
    %block = gpu.block_id x
    %m = affine.apply affine_map<(tile, lane) -> (tile * 16 + lane mod 16)>(%block, %lane)
    %n = affine.apply affine_map<(tile, lane) -> (tile * 16 + lane mod 16)>(%wave, %lane)
    %sum = affine.for %k = 0 to 48 step 16 iter_args(%acc = %zero) -> vector<8xf32> {
      %left = vector.load %a[%m, %k] : !a, vector<16xf16>
      %right = vector.transfer_read %b[%k, %n], %padding {permutation_map = affine_map<(k, n) -> (k)>} : !b, vector<16xf16>
      %next = amdgpu.wmma 16x16x16 %left * %right + %acc : vector<16xf16>, vector<16xf16>, vector<8xf32>
      affine.yield %next : vector<8xf32>
    }
    affine.for %e = 0 to 8 {
      %x = vector.extract %sum[%e] : f32 from vector<8xf32>
      affine.store %x, %c[%block * 16 + 2 * %e + %lane floordiv 16, %n] : !c
    }
    gpu.return
  }

  // Each half of the wave holds half of k, and eight rows of C.
  gpu.func @wmma_rdna4(%a: !a, %b: !b, %c: !c) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 4, 1, 1>} {
    %zero = arith.constant dense<0.0> : vector<8xf32>
    %padding = arith.constant 0.0 : f16
    %lane = gpu.lane_id
    %wave = gpu.subgroup_id : index
    %block = gpu.block_id x
    %m = affine.apply affine_map<(tile, lane) -> (tile * 16 + lane mod 16)>(%block, %lane)
    %n = affine.apply affine_map<(tile, lane) -> (tile * 16 + lane mod 16)>(%wave, %lane)
    %half = affine.apply affine_map<(lane) -> (lane floordiv 16 * 8)>(%lane)
    %sum = affine.for %first = 0 to 48 step 16 iter_args(%acc = %zero) -> vector<8xf32> {
      %k = affine.apply #sum(%first, %half)
      %left = vector.load %a[%m, %k] : !a, vector<8xf16>
      %right = vector.transfer_read %b[%k, %n], %padding {permutation_map = affine_map<(k, n) -> (k)>} : !b, vector<8xf16>
      %next = amdgpu.wmma 16x16x16 %left * %right + %acc : vector<8xf16>, vector<8xf16>, vector<8xf32>
      affine.yield %next : vector<8xf32>
    }
    %row = affine.apply affine_map<(tile, half) -> (tile * 16 + half)>(%block, %half)
    vector.transfer_write %sum, %c[%row, %n] {permutation_map = affine_map<(m, n) -> (m)>} : vector<8xf32>, !c
    gpu.return
  }
}
