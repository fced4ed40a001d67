gpu.module @kernels {
  gpu.func @forms(%r: !llvm.ptr<8>, %words: vector<4xi32>, %n: i32, %out: memref<4xf32, 1>) kernel {
    %t = gpu.thread_id x
    %i = arith.index_cast %t : index to i32
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %far = arith.constant 4160 : i32
    %format = arith.constant 22 : i32
    %a = llvm.call_intrinsic "llvm.amdgcn.struct.ptr.buffer.load"(%r, %i, %far, %zero, %zero) : (!llvm.ptr<8>, i32, i32, i32, i32) -> f32 // shows: [%i, %a.voffset], %r, 0 idxen offen offset:64
    %b = llvm.call_intrinsic "llvm.amdgcn.raw.ptr.tbuffer.load"(%r, %one, %n, %format, %zero) : (!llvm.ptr<8>, i32, i32, i32, i32) -> f32 // gap(gfx1250): convert by a format // shows: tbuffer_load_format_x %b, off, %r, %n format:22 offset:1
    %lane = arith.addi %i, %far : i32
    %c = llvm.call_intrinsic "llvm.amdgcn.s.buffer.load"(%words, %lane, %zero) : (vector<4xi32>, i32, i32) -> f32 // shows: voffset %i + soffset 4092 + immediate 68
    %same = arith.addi %n, %far overflow<nuw> : i32
    %d = llvm.call_intrinsic "llvm.amdgcn.s.buffer.load"(%words, %same, %zero) : (vector<4xi32>, i32, i32) -> f32 // shows: s_buffer_load_dword %d, %words, %n offset:0x1040
    scf.for %k = %zero to %n step %one : i32 {
      %e = llvm.call_intrinsic "llvm.amdgcn.s.buffer.load"(%words, %k, %zero) : (vector<4xi32>, i32, i32) -> f32 // shows: s_buffer_load_dword %e, %words, %k
      memref.store %e, %out[%t] : memref<4xf32, 1>
    }
    %f = llvm.call_intrinsic "llvm.amdgcn.raw.ptr.buffer.load"(%r, %i, %zero, %zero) : (!llvm.ptr<8>, i32, i32, i32) -> vector<4xi8> // gap: no such buffer load of vector<4xi8>
    %g = llvm.call_intrinsic "llvm.amdgcn.raw.ptr.buffer.load"(%r, %i, %zero, %n) : (!llvm.ptr<8>, i32, i32, i32) -> i32 // gap: must be constants
    %h = llvm.call_intrinsic "llvm.amdgcn.s.buffer.load"(%words, %far, %zero) : (vector<4xi32>, i32, i32) -> i16 // gap(not gfx12): no such buffer load
    %sum = llvm.call_intrinsic "llvm.fma"(%a, %c, %d) : (f32, f32, f32) -> f32
    %root = llvm.call_intrinsic "llvm.sqrt"(%sum) : (f32 {llvm.noundef}) -> f32
    memref.store %root, %out[%t] : memref<4xf32, 1>
    gpu.return
  }
}
