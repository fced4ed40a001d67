!image = memref<8x8xf32>
#shift = affine_map<(d) -> (d + 1)>
memref.global @table : memref<4xi32>
gpu.module @kernels {
  gpu.func @run() kernel { gpu.return }
}
func.func private @scale(%by: f32, %times: index) -> i32
func.func @f(%m: !image, %i: index, %x: f32, %n: i32, %bytes: memref<64xi8>) -> f32 {
  subv
//@ complete subv|
//| subv → memref.subview  ⇥ ${1:%result} = memref.subview ${2:%source}[${3:%offsets}] [${4:%sizes}] [${5:%strides}] : ${6:source-type} to ${7:result-type}
  %a = memref.al
//@ complete memref.al|
//| memref.al → memref.alloc  ⇥ memref.alloc(${1:%dynamicSizes}) : ${2:memref-type}
//| memref.al → memref.alloca  ⇥ memref.alloca(${1:%dynamicSizes}) : ${2:memref-type}
//| memref.al → memref.alloca_scope  ⇥ memref.alloca_scope {
//| 	$1
//| \}
  scf.fo
//@ complete fo|
//| scf.fo → scf.for  ⇥ scf.for ${1:%i} = ${2:%lower} to ${3:%upper} step ${4:%step} {
//| 	$5
//| \}
//| scf.fo → scf.forall  ⇥ scf.forall (${1:%i}) in (${2:%count}) {
//| 	$3
//| \}
  ret
//@ complete ret|
//| ret → return  ⇥ return
//| ret → memref.assume_alignment  ⇥ ${1:%result} = memref.assume_alignment ${2:%memref}, ${3:16} : ${4:memref-type}
//| ret → memref.atomic_rmw  ⇥ ${1:%result} = memref.atomic_rmw ${2|addf,addi,andi,assign,maximumf,maxnumf,maxs,maxu,minimumf,minnumf,mins,minu,mulf,muli,ori,xori|} ${3:%value}, ${4:%memref}[${5:%indices}] : (${6:value-type}, ${7:memref-type}) -> ${8:result-type}
  %b = arith.cmpi·
//@ complete cmpi·|
//| eq  (predicate)
//| ne  (predicate)
//| slt  (predicate)
//@ signature cmpi·|
//| arith.cmpi «predicate», %lhs, %rhs : lhs-type
  %c = memref.load %
//@ complete load %|
//| % → %m  (memref<8x8xf32>)
//| % → %bytes  (memref<64xi8>)
//| % → %b
  %d = memref.load %m[%i, %
//@ complete , %|
//| % → %i  (index)
//| % → %c
//| % → %b
//@ signature , %|
//| memref.load %memref[«%indices»] : memref-type
  %e = arith.addf %x, %
//@ complete , %|
//| % → %x  (f32)
//| % → %d
//| % → %c
  %f = memref.load %m[%i, %i] :·
//@ complete :·|
//| !image  (memref<8x8xf32>)
//| memref<8x8xf32>  (the operand's type)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//@ signature :·|
//| memref.load %memref[%indices] : «memref-type»
//@ complete %|f
//| nothing
  %g = memref.subview %m[2, 2] [1, 4] [1, 1] : !image to·
//@ complete to·|
//| memref<1x4xf32, strided<[8, 1], offset: 18>>  (inferred)
//| memref<4xf32, strided<[1], offset: 18>>  (inferred)
//| !image  (memref<8x8xf32>)
//@ signature [1, |4]
//| memref.subview %source[offsets] [«sizes»] [strides] : source-type to result-type
  %h = memref.collapse_shape %m [[0, 1]] : !image into·
//@ complete into·|
//| memref<64xf32>  (inferred)
//| !image  (memref<8x8xf32>)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
  %j = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 4, 8] : !image into mem
//@ complete into mem|
//| mem → memref<2x4x8xf32>  (inferred)
//| mem → memref  ⇥ memref<${1:4x4}x${2:f32}>
  %reshaped = memref.reshape %m(%bytes) : (!image,·
//@ signature !image,·|
//| memref.reshape %source(%shape) : (source-type, «shape-type») -> results-type
  %k = memref.transpose %m (i, j) -> (j, i) : !image to·
//@ complete to·|
//| memref<8x8xf32, strided<[1, 8]>>  (inferred)
//| !image  (memref<8x8xf32>)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
  %l = memref.reinterpret_cast %m to offset: [3], sizes: [2, 2], strides: [8, 1] : !image to·
//@ complete !image to·|
//| memref<2x2xf32, strided<[8, 1], offset: 3>>  (inferred)
//| !image  (memref<8x8xf32>)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//@ complete offset: |
//| nothing
  %o = memref.alloc() : memref<4x?xf
//@ complete xf|
//| f → f16
//| f → bf16
//| f → f32
//@ signature xf|
//| memref.alloc(%dynamicSizes) ([%symbolOperands])? (alignment = alignment)? : «memref-type»
  %p = memref.alloc() : memref<4x4xf32,·
//@ complete f32,·|
//| strided<[4, 1]>  (row-major)
//| strided<[4, 1], offset: ?>  (row-major, at any offset)
//| strided<[?, ?], offset: ?>  (any strides and offset)
  %q = memref.alloc() : memref<4x4xf32, #gpu
//@ complete #gpu|
//| #gpu → #gpu.address_space<workgroup>
//| #gpu → #gpu.address_space<private>
//| #gpu → #gpu.address_space<global>
  %r = affine.apply #
//@ complete #|
//| # → #shift  (affine_map<(d0) -> (d0 + 1)>)
  %s = memref.get_global @
//@ complete @|
//| @ → @table  ⇥ @table : memref<4xi32>
//| @ → @kernels  (gpu.module)
//| @ → @scale  ((f32, index) -> i32)
  %t = call @
//@ complete @|
//| @ → @scale  ⇥ @scale(${1:%by}, ${2:%times}) : (f32, index) -> i32
//| @ → @f  ⇥ @f(${1:%m}, ${2:%i}, ${3:%x}, ${4:%n}, ${5:%bytes}) : (memref<8x8xf32>, index, f32, i32, memref<64xi8>) -> f32
//| @ → @table  (memref<4xi32>)
  %u = call @scale(%
//@ complete (%|
//| % → %x  (f32)
//| % → %t
//| % → %s
  %v = call @scale(%x, %i) : (f32, index) ->·
//@ complete ->·|
//| i32  (the callee's result)
//| !image  (memref<8x8xf32>)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//@ complete (f32, |
//| index → index  (the operand's type)
//| index → !image  (memref<8x8xf32>)
//| index → memref
  gpu.launch_func @kernels::@
//@ complete ::@|
//| @ → @run  (() -> ())
  scf.for %w = %i to·
//@ complete to·|
//| nothing
//@ signature to·|
//| scf.for %i = %lower to «%upper» step %step (iter_args(%acc = %init) -> (type))? { ... }
//@ complete %w|
//| nothing
  %y = arith.constant 0 :·
//@ complete :·|
//| !image  (memref<8x8xf32>)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//| vector  ⇥ vector<${1:4}x${2:f32}>
  // a remark about %
//@ complete %|
//| nothing
  cf.br ^
//@ complete ^|
//| ^ → ^exit  (index)
^exit(%z: index):
  return %
//@ complete %|
//| % → %x  (f32)
//| % → %z  (index)
//| % → %y
}
