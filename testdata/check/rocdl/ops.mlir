// disable: unused-value
func.func @f(%x: f32, %n: i32, %s: i16, %w: i64, %p: i1, %g: !llvm.ptr<1>, %l: !llvm.ptr<3>, %r: !llvm.ptr<8>, %words: vector<4xi32>) {
  %0 = rocdl.wavefrontsize : i32
  %1 = rocdl.workitem.id.x range <i32, 0, 64> : i32
  %2 = rocdl.workitem.id.y : i32
  %3 = rocdl.workitem.id.z : i32
  %4 = rocdl.workgroup.id.x : i32
  %5 = rocdl.workgroup.id.y : i32
  %6 = rocdl.workgroup.id.z : i32
  %7 = rocdl.workgroup.dim.x : i32
  %8 = rocdl.workgroup.dim.y : i32
  %9 = rocdl.workgroup.dim.z : i32
  %10 = rocdl.grid.dim.x : i32
  %11 = rocdl.grid.dim.y : i32
  %12 = rocdl.grid.dim.z : i32
  %13 = rocdl.cluster.id.x : i32
  %14 = rocdl.cluster.id.y : i32
  %15 = rocdl.cluster.id.z : i32
  rocdl.barrier
  rocdl.s.barrier
  rocdl.s.barrier.signal id = -1
  rocdl.s.barrier.wait id = -1
  rocdl.s.nop 1
  rocdl.s.sleep 1
  rocdl.s.waitcnt 0
  rocdl.s.setprio 1
  rocdl.iglp.opt 0
  rocdl.sched.barrier 0
  rocdl.sched.group.barrier 8, 1, 0
  rocdl.s.wait.loadcnt 0
  rocdl.s.wait.storecnt 0
  rocdl.s.wait.dscnt 0
  rocdl.s.wait.expcnt 0
  rocdl.s.wait.asynccnt 0
  rocdl.s.wait.tensorcnt 0
  %16 = rocdl.mbcnt.lo %n, %n : (i32, i32) -> i32
  %17 = rocdl.mbcnt.hi %n, %n : (i32, i32) -> i32
  %18 = rocdl.ds_bpermute %n, %n : (i32, i32) -> i32
  %19 = rocdl.ds_swizzle %n, %n : (i32, i32) -> i32
  %20 = rocdl.readfirstlane %x : f32
  %21 = rocdl.readlane %x, %n : (f32, i32) -> f32
  %22 = rocdl.ballot %p : i64
  %23 = rocdl.update.dpp %x, %x with 273, 15, 15, false : f32
  %24 = rocdl.permlanex16 %x, %x, %n, %n, 0, -1 : f32, i32
  %25 = rocdl.fmed3 %x, %x, %x : f32
  %26 = rocdl.make.buffer.rsrc %g, %s, %w, %n : !llvm.ptr<1> to !llvm.ptr<8>
  %27 = rocdl.make.buffer.rsrc %g, %s, %w, %n : <1> to <8>
  %28 = rocdl.raw.ptr.buffer.atomic.cmpswap %n, %n, %r, %n, %n, %n : i32
  %29 = rocdl.rcp %x f32 -> f32
  %30 = rocdl.sqrt %x f32 -> f32
  %31 = rocdl.exp2 %x f32 -> f32
  %32 = rocdl.log %x f32 -> f32
  %33 = rocdl.sin %x f32 -> f32
  %34 = rocdl.cos %x f32 -> f32
  %35 = rocdl.raw.ptr.buffer.load %r, %n, %n, %n : f32
  rocdl.raw.ptr.buffer.store %x, %r, %n, %n, %n : f32
  rocdl.raw.ptr.buffer.atomic.fadd %x, %r, %n, %n, %n : f32
  rocdl.raw.ptr.buffer.atomic.fmax %x, %r, %n, %n, %n : f32
  rocdl.raw.ptr.buffer.atomic.smax %n, %r, %n, %n, %n : i32
  rocdl.raw.ptr.buffer.atomic.umin %n, %r, %n, %n, %n : i32
  %36 = rocdl.raw.buffer.load %words, %n, %n, %n : f32
  rocdl.raw.buffer.store %x, %words, %n, %n, %n : f32
  rocdl.raw.buffer.atomic.fadd %x, %words, %n, %n, %n : f32
  rocdl.raw.buffer.atomic.fmax %x, %words, %n, %n, %n : f32
  rocdl.raw.buffer.atomic.smax %n, %words, %n, %n, %n : i32
  rocdl.raw.buffer.atomic.umin %n, %words, %n, %n, %n : i32
  rocdl.raw.ptr.buffer.load.lds %r, %l, %n, %n, %n, %n, %n
  %37 = rocdl.ds.read.tr4.b64 %l : !llvm.ptr<3> -> vector<2xi32>
  %38 = rocdl.ds.read.tr6.b96 %l : !llvm.ptr<3> -> vector<3xi32>
  %39 = rocdl.ds.read.tr8.b64 %l : !llvm.ptr<3> -> vector<2xi32>
  %40 = rocdl.ds.read.tr16.b64 %l : !llvm.ptr<3> -> vector<4xf16>
  return
}
// -----
// MLIR leaves the types of these to LLVM.
func.func @f(%n: i32) {
  %0 = rocdl.mfma.f32.32x32x1f32 %n : (i32) -> i32
  %1 = rocdl.mfma.f32.16x16x1f32 %n : (i32) -> i32
  %2 = rocdl.mfma.f32.4x4x1f32 %n : (i32) -> i32
  %3 = rocdl.mfma.f32.32x32x2f32 %n : (i32) -> i32
  %4 = rocdl.mfma.f32.16x16x4f32 %n : (i32) -> i32
  %5 = rocdl.mfma.f32.32x32x4.xf32 %n : (i32) -> i32
  %6 = rocdl.mfma.f32.16x16x8.xf32 %n : (i32) -> i32
  %7 = rocdl.mfma.f64.16x16x4f64 %n : (i32) -> i32
  %8 = rocdl.mfma.f64.4x4x4f64 %n : (i32) -> i32
  %9 = rocdl.mfma.f32.32x32x4f16 %n : (i32) -> i32
  %10 = rocdl.mfma.f32.16x16x4f16 %n : (i32) -> i32
  %11 = rocdl.mfma.f32.4x4x4f16 %n : (i32) -> i32
  %12 = rocdl.mfma.f32.32x32x8f16 %n : (i32) -> i32
  %13 = rocdl.mfma.f32.16x16x16f16 %n : (i32) -> i32
  %14 = rocdl.mfma.f32.32x32x16.f16 %n : (i32) -> i32
  %15 = rocdl.mfma.f32.16x16x32.f16 %n : (i32) -> i32
  %16 = rocdl.mfma.f32.32x32x2bf16 %n : (i32) -> i32
  %17 = rocdl.mfma.f32.16x16x2bf16 %n : (i32) -> i32
  %18 = rocdl.mfma.f32.4x4x2bf16 %n : (i32) -> i32
  %19 = rocdl.mfma.f32.32x32x4bf16 %n : (i32) -> i32
  %20 = rocdl.mfma.f32.16x16x8bf16 %n : (i32) -> i32
  %21 = rocdl.mfma.f32.32x32x4bf16.1k %n : (i32) -> i32
  %22 = rocdl.mfma.f32.16x16x4bf16.1k %n : (i32) -> i32
  %23 = rocdl.mfma.f32.4x4x4bf16.1k %n : (i32) -> i32
  %24 = rocdl.mfma.f32.32x32x8bf16.1k %n : (i32) -> i32
  %25 = rocdl.mfma.f32.16x16x16bf16.1k %n : (i32) -> i32
  %26 = rocdl.mfma.f32.32x32x16.bf16 %n : (i32) -> i32
  %27 = rocdl.mfma.f32.16x16x32.bf16 %n : (i32) -> i32
  %28 = rocdl.mfma.i32.32x32x4i8 %n : (i32) -> i32
  %29 = rocdl.mfma.i32.16x16x4i8 %n : (i32) -> i32
  %30 = rocdl.mfma.i32.4x4x4i8 %n : (i32) -> i32
  %31 = rocdl.mfma.i32.32x32x8i8 %n : (i32) -> i32
  %32 = rocdl.mfma.i32.16x16x16i8 %n : (i32) -> i32
  %33 = rocdl.mfma.i32.32x32x16.i8 %n : (i32) -> i32
  %34 = rocdl.mfma.i32.16x16x32.i8 %n : (i32) -> i32
  %35 = rocdl.mfma.i32.32x32x32.i8 %n : (i32) -> i32
  %36 = rocdl.mfma.i32.16x16x64.i8 %n : (i32) -> i32
  %37 = rocdl.mfma.f32.32x32x16.fp8.fp8 %n : (i32) -> i32
  %38 = rocdl.mfma.f32.32x32x16.fp8.bf8 %n : (i32) -> i32
  %39 = rocdl.mfma.f32.32x32x16.bf8.fp8 %n : (i32) -> i32
  %40 = rocdl.mfma.f32.32x32x16.bf8.bf8 %n : (i32) -> i32
  %41 = rocdl.mfma.f32.16x16x32.fp8.fp8 %n : (i32) -> i32
  %42 = rocdl.mfma.f32.16x16x32.fp8.bf8 %n : (i32) -> i32
  %43 = rocdl.mfma.f32.16x16x32.bf8.fp8 %n : (i32) -> i32
  %44 = rocdl.mfma.f32.16x16x32.bf8.bf8 %n : (i32) -> i32
  %45 = rocdl.mfma.scale.f32.32x32x64.f8f6f4 %n : (i32) -> i32
  %46 = rocdl.mfma.scale.f32.16x16x128.f8f6f4 %n : (i32) -> i32
  return
}
