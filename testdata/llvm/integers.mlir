func.func @all(%a: i8, %b: i8) {
  %two = arith.constant 2 : i8
  %addi = arith.addi %a, %b : i8
  vector.print %addi : i8
  %subi = arith.subi %a, %b : i8
  vector.print %subi : i8
  %muli = arith.muli %a, %b : i8
  vector.print %muli : i8
  %divsi = arith.divsi %a, %b : i8
  vector.print %divsi : i8
  %divui = arith.divui %a, %b : i8
  vector.print %divui : i8
  %remsi = arith.remsi %a, %b : i8
  vector.print %remsi : i8
  %remui = arith.remui %a, %b : i8
  vector.print %remui : i8
  %andi = arith.andi %a, %b : i8
  vector.print %andi : i8
  %ori = arith.ori %a, %b : i8
  vector.print %ori : i8
  %xori = arith.xori %a, %b : i8
  vector.print %xori : i8
  %maxsi = arith.maxsi %a, %b : i8
  vector.print %maxsi : i8
  %maxui = arith.maxui %a, %b : i8
  vector.print %maxui : i8
  %minsi = arith.minsi %a, %b : i8
  vector.print %minsi : i8
  %minui = arith.minui %a, %b : i8
  vector.print %minui : i8
  %floordivsi = arith.floordivsi %a, %b : i8
  vector.print %floordivsi : i8
  %ceildivsi = arith.ceildivsi %a, %b : i8
  vector.print %ceildivsi : i8
  %ceildivui = arith.ceildivui %a, %b : i8
  vector.print %ceildivui : i8
  %shli = arith.shli %a, %two : i8
  vector.print %shli : i8
  %shrsi = arith.shrsi %a, %two : i8
  vector.print %shrsi : i8
  %shrui = arith.shrui %a, %two : i8
  vector.print %shrui : i8
  %eq = arith.cmpi eq, %a, %b : i8
  vector.print %eq : i1
  %slt = arith.cmpi slt, %a, %b : i8
  vector.print %slt : i1
  %sge = arith.cmpi sge, %a, %b : i8
  vector.print %sge : i1
  %ule = arith.cmpi ule, %a, %b : i8
  vector.print %ule : i1
  %ugt = arith.cmpi ugt, %a, %b : i8
  vector.print %ugt : i1
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  vector.print %carry : i1
  %s:2 = arith.mulsi_extended %a, %b : i8
  vector.print %s#1 : i8
  %u:2 = arith.mului_extended %a, %b : i8
  vector.print %u#1 : i8
  %i = arith.index_cast %a : i8 to index
  %j = index.castu %b : i8 to index
  %q = index.floordivs %i, %j
  %less = index.cmp slt(%i, %j)
  %either = arith.select %less, %q, %j : index
  vector.print %either : index
  %abs = math.absi %a : i8
  %zeros = math.ctlz %abs : i8
  vector.print %zeros : i8
  return
}
func.func @main() {
  %minus = arith.constant -100 : i8
  %three = arith.constant 3 : i8
  %down = arith.constant -7 : i8
  call @all(%minus, %three) : (i8, i8) -> ()
  call @all(%minus, %down) : (i8, i8) -> ()
  call @all(%three, %down) : (i8, i8) -> ()
  call @all(%three, %three) : (i8, i8) -> ()
  %divui = arith.divui %minus, %three : i8 // emits: which takes no instruction
  vector.print %divui : i8
  %remsi = arith.remsi %minus, %three : i8
  vector.print %remsi : i8
  %floordivsi = arith.floordivsi %minus, %three : i8
  vector.print %floordivsi : i8
  %ceildivsi = arith.ceildivsi %minus, %three : i8
  vector.print %ceildivsi : i8
  %minui = arith.minui %minus, %three : i8
  vector.print %minui : i8
  %maxsi = arith.maxsi %minus, %three : i8
  vector.print %maxsi : i8
  %shrui = arith.shrui %minus, %three : i8
  vector.print %shrui : i8
  %muli = arith.muli %minus, %three : i8
  vector.print %muli : i8
  return
}

func.func @by_name(%x: i32, %v: vector<4xi8>) -> (i32, vector<4xi8>) {
  %swapped = llvm.call_intrinsic "llvm.bswap"(%x) : (i32) -> i32 // emits: call i32 @llvm.bswap(i32 %x)
  %counts = llvm.call_intrinsic "llvm.ctpop.v4i8"(%v) : (vector<4xi8>) -> vector<4xi8>
  return %swapped, %counts : i32, vector<4xi8>
}
