// Verified, but not run: that takes a processor with scalable vectors.
func.func @scalable(%m: memref<?x?xf32>, %i: index, %x: f32) -> (f32, vector<2x[4]xi1>) {
  %mask = vector.create_mask %i, %i : vector<2x[4]xi1> // emits: llvm.stepvector.nxv4i64
  %tile = vector.transfer_read %m[%i, %i], %x, %mask : memref<?x?xf32>, vector<2x[4]xf32> // emits: llvm.masked.load.nxv4f32
  %row = vector.extract %tile[1] : vector<[4]xf32> from vector<2x[4]xf32>
  %scale = vector.broadcast %x : f32 to vector<[4]xf32>
  %sum = vector.fma %row, %scale, %row : vector<[4]xf32>
  vector.transfer_write %sum, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (i)>} : vector<[4]xf32>, memref<?x?xf32> // emits: scatter
  vector.print %sum : vector<[4]xf32> // emits: llvm.vscale
  %total = vector.reduction <add>, %sum fastmath<reassoc> : vector<[4]xf32> into f32 // emits: call reassoc float
  %first = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  return %total, %first : f32, vector<2x[4]xi1>
}
