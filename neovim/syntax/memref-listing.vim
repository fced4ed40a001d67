" Lowered code in the preview: LLVM IR, SPIR-V and AMDGPU assembly, and MLIR.
if exists('b:current_syntax')
  finish
endif

syntax match memrefOpcode /\v(^\s*|\= )@<=\.?\a[0-9A-Za-z_.]*/
syntax match memrefLabel /\v^\^?[0-9A-Za-z_$.-]+\ze[:(]/
syntax match memrefNumber /\v-?<(0x\w+|\d+(\.\d*(e[+-]?\d+)?)?)>/
syntax match memrefType /\v<(b?f\d+|i\d+|half|bfloat|float|double|ptr|void|label)>/
syntax match memrefValue /\v\%[0-9A-Za-z_$.-]+/
syntax match memrefSymbol /\v\@[0-9A-Za-z_$.-]+/
syntax match memrefString /"[^"]*"/
syntax match memrefComment /\v(;|\/\/).*/

highlight default link memrefOpcode Statement
highlight default link memrefLabel Label
highlight default link memrefNumber Number
highlight default link memrefType Type
highlight default link memrefValue Identifier
highlight default link memrefSymbol Function
highlight default link memrefString String
highlight default link memrefComment Comment

let b:current_syntax = 'memref-listing'
