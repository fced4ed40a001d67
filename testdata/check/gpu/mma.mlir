// disable: unused-value
// a case per line
!A = !gpu.mma_matrix<16x8xf16, "AOp">
!B = !gpu.mma_matrix<8x16xf16, "BOp">
!C = !gpu.mma_matrix<16x16xf32, "COp">
func.func @f(%m: memref<32x32xf16>, %n: memref<32x32xf32>, %gaps: memref<32xf16, strided<[2]>>, %i: index, %x: f32, %a: !A, %b: !B, %c: !C, %tall: !gpu.mma_matrix<16x16xf16, "BOp">) {
  %0 = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !A
  %1 = gpu.subgroup_mma_load_matrix %gaps[%i] {leadDimension = 32 : index} : memref<32xf16, strided<[2]>> -> !A // want: error unit-stride
  %2 = gpu.subgroup_mma_load_matrix %m[%i, %i] : memref<32x32xf16> -> !A // want: error attribute
  %3 = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16xf16, "AOp"> // want: error op-type
  %4 = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x16xi64, "AOp"> // want: error op-type
  %5 = gpu.subgroup_mma_compute %a, %b, %c : !A, !B -> !C
  %6 = gpu.subgroup_mma_compute %b, %a, %c : !B, !A -> !C // want: error op-type "AOp"
  %7 = gpu.subgroup_mma_compute %a, %tall, %c : !A, !gpu.mma_matrix<16x16xf16, "BOp"> -> !C // want: error op-type "8 columns"
  %8 = gpu.subgroup_mma_constant_matrix %x : !C
  %9 = gpu.subgroup_mma_elementwise addf %c, %c : (!C, !C) -> !C
  %10 = gpu.subgroup_mma_extract_thread_local %c[%i] : !C -> f32
  %11 = gpu.subgroup_mma_extract_thread_local %c[%i] : !C -> f16 // want: error op-type // fix: f32
  %12 = gpu.subgroup_mma_insert_thread_local %x, %c[%i] : f32, !C -> !C
  gpu.subgroup_mma_store_matrix %c, %n[%i, %i] {leadDimension = 32 : index} : !C, memref<32x32xf32>
  gpu.subgroup_mma_store_matrix %a, %m[%i, %i] {leadDimension = 32 : index} : !A, memref<32x32xf16> // want: error op-type "COp"
  return
}
