// a case per line
ub.poison : memref<4xf32>
ub.poison <#ub.poison> : i32
ub.poison <3> : i32 // want: error attribute
func.func @never() -> i32 { ub.unreachable }
func.func @more() { ub.unreachable "acme.more"() : () -> () } // want: hint unchecked // want: error terminator
