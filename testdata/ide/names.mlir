#gpu = affine_map<(d) -> (d + 1)>
//@ rename #gpu => next
//| was gpu
//| #next = affine_map<(d) -> (d + 1)>
//| %j = affine.apply #next(%i)
//@ rename #gpu => a.b
//| refused: MLIR does not allow the name '#a.b' here
!buffer = memref<8xf32>
!other = f32
//@ rename !other => !buffer
//| refused: !buffer is already in use on line 2
gpu.module @kernels {
  gpu.func @run() kernel {
//@ rename @run => start
//| was run
//| gpu.func @start() kernel {
//| gpu.launch_func @kernels::@start blocks in (%0, %0, %0) threads in (%0, %0, %0)
    %t = "gpu.thread_id"() <{dimension = #gpu<dim x>}> : () -> index
    gpu.return
  }
}
func.func private @"café"()
//@ references @
//| func.func private «@"café"»()  (defines)
//| call «@"caf\C3\A9"»() {note = "é %m"} : () -> () // %m
//@ rename @ => run
//| refused: @run is already in use on line 11
//@ rename @ => a"b
//| was "café"
//| func.func private @"a\22b"()
//| call @"a\22b"() {note = "é %m"} : () -> () // %m
func.func @run(%m: !buffer, %0: index, %c: i1) {
//@ definition !buffer
//| «!buffer» = memref<8xf32>
//@ rename %0 => n
//| was 0
//| func.func @run(%m: !buffer, %n: index, %c: i1) {
//| gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n)
//| %x = affine.load %m[%n -1] : !buffer
//@ rename %m => i
//| refused: %i is already in use on line 15
//@ rename %m => 1x
//| refused: MLIR does not allow the name '%1x' here
//@ colours
//| func.func op, @run function+defines, %m value+defines+argument, !buffer type, %0 value+defines+argument, index type, %c value+defines+argument, i1 type
  call @"caf\C3\A9"() {note = "é %m"} : () -> () // %m
  gpu.launch_func @kernels::@run blocks in (%0, %0, %0) threads in (%0, %0, %0)
//@ definition @run
//| gpu.func «@run»() kernel {
  %x = affine.load %m[%0-1] : !buffer
  affine.for %i = 0 to 4 {
    %j = affine.apply #gpu(%i)
//@ references %i
//| affine.for «%i» = 0 to 4 {  (defines)
//| %j = affine.apply #gpu(«%i»)
//@ rename %j => x
//| refused: %x is already in use on line 14
  }
  affine.for %i = 0 to 4 {
//@ rename %i => j
//| was i
//| affine.for %j = 0 to 4 {
  }
  %r:2 = "test.pair"() : () -> (i1, i1)
  cf.cond_br %r#1, ^a, ^b
//@ rename %r => pair
//| was r
//| %pair:2 = "test.pair"() : () -> (i1, i1)
//| cf.cond_br %pair#1, ^a, ^b
//@ rename ^a => then
//| was a
//| cf.cond_br %r#1, ^then, ^b
//| ^then:
//@ rename ^a => b
//| refused: ^b is already in use on line 24
^a:
  cf.br ^b
^b:
//@ references ^b
//| cf.cond_br %r#1, ^a, «^b»
//| cf.br «^b»
//| «^b»:  (defines)
  return
}
// -----
!buffer = i8
//@ references !buffer
//| «!buffer» = i8  (defines)
