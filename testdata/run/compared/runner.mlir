// The functions of MLIR's runner and of the C library.
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI64(memref<*xi64>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI8(memref<3xi8>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @printF32(f32)
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @rtclock() -> f64
func.func private @tanhf(f32) -> f32
func.func private @hypot(f64, f64) -> f64
func.func private @putchar(i32) -> i32

memref.global "private" constant @cube : memref<2x3x2xf32> =
  dense<[[[1.5, -0.0], [1.0e6, 100000.0], [1.0e-5, 0.0001]], [[0x7F800000, 0xFF800000], [123456.7, 0.1], [3.0, 4.0]]]>
memref.global "private" constant @one : memref<i64> = dense<-7>
memref.global "private" constant @letters : memref<3xi8> = dense<[97, 98, 99]>
memref.global "private" constant @halves : memref<1x2xf16> = dense<[[0.1, 2.0]]>
memref.global "private" constant @pairs : memref<2xcomplex<f32>> = dense<[(1.0, -2.5), (0.0, 3.0)]>

func.func @main() {
  %cube = memref.get_global @cube : memref<2x3x2xf32>
  %any = memref.cast %cube : memref<2x3x2xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%any) : (memref<*xf32>) -> ()
  call @printNewline() : () -> ()
  %part = memref.subview %cube[1, 1, 1] [1, 2, 1] [1, 1, 1] : memref<2x3x2xf32> to memref<2x1xf32, strided<[2, 1], offset: 9>>
  %anyPart = memref.cast %part : memref<2x1xf32, strided<[2, 1], offset: 9>> to memref<*xf32>
  call @printMemrefF32(%anyPart) : (memref<*xf32>) -> ()
  %differences = call @verifyMemRefF32(%anyPart, %anyPart) : (memref<*xf32>, memref<*xf32>) -> i64
  call @printI64(%differences) : (i64) -> ()

  %one = memref.get_global @one : memref<i64>
  %anyOne = memref.cast %one : memref<i64> to memref<*xi64>
  call @printMemrefI64(%anyOne) : (memref<*xi64>) -> ()
  %letters = memref.get_global @letters : memref<3xi8>
  %anyLetters = memref.cast %letters : memref<3xi8> to memref<*xi8>
  call @printMemrefI8(%anyLetters) : (memref<*xi8>) -> ()
  call @printMemref1dI8(%letters) : (memref<3xi8>) -> ()
  %halves = memref.get_global @halves : memref<1x2xf16>
  %anyHalves = memref.cast %halves : memref<1x2xf16> to memref<*xf16>
  call @printMemrefF16(%anyHalves) : (memref<*xf16>) -> ()
  %pairs = memref.get_global @pairs : memref<2xcomplex<f32>>
  %anyPairs = memref.cast %pairs : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%anyPairs) : (memref<*xcomplex<f32>>) -> ()

  %minus = memref.load %one[] : memref<i64>
  %third = arith.constant 0.333333333333 : f64
  %length = call @hypot(%third, %third) : (f64, f64) -> f64
  call @printOpen() : () -> ()
  call @printI64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF64(%length) : (f64) -> ()
  call @printClose() : () -> ()
  %newline = arith.constant 10 : i32
  %echo = call @putchar(%newline) : (i32) -> i32
  %code = arith.extsi %echo : i32 to i64
  call @printI64(%code) : (i64) -> ()
  %half = arith.constant 0.5 : f32
  %tanh = call @tanhf(%half) : (f32) -> f32
  call @printF32(%tanh) : (f32) -> ()
  %start = call @rtclock() : () -> f64
  %end = call @rtclock() : () -> f64
  %ordered = arith.cmpf ole, %start, %end : f64
  %flag = arith.extui %ordered : i1 to i64
  call @printI64(%flag) : (i64) -> ()
  return
}
