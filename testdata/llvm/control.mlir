func.func @collatz(%start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %end:2 = scf.while (%n = %start, %steps = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %n, %c1 : i32
    scf.condition(%more) %n, %steps : i32, i32
  } do {
  ^bb0(%n: i32, %steps: i32):
    %odd = arith.trunci %n : i32 to i1
    %next = scf.if %odd -> i32 {
      %tripled = arith.muli %n, %c3 : i32
      %up = arith.addi %tripled, %c1 : i32
      scf.yield %up : i32
    } else {
      %halved = arith.shrui %n, %c1 : i32
      scf.yield %halved : i32
    }
    %counted = arith.addi %steps, %c1 : i32
    scf.yield %next, %counted : i32, i32
  }
  return %end#1 : i32
}
func.func @branches(%k: i32, %a: memref<?xi32>, %b: memref<?xi32>) -> memref<?xi32> {
  %even = arith.trunci %k : i32 to i1
  cf.switch %k : i32, [default: ^choose, 1: ^done(%a : memref<?xi32>), 2: ^done(%b : memref<?xi32>)]
^choose:
  cf.cond_br %even, ^done(%b : memref<?xi32>), ^done(%a : memref<?xi32>)
^never:
  cf.br ^choose
^done(%m: memref<?xi32>):
  return %m : memref<?xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %a = memref.alloc(%c1) : memref<?xi32>
  %b = memref.alloc(%c5) : memref<?xi32>
  %count = func.constant @collatz : (i32) -> i32
  %last:2 = scf.for %i = %c1 to %c5 step %c1 iter_args(%p = %a, %q = %b) -> (memref<?xi32>, memref<?xi32>) { // emits: %i.next = add i64 %i, 1
    %k = arith.index_cast %i : index to i32
    %steps = func.call_indirect %count(%k) : (i32) -> i32
    vector.print %steps : i32
    %m = func.call @branches(%k, %p, %q) : (i32, memref<?xi32>, memref<?xi32>) -> memref<?xi32>
    %size = memref.dim %m, %c0 : memref<?xi32>
    %chosen = scf.index_switch %i -> index
    case 2 { scf.yield %c0 : index }
    case 3 { scf.yield %i : index }
    default { scf.yield %size : index }
    vector.print %chosen : index
    scf.yield %q, %p : memref<?xi32>, memref<?xi32>
  }
  %size = memref.dim %last#0, %c0 : memref<?xi32>
  %small = arith.cmpi ult, %size, %c5 : index
  cf.assert %small, "the buffers were swapped an even number of times"
  %picked = scf.execute_region -> index {
    cf.cond_br %small, ^yes, ^no
  ^yes:
    scf.yield %c5 : index
  ^no:
    scf.yield %c1 : index
  }
  %sum = scf.parallel (%i, %j) = (%c0, %c1) to (%picked, %c5) step (%c1, %c1) init (%c1) -> index {
    %term = arith.muli %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%x: index, %y: index):
      %z = arith.addi %x, %y : index
      scf.reduce.return %z : index
    }
  }
  vector.print %sum : index
  scf.forall (%i, %j) in (2, %size) {
    vector.print %i : index
  }
  return
}
