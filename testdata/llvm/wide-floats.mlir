// MLIR reads a decimal as an f64, whatever its type. Only hexadecimal gives all the bits of a wider float.
func.func @show(%x: f128) {
  %bits = arith.bitcast %x : f128 to i128
  %whole = vector.broadcast %bits : i128 to vector<1xi128>
  %halves = vector.bitcast %whole : vector<1xi128> to vector<2xi64>
  vector.print %halves : vector<2xi64>
  return
}

func.func @main() {
  %tenth = arith.constant 0.1 : f128
  call @show(%tenth) : (f128) -> ()
  %nan = arith.constant 0xFFFF800000000000123456789ABCDEF1 : f128
  call @show(%nan) : (f128) -> ()
  return
}
