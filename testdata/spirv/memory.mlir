// has: %shared = OpVariable %ptr_Workgroup_array32_f32 Workgroup
// has: %own = OpVariable %ptr_Function_array4_f32 Function
// has: %kept = OpVariable %ptr_Private_array2_f32 Private
// has: %table = OpVariable %ptr_Workgroup_array8_f32 Workgroup
gpu.module @kernels {
  memref.global "private" @table : memref<8xf32, 3> = uninitialized
  gpu.func @classes(%g: memref<8xf32, #gpu.address_space<global>>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %i = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %x = memref.load %g[%i] : memref<8xf32, #gpu.address_space<global>>
    %shared = memref.alloc(%c4) : memref<?x8xf32, #spirv.storage_class<Workgroup>>
    memref.store %x, %shared[%i, %i] : memref<?x8xf32, #spirv.storage_class<Workgroup>>
    memref.dealloc %shared : memref<?x8xf32, #spirv.storage_class<Workgroup>> // emits: nothing
    %own = memref.alloca() : memref<4xf32> // note: this is a Function variable
    memref.store %x, %own[%i] : memref<4xf32>
    %kept = memref.alloca() : memref<2xf32, 5>
    memref.store %x, %kept[%i] : memref<2xf32, 5>
    %first = memref.get_global @table : memref<8xf32, 3> // emits: Variable
    %again = memref.get_global @table : memref<8xf32, 3> // emits: nothing
    %plain = memref.memory_space_cast %first : memref<8xf32, 3> to memref<8xf32> // emits: nothing
    memref.copy %again, %plain : memref<8xf32, 3> to memref<8xf32>
    memref.prefetch %own[%i], read, locality<1>, data : memref<4xf32> // note: only a hint
    gpu.return
  }
}
// -----
memref.global "private" constant @table : memref<2xf32> = dense<1.0>
func.func @look_up(%i: index) -> f32 {
  %table = memref.get_global @table : memref<2xf32> // note: a Private variable // emits: ConstantComposite Variable
  %again = memref.get_global @table : memref<2xf32> // emits: nothing
  %x = memref.load %table[%i] : memref<2xf32>
  %y = memref.load %again[%i] : memref<2xf32>
  return %x : f32
}
// -----
memref.global "private" @table : memref<2xf32> = dense<1.0>
memref.global "private" constant @large : memref<65533xf32> = dense<1.0>
func.func @refused(%n: index, %x: f32) {
  %heap = memref.alloc() : memref<4xf32> // gap: a kernel has no heap
  memref.store %x, %heap[%n] : memref<4xf32> // emits: AccessChain Store
  memref.dealloc %heap : memref<4xf32> // gap: a kernel has no heap
  %sized = memref.alloca(%n) : memref<?xf32, 6> // gap: needs a static size
  %table = memref.get_global @table : memref<2xf32> // gap: mark it constant
  %large = memref.get_global @large : memref<65533xf32> // gap: one instruction lists at most 65532
  %last = memref.load %large[%n] : memref<65533xf32>
  %amd = memref.alloca() : memref<4xf32, 1> // gap: memory space 1 is no storage class
  return
}
// -----
// options: opencl GenericPointer
// declares: Addresses Kernel Linkage GenericPointer
func.func @generic(%m: memref<4xi32, 1>, %c: memref<4xi32, 4>, %i: index) {
  %x = memref.load %c[%i] : memref<4xi32, 4>
  memref.store %x, %m[%i] : memref<4xi32, 1>
  return
}
// -----
func.func @read_only(%u: memref<4xf32, 4>, %i: index, %x: f32) {
  memref.store %x, %u[%i] : memref<4xf32, 4> // gap: Uniform memory, which cannot be written
  return
}
// -----
func.func @masks(%m: memref<16xf32>, %i: index, %steps: vector<2xi32>, %mask: vector<2xi1>, %other: vector<2xf32>) {
  %v = vector.gather %m[%i][%steps], %mask, %other : memref<16xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.scatter %m[%i][%steps], %mask, %v : memref<16xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  vector.store %v, %m[%i] : memref<16xf32>, vector<2xf32> // emits: AccessChain IAdd AccessChain Store Store
  return
}
// -----
func.func @long(%m: memref<16xf32>, %i: index) {
  %v = vector.load %m[%i] : memref<16xf32>, vector<5xf32> // note: each lane is accessed and computed alone
  %w = arith.negf %v : vector<5xf32> // emits: FNegate FNegate FNegate FNegate FNegate
  vector.store %w, %m[%i] : memref<16xf32>, vector<5xf32> // note: each lane
  return
}
// -----
func.func private @takes(vector<8xf32>) // gap: vectors of at most 4 elements
func.func @passes_long(%x: f32) -> vector<8xf32> { // gap: vectors of at most 4 elements
  %v = vector.broadcast %x : f32 to vector<8xf32>
  call @takes(%v) : (vector<8xf32>) -> () // gap: vectors of at most 4 elements
  %rows = memref.alloca() : memref<vector<8xf32>, 6> // gap: vectors of at most 4 elements
  memref.store %v, %rows[] : memref<vector<8xf32>, 6> // gap: vectors of at most 4 elements
  return %v : vector<8xf32>
}
// -----
// options: opencl
// declares: Addresses Kernel Linkage Vector16
func.func @wide_on_opencl(%m: memref<16xvector<8xf32>>, %i: index) -> vector<8xf32> {
  %v = memref.load %m[%i] : memref<16xvector<8xf32>>
  return %v : vector<8xf32>
}
// -----
// has: OpConstantComposite %array2_i32 %i32_197375 %i32_5
// has: OpConstantNull
memref.global "private" constant @bytes : memref<5xi8> = dense<[-1, 2, 3, 0, 5]>
memref.global "private" constant @zeros : memref<9000xf32> = dense<0.0>
memref.global "private" constant @roots : memref<2xcomplex<f32>> = dense<[(1.0, 0.0), (0.0, -1.0)]>
func.func @tables(%i: index) -> (i8, f32, complex<f32>) {
  %bytes = memref.get_global @bytes : memref<5xi8> // note: initial value
  %zeros = memref.get_global @zeros : memref<9000xf32> // note: initial value
  %roots = memref.get_global @roots : memref<2xcomplex<f32>> // note: initial value
  %b = memref.load %bytes[%i] : memref<5xi8> // note: emulated
  %z = memref.load %zeros[%i] : memref<9000xf32>
  %r = memref.load %roots[%i] : memref<2xcomplex<f32>>
  return %b, %z, %r : i8, f32, complex<f32>
}
