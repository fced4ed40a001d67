" Neovim has no syntax for MLIR. The server's semantic tokens refine these colours.
if exists('b:current_syntax')
  finish
endif

syntax match mlirOp /\v<\a\w*(\.[0-9A-Za-z_$]+)+/
syntax keyword mlirOp module return call
syntax keyword mlirKeyword to step into else iter_args ins outs private public attributes loc
syntax match mlirType /\v(<|x@<=)(index|none|[su]?i\d+|[bt]?f\d+(E\d+M\d+\w*)?)>/
syntax match mlirType /\v<(memref|vector|tensor|complex|tuple|strided|affine_map|affine_set|dense|array)\ze\</
syntax match mlirNumber /\v-?(<|x@<=)(0x\x+>|\d+(\.\d*([eE][+-]?\d+)?)?)|<(true|false)>/
syntax match mlirValue /\v[%^][0-9A-Za-z_$.-]+/
syntax match mlirAlias /\v[#!]\h[0-9A-Za-z_$.]*/
syntax match mlirSymbol /\v\@[0-9A-Za-z_$.]+/
syntax region mlirString start=/"/ skip=/\\./ end=/"/ oneline
syntax match mlirComment "//.*" contains=mlirDirective,@Spell
syntax match mlirDirective /\v<(RUN|CHECK[0-9A-Z_-]*):|<expected-\w+/ contained

highlight default link mlirOp Statement
highlight default link mlirKeyword Keyword
highlight default link mlirType Type
highlight default link mlirNumber Number
highlight default link mlirValue Identifier
highlight default link mlirAlias Macro
highlight default link mlirSymbol Function
highlight default link mlirString String
highlight default link mlirComment Comment
highlight default link mlirDirective SpecialComment

let b:current_syntax = 'mlir'
