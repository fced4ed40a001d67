!line = memref<16xf32, strided<[1], offset: 40>>
func.func @raw(%b: memref<2048xf32>, %line: !line, %i: i32, %s: i32) -> f32 {
  %x = amdgpu.raw_buffer_load {indexOffset = 1025 : i32} %b[%i] : memref<2048xf32>, i32 -> f32 // shows: ; byte 4*%i + 4100 = voffset (4*%i + 4096) + soffset 0 + immediate 4
  %y = amdgpu.raw_buffer_load {indexOffset = 1025 : i32} %b[%i] : memref<2048xf32>, i32 -> f32 // shows: buffer_load_dword %y, %y.voffset, %b.rsrc, 0 offen offset:4 // shows(gfx1201): null offen offset:4100
  %z = amdgpu.raw_buffer_load %line[%i] : !line, i32 -> f32 // shows: %line.aligned + 160 bytes, the view's offset of 40 elements // shows: covers 64 bytes // shows: byte 4*%i
  %w = amdgpu.raw_buffer_load {indexOffset = -2 : i32} %b[%i] : memref<2048xf32>, i32 -> f32 // note: drops a negative one // shows: voffset (4*%i - 8)
  amdgpu.raw_buffer_store {boundsCheck = false} %x -> %b[%i] sgprOffset %s : f32 -> memref<2048xf32>, i32 // shows: cannot turn it off // shows(gfx1100): 8192, 0x21027000] // shows(gfx1100 gfx1201 gfx1250): check is off
  amdgpu.raw_buffer_atomic_fadd %y -> %b[%i] : f32 -> memref<2048xf32>, i32 // shows: [base[31:0], base[47:32], 8192, 0x27000] // shows(gfx1250): [base[31:0], base[56:32], 0x40, 0x0] // note(gfx10): compare-and-swap loop
  %old = amdgpu.raw_buffer_atomic_cmpswap %z, %w -> %b[%i] : f32 -> memref<2048xf32>, i32 // shows: buffer_atomic_cmpswap [%z, %w], %old.voffset, %b.rsrc, 0 offen sc0
  return %old : f32
}

func.func @loops(%f: memref<?xf32>, %d: memref<?xf64>, %h: memref<?xf16>, %i: i32, %x: f32, %y: f64, %pair: vector<2xf16>) {
  amdgpu.raw_buffer_atomic_fmax %x -> %f[%i] : f32 -> memref<?xf32>, i32 // note(gfx9): compare-and-swap loop
  amdgpu.raw_buffer_atomic_fmax %y -> %d[%i] : f64 -> memref<?xf64>, i32 // note(gfx908 gfx11 gfx120): llc then aborts
  amdgpu.raw_buffer_atomic_fadd %pair -> %h[%i] : vector<2xf16> -> memref<?xf16>, i32 // note(gfx10 gfx11): compare-and-swap loop
  return
}

func.func @widths(%bytes: memref<64xi8>, %words: memref<64xi32>, %nibbles: memref<64xi4>, %i: i32, %byte: i8) {
  %three = amdgpu.raw_buffer_load %bytes[%i] : memref<64xi8>, i32 -> vector<3xi8> // note: of 16, 8 bits; upstream 22 accepts it, and llc then aborts // shows: buffer_load_ubyte
  amdgpu.raw_buffer_store %three -> %bytes[%i] : vector<3xi8> -> memref<64xi8>, i32 // note: llc then aborts // shows: offset:2
  %wide = amdgpu.raw_buffer_load %words[%i] : memref<64xi32>, i32 -> vector<7xi32> // note: of 128, 96 bits
  amdgpu.raw_buffer_store %wide -> %words[%i] : vector<7xi32> -> memref<64xi32>, i32 // note: fails to lower it
  %packed = amdgpu.raw_buffer_load %nibbles[%i] : memref<64xi4>, i32 -> vector<8xi4> // gap: view the buffer as i8
  %old = amdgpu.raw_buffer_atomic_cmpswap %byte, %byte -> %bytes[%i] : i8 -> memref<64xi8>, i32 // gap: 32 or 64 bits, not 8
  return
}
