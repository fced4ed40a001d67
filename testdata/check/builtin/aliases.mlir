// a case per line
#layout = strided<[2]>
!element = f32
!line = memref<4x!element, #layout>
!signature = (!line) -> !element
"acme.use"() {type = !signature, list = [#layout]} : () -> !line // want: hint unchecked
"acme.use"() : () -> !lien // want: error alias // fix: !line
"acme.use"() {layout = #missing} : () -> () // want: error alias "not defined"
!element = f64 // want: error alias "already"
!acme.own = f64 // want: error alias "dot"
!self = tuple<!self> // want: error alias
#early = [#late] // want: error alias "before"
#late = 1
// -----
// A broken alias has one error, however often it is used.
!broken = memref<4xnone> // want: error invalid-type
func.func private @user(!broken, tuple<!broken>)
// -----
// a case per line
#file = loc("a.c":1:2)
"acme.op"() : () -> () loc(unknown)
"acme.op"() : () -> () loc("a.c":1)
"acme.op"() : () -> () loc("a.c":1:2 to :8)
"acme.op"() : () -> () loc("a.c":1:2 to 3:4)
"acme.op"() : () -> () loc("name"("a.c":1:2))
"acme.op"() : () -> () loc(callsite("inner" at #file))
"acme.op"() : () -> () loc(fused<"why">[#file, unknown])
func.func @located(%a: i1 loc(#after)) { cf.br ^next(%a : i1) loc(#file) ^next(%b: i1 loc(#after)): return } loc(#after)
arith.constant true loc(#nowhere) // want: error alias
arith.constant true loc(3) // want: error syntax
arith.constant true loc(callsite("inner")) // want: error syntax
#after = loc("a.c":3:4)
