// A small GEMM, with the ops that only some chips have.
!matrix = memref<64x64xf16, 1>
!lds = memref<64x64xf16, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @gemm(%A: !matrix, %B: !matrix, %C: memref<64x64xf32, 1>) workgroup(%staged: !lds) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %zero = arith.constant dense<0.0> : vector<4xf32>
    %t = gpu.thread_id x
    %row = vector.load %A[%t, %c0] : !matrix, vector<4xf16>
    vector.store %row, %staged[%t, %c0] : !lds, vector<4xf16>
    amdgpu.lds_barrier // note(gfx908): inline assembly
    %a = vector.load %staged[%t, %c0] : !lds, vector<4xf16>
    %b = vector.load %B[%t, %c0] : !matrix, vector<4xf16>
    %d = amdgpu.mfma 16x16x16 %a * %b + %zero blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // gap(gfx1): has no mfma 16x16x16 of f16 into f32; gfx908, gfx90a, gfx942 and gfx950 have // shows: v_mfma_f32_16x16x16_f16 %d, %a, %b, %zero
    vector.store %d, %C[%t, %c0] : memref<64x64xf32, 1>, vector<4xf32> // needs(gfx1): %d
    gpu.return
  }
  gpu.func @rare(%a: vector<32xf4E2M1FN>, %s: f8E8M0FNU, %c: vector<4xf32>, %lds: !lds, %i: index,
      %h: vector<4xbf16>, %w: vector<8xbf16>, %set: vector<4xi8>) {
    %0 = amdgpu.scaled_mfma 16x16x128 (%s[0] * %a) * (%s[0] * %a) + %c : f8E8M0FNU, vector<32xf4E2M1FN>, f8E8M0FNU, vector<32xf4E2M1FN>, vector<4xf32> // gap(not gfx950): has no scaled mfma 16x16x128 of f4E2M1FN into f32; gfx950 has
    %1 = amdgpu.transpose_load %lds[%i, %i] : !lds -> vector<4xf16> // gap(not gfx950): gfx950 has // shows(gfx950): ds_read_b64_tr_b16 %1
    %2 = amdgpu.sparse_mfma 16x16x32 %h * %w + %c sparse(%set : vector<4xi8>) : vector<4xbf16>, vector<8xbf16>, vector<4xf32> // gap(not gfx942 gfx950): gfx942 and gfx950 have // note(gfx950): its IR is invalid
    gpu.return
  }
  gpu.func @eight_bits(%ocp: memref<vector<2x3xf8E5M2>, 1>, %x: vector<2x3xf16>, %one: f8E4M3FNUZ) {
    %0 = arith.extf %one : f8E4M3FNUZ to f32 // gap(not gfx942): no conversion of f8E4M3FNUZ; gfx942 has // note(gfx942): --convert-arith-to-amdgpu
    %1 = arith.truncf %x : vector<2x3xf16> to vector<2x3xf8E5M2> // gap(not gfx950 gfx12): no conversion of f8E5M2 // note(gfx950 gfx12): through f32
    memref.store %1, %ocp[] : memref<vector<2x3xf8E5M2>, 1> // needs(not gfx950 gfx12): %1
    gpu.return
  }
}
