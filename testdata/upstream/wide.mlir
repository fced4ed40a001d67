// A contraction, a reduction, a mask and complex numbers, which convert-gpu-to-rocdl alone leaves behind.
gpu.module @m {
  gpu.func @k(%m: memref<4x4xf32, #gpu.address_space<global>>, %z: memref<4xcomplex<f32>, 1>, %i: index) workgroup(%w: memref<4xf32, #gpu.address_space<workgroup>>) kernel {
    %p = arith.constant 0.0 : f32
    %v = vector.transfer_read %m[%i, %i], %p {in_bounds = [true, true]} : memref<4x4xf32, #gpu.address_space<global>>, vector<4x4xf32>
    %c = vector.contract {indexing_maps = [affine_map<(i,j,k)->(i,k)>, affine_map<(i,j,k)->(k,j)>, affine_map<(i,j,k)->(i,j)>], iterator_types = ["parallel","parallel","reduction"]} %v, %v, %v : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
    %a = vector.load %w[%i] : memref<4xf32, #gpu.address_space<workgroup>>, vector<4xf32>
    %r = vector.multi_reduction <add>, %c, %a [0] : vector<4x4xf32> to vector<4xf32>
    %on = vector.create_mask %i : vector<4xi1>
    vector.mask %on { vector.transfer_write %r, %w[%i] {in_bounds = [true]} : vector<4xf32>, memref<4xf32, #gpu.address_space<workgroup>> } : vector<4xi1>
    %x = memref.load %z[%i] : memref<4xcomplex<f32>, 1>
    %y = complex.mul %x, %x : complex<f32>
    memref.store %y, %z[%i] : memref<4xcomplex<f32>, 1>
    gpu.return
  }
}
