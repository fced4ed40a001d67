   #set = #foreign.set<a,··
     b>
module {··
// déjà vu··
      func.func @f(%c: i1,
                   %x: f32) {
scf.if %c {
·
"foreign.op"() ({
    ^bb0:
foreign.end   %x // stays  as  it is
    }) : () -> ()
        } else {
  // nothing
}
cf.br ^exit
            ^exit:
return
}
  }
// -----
func.func @unclosed() {··
      return
//@ format
//| #set = #foreign.set<a, ·
//|      b>
//| module {
//|   // déjà vu
//|   func.func @f(%c: i1,
//|                %x: f32) {
//|     scf.if %c {
//|
//|       "foreign.op"() ({
//|       ^bb0:
//|         foreign.end   %x // stays  as  it is
//|       }) : () -> ()
//|     } else {
//|       // nothing
//|     }
//|     cf.br ^exit
//|   ^exit:
//|     return
//|   }
//| }
//| // -----
//| func.func @unclosed() {
//|       return
