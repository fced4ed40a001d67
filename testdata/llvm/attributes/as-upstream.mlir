// Attributes of functions.
func.func private @personality() -> i32
func.func @f0() attributes {llvm.linkage = #llvm.linkage<private>} { return }
func.func @f1() attributes {llvm.linkage = #llvm.linkage<internal>} { return }
func.func @f2() attributes {llvm.linkage = #llvm.linkage<available_externally>} { return }
func.func @f3() attributes {llvm.linkage = #llvm.linkage<linkonce>} { return }
func.func @f4() attributes {llvm.linkage = #llvm.linkage<linkonce_odr>} { return }
func.func @f5() attributes {llvm.linkage = #llvm.linkage<weak>} { return }
func.func @f6() attributes {llvm.linkage = #llvm.linkage<weak_odr>} { return }
func.func @f7() attributes {llvm.linkage = #llvm.linkage<external>} { return }
func.func @f8() attributes {linkage = #llvm.linkage<weak>, llvm.linkage = #llvm.linkage<internal>} { return }
func.func @f9() attributes {dso_local, visibility_ = 2, unnamed_addr = 1} { return }
func.func @f10() attributes {visibility_ = 1, unnamed_addr = 2, CConv = #llvm.cconv<fastcc>, linkage = #llvm.linkage<weak>} { return }
func.func @f11() attributes {CConv = #llvm.cconv<spir_kernelcc>} { return }
func.func @f12() attributes {CConv = #llvm.cconv<cc_10>} { return }
func.func @f13() attributes {CConv = #llvm.cconv<aarch64_vectorcallcc>} { return }
func.func @f14() attributes {CConv = #llvm.cconv<ccc>} { return }
func.func @f15() attributes {convergent, no_unwind, will_return, inline_hint} { return }
func.func @f16() attributes {always_inline} { return }
func.func @f17() attributes {no_inline} { return }
func.func @f18() attributes {personality = @personality, garbageCollector = "shadow-stack", section = "hot\22text", alignment = 32, function_entry_count = 3} { return }
func.func @f19() attributes {passthrough = ["noinline", "optnone", ["key", "value"], "word", ["empty", ""]]} { return }
func.func @f20() attributes {passthrough = [["alignstack", "16"], ["uwtable", "1"], ["memory", "9"], ["vscale_range", "8589934600"]]} { return }
func.func @f21() attributes {llvm.readnone} { return }
func.func @f22() attributes {arm_streaming, arm_new_za} { return }
func.func @f23() attributes {arm_locally_streaming, arm_in_za} { return }
func.func @f24() attributes {arm_streaming_compatible, arm_out_za} { return }
func.func @f25() attributes {arm_inout_za} { return }
func.func @f26() attributes {arm_preserves_za} { return }
func.func @f27() attributes {vscale_range = #llvm.vscale_range<minRange = 2 : i32, maxRange = 8 : i32>} { return }
func.func @f28() attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, uwtable_kind = #llvm.uwtableKind<sync>} { return }
func.func @f29() attributes {frame_pointer = #llvm.framePointerKind<all>, uwtable_kind = #llvm.uwtableKind<async>} { return }
func.func @f30() attributes {uwtable_kind = #llvm.uwtableKind<none>} { return }
func.func @f31() attributes {target_cpu = "skylake", tune_cpu = "znver4", target_features = #llvm.target_features<["+avx", "-sse4a"]>} { return }
func.func @f32() attributes {reciprocal_estimates = "all", prefer_vector_width = "128", fp_contract = "fast"} { return }
func.func @f33() attributes {no_infs_fp_math = true, no_nans_fp_math = false, no_signed_zeros_fp_math = true} { return }
func.func @f34() attributes {denormal_fp_math = "ieee", denormal_fp_math_f32 = "preserve-sign"} { return }
func.func @f35() attributes {instrument_function_entry = "enter", instrument_function_exit = "leave"} { return }
func.func @f36() attributes {vec_type_hint = #llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>} { return }
func.func @f37() attributes {work_group_size_hint = array<i32: 1, 2, 3>, reqd_work_group_size = array<i32: 4, 5, 6>, intel_reqd_sub_group_size = 32 : i32} { return }
func.func @f38() attributes {func.varargs = true} { return }
func.func @f39() attributes {llvm.CConv = #llvm.cconv<fastcc>, acme.hint = 3} { return }
func.func @f40() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} { return }
func.func @f41() attributes {memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = write, errnoMem = none, targetMem0 = read, targetMem1 = none>} { return }
func.func private @private() { return }
func.func nested @nested() { return }
func.func private @weak() attributes {llvm.linkage = #llvm.linkage<extern_weak>}
func.func private @variadic(i32) attributes {func.varargs = true}
func.func private @declared(i32) attributes {
  section = "s", alignment = 8, no_unwind, convergent, inline_hint, target_cpu = "x", passthrough = ["cold"], garbageCollector = "x",
  visibility_ = 1, unnamed_addr = 1, arm_streaming, frame_pointer = #llvm.framePointerKind<all>, llvm.readnone,
  reqd_work_group_size = array<i32: 1, 2, 3>, target_features = #llvm.target_features<["+avx"]>, personality = @personality}

// -----
// Attributes of arguments and results.
func.func private @p0(!llvm.ptr {llvm.align = 16})
func.func private @p1(!llvm.ptr {llvm.allocptr})
func.func private @p2(!llvm.ptr {llvm.byval = i32})
func.func private @p3(!llvm.ptr {llvm.byval = index})
func.func private @p4(!llvm.ptr {llvm.byval = memref<2xf32>})
func.func private @p5(!llvm.ptr {llvm.byref = !llvm.struct<(i32, ptr, array<2 x f32>)>})
func.func private @p6(!llvm.ptr {llvm.noundef})
func.func private @p7(!llvm.ptr {llvm.dereferenceable = 8})
func.func private @p8(!llvm.ptr {llvm.dereferenceable_or_null = 8})
func.func private @p9(!llvm.ptr {llvm.inalloca = i32})
func.func private @p10(!llvm.ptr {llvm.inreg})
func.func private @p11(!llvm.ptr {llvm.nest})
func.func private @p12(!llvm.ptr {llvm.noalias})
func.func private @p13(!llvm.ptr {llvm.nocapture})
func.func private @p14(!llvm.ptr {llvm.nofree})
func.func private @p15(!llvm.ptr {llvm.nonnull})
func.func private @p16(!llvm.ptr {llvm.preallocated = i32})
func.func private @p17(!llvm.ptr {llvm.readonly})
func.func private @p18(!llvm.ptr {llvm.alignstack = 8})
func.func private @p19(!llvm.ptr {llvm.sret = i64})
func.func private @p20(!llvm.ptr {llvm.writeonly})
func.func private @p21(!llvm.ptr {llvm.readnone})
func.func private @p22(!llvm.ptr {llvm.unheard_of})
func.func @integers(%a: i8 {llvm.signext}, %b: i1 {llvm.zeroext, llvm.noundef}, %c: index {llvm.allocalign, llvm.inreg},
                    %d: i32 {llvm.returned, llvm.range = #llvm.constant_range<i32, -2, 5>}) -> (i32 {llvm.signext, llvm.noundef}) {
  return %d : i32
}
func.func private @pointer() -> (!llvm.ptr {llvm.noalias, llvm.nonnull, llvm.align = 8, llvm.dereferenceable = 4})
func.func private @descriptor() -> (memref<f32> {llvm.noundef})
func.func private @two() -> (i8 {llvm.signext}, i8 {llvm.zeroext})
func.func private @parts(memref<2xf32> {llvm.align = 16}, i8 {llvm.signext}) // note: not a bare pointer
func.func private @bare(memref<2xf32> {llvm.noalias, llvm.align = 16}) -> (memref<f32> {llvm.noalias}) attributes {llvm.bareptr}

// -----
// The wrappers for C have them too.
func.func @exported(%x: i8 {llvm.noundef}, %m: memref<f32> {llvm.nonnull}) -> (i8 {llvm.noundef}) // note: not a bare pointer
    attributes {llvm.emit_c_interface, no_unwind, section = "s", llvm.linkage = #llvm.linkage<internal>, llvm.readnone} {
  return %x : i8
}
func.func private @imported(i8 {llvm.noundef}) -> memref<f32> attributes {llvm.emit_c_interface, no_unwind, section = "s"}

// -----
// Attributes of calls and of other ops.
func.func private @g(f32) -> f32
func.func private @fast(f32) -> f32 attributes {CConv = #llvm.cconv<fastcc>}
func.func @calls(%x: f32, %indirect: (f32) -> f32) -> f32 {
  %a = call @fast(%x) {CConv = #llvm.cconv<fastcc>} : (f32) -> f32
  %b = call @g(%a) {TailCallKind = #llvm.tailcallkind<notail>, fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
  %c = call @g(%b) {convergent, no_unwind, will_return, no_inline} : (f32) -> f32
  %d = call @g(%c) {always_inline, arg_attrs = [{llvm.noundef}], res_attrs = [{llvm.inreg}]} : (f32) -> f32
  %e = call @g(%d) {inline_hint, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} : (f32) -> f32
  %f = func.call_indirect %indirect(%e) {CConv = #llvm.cconv<coldcc>, TailCallKind = #llvm.tailcallkind<tail>} : (f32) -> f32
  %g = llvm.call_intrinsic "llvm.fabs"(%f) {fastmathFlags = #llvm.fastmath<fast>} : (f32 {llvm.noundef}) -> (f32 {llvm.noundef})
  return %g : f32
}
func.func @flags(%x: f32, %y: f32, %n: i32, %c: i1) -> (f32, i8) {
  %a = math.rsqrt %x fastmath<fast> : f32
  %b = math.expm1 %a fastmath<nnan> : f32
  %d = math.log1p %b fastmath<ninf> : f32
  %e = math.fpowi %d, %n fastmath<afn> : f32, i32
  %f = arith.select %c, %e, %y {fastmathFlags = #llvm.fastmath<nsz>} : f32
  %t = arith.trunci %n overflow<nsw> : i32 to i8
  cf.cond_br %c weights([3, 40]), ^likely, ^unlikely
^likely:
  return %f, %t : f32, i8
^unlikely:
  return %x, %t : f32, i8
}

// -----
// The linkage of globals.
memref.global "private" @private_without_value : memref<2xi32>
memref.global "private" constant @private_constant : memref<2xi32>
memref.global "nested" @nested : memref<2xi32> = dense<[1, 2]> {alignment = 64}
memref.global "nested" @nested_without_value : memref<2xi32>
memref.global "public" @defined : memref<2xi32> = uninitialized
memref.global @external : memref<2xi32, 3>
memref.global @sparse : memref<4xf32> = sparse<[0, 2], 5.0>
memref.global @sparse_bytes : memref<3xi32> = sparse<[[1], [2]], "0x0100000002000000">
memref.global @sparse_empty : memref<3xf32> = sparse<>

// -----
module attributes {llvm.target_triple = "armv7-unknown-linux-gnueabihf", llvm.data_layout = "e-m:e-p:32:32-i64:64-n32-S64"} {
  func.func @f(%i: index) { return }
}

// -----
module attributes {llvm.ident = "acme 1.0", llvm.commandline = "acme -O2", llvm.module_asm = ["nop", "# end"], llvm.dependent_libraries = ["m", "z"]} {
  func.func @f(%i: index) { return }
}

// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16 : i32>} {
  func.func @f(%i: index) { return }
}

// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32 : i32>, #dlti.dl_entry<"dlti.endianness", "little">>} {
  func.func @f(%i: index) { return }
}

// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<
  "dlti.endianness" = "big", i64 = dense<[32, 64]> : vector<2xi64>, f64 = dense<32> : vector<2xi64>,
  !llvm.ptr = dense<32> : vector<4xi64>, !llvm.ptr<1> = dense<[16, 16, 32]> : vector<3xi64>,
  "dlti.stack_alignment" = 128 : i64, "dlti.mangling_mode" = "e", "dlti.legal_int_widths" = array<i32: 8, 32>,
  "dlti.alloca_memory_space" = 5 : ui64, "dlti.global_memory_space" = 1 : ui64, "dlti.program_memory_space" = 2 : ui64,
  "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>} {
  func.func @f(%i: index) { return }
}

// -----
module attributes {llvm.data_layout = "e-p:32:32", dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", index = 32>} {
  func.func @f(%i: index) { return }
}
