// a case per line
!number = i32
func.func private @pair(i32 {acme.tag}, f32) -> (i32 {acme.tag = 1}, f32) attributes {note = "any"}
func.func nested @named(%a: i32 loc("a.c":1:1))
func.func public @higher(%f: () -> i1) -> (() -> i1) { return %f : () -> i1 }
func.func @"with spaces"() { func.return }
memref.global @data : memref<f32>
func.func @a() // want: error symbol "private" // fix: private
func.func public @b() // want: error symbol
func.func @c() {} // want: error terminator
func.func @d(%x: i32) { arith.addi %x, %x : i32 } // want: error terminator
func.func @e() { return "acme.more"() : () -> () } // want: hint unchecked // want: error terminator "more ops follow"
func.func @f() -> i32 { return } // want: error signature "returns 1 value"
func.func @g(%x: i64) -> i32 { return %x : i64 } // want: error signature
func.func private @h(i32 {tag}) // want: error attribute "dialect"
func.func private @i() -> (i32 {tag}) // want: error attribute
func.func private @j(%a: i32, i32) // want: error syntax
func.func @k(%a: i32, %a: i32) { return } // want: error redefined
func.func @l(%a: i32) { ^entry: return } // want: error region "no label"
func.func @m(i32) { ^entry(%a: i32): return }
func.func @n(i32) { ^entry(%a: i64): return } // want: error signature
func.func @o(i32) { return } // want: error signature
func.func @p() { func.func private @inner() return } // want: error placement
"func.func"() <{sym_name = "q", function_type = i32}> ({}) : () -> () // want: error attribute
"func.func"() <{sym_name = "r", sym_visibility = "private", function_type = (i32) -> (), arg_attrs = [{}, {}]}> ({}) : () -> () // want: error attribute "1 dictionary"
"func.func"() <{sym_name = "s", sym_visibility = "private", function_type = () -> ()}> : () -> () // want: error region
func.func @calls(%n: i32, %x: f32, %f: (i32) -> f32) {
  %r:2 = call @pair(%n, %x) : (i32, f32) -> (i32, f32)
  func.call @"with spaces"() : () -> ()
  call @pair(%n) : (i32) -> (i32, f32) // want: error signature "takes 2 values"
  call @pair(%n, %n) : (i32, i32) -> (i32, f32) // want: error signature
  call @pair(%n, %x) : (i32, f32) -> i32 // want: error signature "returns (i32, f32)"
  call @piar(%n, %x) : (i32, f32) -> (i32, f32) // want: error symbol // fix: @pair
  call @data() : () -> () // want: error symbol "is a memref.global"
  call @outer::@inner() : () -> () // want: error attribute
  call @named(%n) : !number // want: error op-type "function type"
  %y = call_indirect %f(%n) : (i32) -> f32
  call_indirect %f() : (i32) -> f32 // want: error signature
  call_indirect %f(%x) : (i32) -> f32 // want: error use-type
  call_indirect %n() : i32 // want: error op-type
  "func.call_indirect"(%f, %n) : ((i32) -> f32, i32) -> i1 // want: error signature
  constant @named : (i32) -> ()
  constant @named : () -> () // want: error signature
  constant @nowhere : () -> () // want: error symbol
  scf.execute_region { func.return } // want: error placement
  scf.execute_region { call @named(%n) : (i32) -> () scf.yield } // want: error unknown-op // fix: func.call
  return
}
// -----
func.func @noProperties() {
  "func.return"() <{early = true}> : () -> () // want: error attribute "has no properties"
}
