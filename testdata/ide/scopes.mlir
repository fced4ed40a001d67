#pick = {callee = @helper}
module attributes {entry = @helper} {
  func.func private @helper()
//@ rename @helper => aid
//| was helper
//| #pick = {callee = @aid}
//| module attributes {entry = @aid} {
//| func.func private @aid()
//| foreign.call @aid() : () -> ()
//| foreign.call @aid() : () -> ()
//| func.call @aid() : () -> ()
  func.func @user() attributes {uses = #pick} {
    foreign.call @helper() : () -> ()
//@ definition @helper
//| func.func private «@helper»()
    foreign.region {
      foreign.call @helper() : () -> ()
      func.call @helper() : () -> ()
    }
    return
  }
  module @inner {
    func.func private @helper()
//@ references @helper
//| func.func private «@helper»()  (defines)
  }
}
// -----
func.func @loop(%m: memref<4x4xf32>, %n: index, %x: f32, %c: i1) {
  %r = scf.for %i = %n to %n step %n iter_args(%acc = %x) -> (f32) {
//@ signature (%acc = |%x
//| scf.for %i = %lower to %upper step %step (iter_args(%acc = «%init») -> (type))? { ... }
//@ complete (%acc = %|x
//| %x → %x  (f32)
//| %x → %m  (memref<4x4xf32>)
//| %x → %n  (index)
    scf.yield %
//@ complete %|
//| % → %acc  (f32)
//| % → %x  (f32)
//| % → %i  (index)
  }
  %v = memref.subview %m[0, 0] [2, 2] [1, 1]
    : memref<4x4xf32> to·
//@ complete to·|
//| memref<2x2xf32, strided<[4, 1]>>  (inferred)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//| vector  ⇥ vector<${1:4}x${2:f32}>
//@ signature to·|
//| memref.subview %source[offsets] [sizes] [strides] : source-type to «result-type»
  %w = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<4x4xf32> to
    mem
//@ complete mem|
//| mem → memref<2x2xf32, strided<[4, 1]>>  (inferred)
//| mem → memref  ⇥ memref<${1:4x4}x${2:f32}>
  memref.store %x, %m[%n, %n] : memref<4x4xf32>
//@ complete store %x, %|m
//| %m → %m  (memref<4x4xf32>)
//| %m → %w
//| %m → %v
  %z = foreign.op %
//@ complete op %|
//| % → %r  (f32)
//| % → %m  (memref<4x4xf32>)
//| % → %n  (index)
  %u = memref.alloc() {alignment = 8} :·
//@ complete :·|
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//| vector  ⇥ vector<${1:4}x${2:f32}>
//| tensor  ⇥ tensor<${1:4x4}x${2:f32}>
  scf.if %
//@ complete %|
//| % → %c  (i1)
//| % → %u
//| % → %z
  return
}
func.func @typing(%a:·
//@ complete :·|
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//| vector  ⇥ vector<${1:4}x${2:f32}>
//| tensor  ⇥ tensor<${1:4x4}x${2:f32}>
//@ signature :·|
//| func.func @name(%arg: «type») (-> type)? { ... }
// -----
foreign.pattern {
  %root = operation "a.b"
//@ rename %root => first
//| was root
//| %first = operation "a.b"
//| rewrite %first {
//| erase %first
  rewrite %root {
    erase %root
  }
}
// -----
func.func @f(%queue: i32) {
//@ references %queue
//| func.func @f(«%queue»: i32) {  (defines)
//| foreign.run async(«%queue»: i32) {
  foreign.run async(%queue: i32) {
  }
  foreign.isolated(%queue: f32) {
  }
  return
}
