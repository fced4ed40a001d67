// disable: unused-value
// a case per line
func.func @lanes(%x: f32, %wide: i128, %v: vector<4xf16>) {
  %0 = amdgpu.dpp %x %x row_shl(1 : i32) {row_mask = 10 : i32, bound_ctrl = true} : f32
  %1 = amdgpu.dpp %x %x quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) : f32
  %2 = amdgpu.dpp %x %x row_mirror(unit) : f32
  %3 = amdgpu.dpp %x %x row_shr(16 : i32) : f32 // want: error attribute
  %4 = amdgpu.dpp %x %x quad_perm([1 : i32, 4 : i32, 3 : i32, 2 : i32]) : f32 // want: error attribute
  %5 = amdgpu.dpp %x %x wave_shl(1 : i32) : f32 // want: error attribute
  %6 = amdgpu.dpp %wide %wide wave_ror : i128 // want: error op-type
  %7 = amdgpu.swizzle_bitmode %v 31 0 4 : vector<4xf16>
  %8 = amdgpu.permlane_swap %v 32 {fetch_inactive = true} : vector<4xf16>
  %9 = amdgpu.permlane_swap %x 8 : f32 // want: error attribute
  amdgpu.sched_barrier allow = <valu|all_vmem>
  amdgpu.sched_barrier allow = <vlau> // want: error attribute
  amdgpu.memory_counter_wait ds(0) load(2)
  amdgpu.lds_barier // want: error unknown-op // fix: amdgpu.lds_barrier
  return
}
// -----
// a case per line
func.func @packed(%x: f32, %n: i32, %pair: vector<2xf16>, %e: vector<4xf8E4M3FN>, %q: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) {
  %0 = amdgpu.ext_packed_fp8 %e[1] : vector<4xf8E4M3FN> to vector<2xf32>
  %1 = amdgpu.ext_packed_fp8 %e[4] : vector<4xf8E4M3FN> to f32 // want: error attribute
  %2 = amdgpu.packed_trunc_2xfp8 %x, undef into undef[word 0] : f32 to vector<4xf8E5M2FNUZ>
  %3 = amdgpu.packed_trunc_2xfp8 %x, %x into %e[word 1] : f32 to vector<4xf8E4M3FN> into vector<4xf8E4M3FN>
  %4 = amdgpu.packed_trunc_2xfp8 %x, %x into %e[word 1] : f32 to vector<4xf8E5M2> into vector<4xf8E4M3FN> // want: error op-type
  %5 = amdgpu.packed_stoch_round_fp8 %x + %n into %e[2] : f32 to vector<4xf8E4M3FN> into vector<4xf8E4M3FN>
  %6 = amdgpu.scaled_ext_packed %q[3], %x : vector<8xf4E2M1FN> to vector<2xbf16>
  %7 = amdgpu.packed_scaled_trunc %pair into undef[0], %x : vector<2xf16> to vector<8xf4E2M1FN>
  %8 = amdgpu.scaled_ext_packed_matrix %q scale(%s) blockSize(32) firstScaleLane(16) firstScaleByte(2) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>
  %9 = amdgpu.scaled_ext_packed_matrix %q scale(%s) blockSize(16) firstScaleLane(0) firstScaleByte(2) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16> // want: error attribute "0 or 1"
  %10 = amdgpu.scaled_ext_packed_matrix %q scale(%s) blockSize(32) firstScaleLane(0) firstScaleByte(0) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<16xf16> // want: error op-type
  return
}
// -----
// a case per line
!Base = !amdgpu.tdm_base<f16>
!Rows = !amdgpu.tdm_gather_base<f16, i16>
func.func @tiles(%g: memref<64xf16>, %l: memref<64xf16, 3>, %i: index, %n: i32, %mask: vector<16xi1>, %early: i1, %base: !Base, %rows: !Rows, %short: vector<4xi16>, %long: vector<4xi32>, %desc: !amdgpu.tdm_descriptor) {
  %0 = amdgpu.transpose_load %l[%i] : memref<64xf16, 3> -> vector<4xf16>
  %1 = amdgpu.transpose_load %l[%i] : memref<64xf16, 3> -> vector<2xf16> // want: error op-type "4 elements"
  %2 = amdgpu.transpose_load %g[%i] : memref<64xf16> -> vector<4xf16> // want: error memory-space
  %3 = amdgpu.make_dma_base %g[%i], %l[%i] : memref<64xf16>, memref<64xf16, 3> -> !Base
  %4 = amdgpu.make_dma_base %l[%i], %g[%i] : memref<64xf16, 3>, memref<64xf16> -> !Base // want: error memory-space
  %5 = amdgpu.make_gather_dma_base %g[%i], %l[%i] : memref<64xf16>, memref<64xf16, 3> -> !Rows
  %6 = amdgpu.make_gather_dma_base %g[%i], %l[%i] : memref<64xf16>, memref<64xf16, 3> -> !Base // want: error op-type
  %7 = amdgpu.make_dma_descriptor %base globalSize [%i, 8] globalStride [8, 1] sharedSize [4, 8] padShared(%n every %n) workgroupMask %mask earlyTimeout %early atomicBarrier(%l[%i] : memref<64xf16, 3>) iterate %i, %n, %i : !Base -> !amdgpu.tdm_descriptor
  %8 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [1, 8] sharedSize [4, 8] : !Base -> !amdgpu.tdm_descriptor // want: error unit-stride
  %9 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [8, 1] sharedSize [4] : !Base -> !amdgpu.tdm_descriptor // want: error attribute
  %10 = amdgpu.make_gather_dma_descriptor %rows[%short] globalSize [8, 8] globalStride [8, 1] sharedSize [4, 8] : !Rows, vector<4xi16> -> !amdgpu.tdm_descriptor
  %11 = amdgpu.make_gather_dma_descriptor %rows[%long] globalSize [8, 8] globalStride [8, 1] sharedSize [4, 8] : !Rows, vector<4xi32> -> !amdgpu.tdm_descriptor // want: error op-type "i16"
  amdgpu.tensor_load_to_lds %desc : !amdgpu.tdm_descriptor
  amdgpu.tensor_store_from_lds %desc : !amdgpu.tdm_descriptor
  return
}
