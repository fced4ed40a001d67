// disable: unused-value
// a case per line
module { }
module @outer attributes {acme.tag, sym_visibility = "private"} { module @inner { func.func private @f() } }
builtin.module { %late = arith.xori %early, %early : i1 %early = arith.constant true }
module attributes {tag} { } // want: error attribute "dialect"
module attributes {"t\61g"} { } // want: error attribute "dialect"
module @outer { } // want: error redefined
module @hidden attributes {sym_visibility = "secret"} { } // want: error attribute
module { ^bb0(%a: i1): } // want: error signature
module { func.return } // want: error placement
module { func.func @caller() { call @top() : () -> () return } } // want: error symbol
"builtin.module"() ({ }) : () -> () // want: error region
func.func private @top()
%one = unrealized_conversion_cast to i1
builtin.unrealized_conversion_cast %one, %one : i1, i1 to f32, index {acme.tag}
"builtin.unrealized_conversion_cast"(%one) : (i1) -> () // want: error result-count
modul { } // want: error unknown-op // fix: module
// -----
// a case per line
!binary = (i32, i32) -> i32
#equal = {predicate = 0}
#list = [0]
func.func @genericForm(%n: i32, %m: memref<4xf32>, %i: index) {
  "arith.addi"(%n, %n) <{overflowFlags = #arith.overflow<nsw>}> {acme.tag} : (i32, i32) -> i32
  "arith.addi"(%n, %n) : !binary
  "arith.cmpi"(%n, %n) {predicate = 0} : (i32, i32) -> i1
  "arith.cmpi"(%n, %n) <#equal> : (i32, i32) -> i1
  "arith.cmpi"(%n, %n) <#list> : (i32, i32) -> i1 // want: error attribute "dictionary"
  "arith.cmpi"(%n, %n) <#gone> : (i32, i32) -> i1 // want: error alias
  "arith.addi"(%n, %n) <1> : !binary // want: error attribute "dictionary"
  "acme.op"() <1 : i32> : () -> () // want: hint unchecked
  "acme.op"() <#acme.mode<fast>> : () -> ()
  "acme.op"() <> : () -> () // want: error syntax
  "arith.cmpi"(%n, %n) : (i32, i32) -> i1 // want: error attribute "predicate"
  "arith.addi"(%n, %n) <{overflowFlags = 1}> : !binary // want: error attribute
  "arith.addi"(%n, %n) : (i32) -> i32 // want: error operand-count
  "arith.addi"(%n, %n) ({ }) : !binary // want: error region "0 regions"
  "arith.addi"(%n, %n) // want: error syntax
  "arith.adddi"(%n, %n) : !binary // want: error unknown-op // fix: arith.addi
  arith.nothing_like_it // want: error unknown-op // fix: none
  "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> (memref<f32>, memref<f32>) // want: error result-count
  "memref.realloc"(%m, %i, %i) : (memref<4xf32>, index, index) -> memref<?xf32> // want: error operand-count "one value"
  "acme.op"(%n) <{any = 1}> ({ ^bb0(%a: f32): "acme.end"(%a) : (f32) -> () }, { }) : (i32) -> ()
  "acme.op"(%n) : (i64) -> () // want: error use-type
  "acme.op"(%gone) : (i32) -> () // want: error undefined
  "acme.op"() ({ arith.addf %n, %n : i32 }) : () -> () // want: error op-type
  return
}
// -----
// a case per line
func.func @resultGroups() {
  %pair:2, %last = "acme.three"() : () -> (i1, i8, f32)
  %0, %$odd.name-1 = "acme.two"() : () -> (i1, i1)
  "acme.use"(%pair, %pair#0, %pair#1, %last#0, %$odd.name-1) : (i1, i1, i8, f32, i1) -> ()
  arith.addi %pair#1, %pair#0 : i8 // want: error use-type
  arith.negf %last#1 : f32 // want: error undefined
  arith.negf %lsat : f32 // want: error undefined // fix: %last
  %few:2 = "acme.three"() : () -> (i1, i8, f32) // want: error result-count
  %none:0 = "acme.nothing"() : () -> () // want: error syntax
  %same, %same = "acme.two"() : () -> (i1, i1) // want: error redefined
  return
}
// -----
#name = "f"
#whole = {sym_name = "g", function_type = () -> (), sym_visibility = "private"}
"func.func"() <{sym_name = #name, function_type = () -> (), sym_visibility = "private"}> ({ }) : () -> ()
"func.func"() <#whole> ({ }) : () -> ()
func.func @calls_by_alias() {
  call @f() : () -> ()
  call @g() : () -> ()
  return
}
// -----
#name = "f"
"func.func"() <{sym_name = #name, function_type = () -> (), sym_visibility = "private"}> ({ }) : () -> ()
func.func private @f() // want: error redefined
