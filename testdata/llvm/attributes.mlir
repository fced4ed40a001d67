// Attributes that are left out, or are carried over otherwise than upstream does. The others are in attributes/.
func.func private @take(i8 {llvm.signext, llvm.noundef}, !llvm.ptr {llvm.byval = i64}) -> (i1 {llvm.zeroext}) // emits: declare zeroext i1 @take(i8 signext noundef, ptr byval(i64))
func.func private @fast() attributes {CConv = #llvm.cconv<fastcc>}
func.func private @printf(!llvm.ptr) -> i32 attributes {func.varargs = true}
func.func @calls(%x: i8, %p: !llvm.ptr, %n: index) {
  %r = call @take(%x, %p) : (i8, !llvm.ptr) -> i1 // emits: call zeroext i1 @take(i8 signext %x, ptr byval(i64) %p)
  call @fast() : () -> () // note: convention of its callee // emits: call fastcc void @fast()
  %count = call @printf(%p) : (!llvm.ptr) -> i32 // note: var_callee_type // emits: call i32 (ptr, ...) @printf(ptr %p)
  call @fast() {CConv = #llvm.cconv<fastcc>, llvm.mmra = #llvm.mmra_tag<"a":"b">} : () -> () // note: llvm.mmra is left out
  scf.for %i = %n to %n step %n { // note: loop_annotation is left out
  } {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return
}
func.func private @noalias(memref<f32> {llvm.noalias}) // note: upstream 22 drops it // emits: (ptr, ptr noalias, i64)
func.func private @unsuited(i32 {llvm.nonnull}) // note: it is for a pointer, and this becomes i32
func.func private @result() -> (!llvm.ptr {llvm.readonly}) // note: a result cannot have it
func.func private @odd(!llvm.ptr {llvm.align = 3}) attributes {alignment = "wide"} // note: no form for 3 // note: no form for "wide"
func.func private @other() attributes {nvvm.maxntid = array<i32: 1, 2, 3>, comdat = @group::@any} // note: nvvm.maxntid // note: comdat
func.func @unoptimised() attributes {optimize_none} { return } // emits: optnone noinline
func.func @wrapped(%x: i8 {llvm.signext}) attributes {llvm.emit_c_interface, CConv = #llvm.cconv<fastcc>} { return } // emits: call fastcc void @wrapped(i8 signext %arg0)
func.func @hints(%x: i32, %y: i32) -> (i32, i64) {
  %both = arith.ori %x, %y {isDisjoint} : i32 // note: isDisjoint is left out
  %wide = arith.extui %x {nonNeg} : i32 to i64 // note: nonNeg is left out
  return %both, %wide : i32, i64
}
