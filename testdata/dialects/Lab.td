// A dialect for tests, with an op for each thing that TableGen can say.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Lab_Dialect : Dialect {
  let name = "lab";
  let cppNamespace = "::lab";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

class Lab_Op<string mnemonic, list<Trait> traits = []> : Op<Lab_Dialect, mnemonic, traits>;

def Lab_Box : TypeDef<Lab_Dialect, "Box"> {
  let mnemonic = "box";
  let summary = "a box";
  let parameters = (ins "::mlir::Type":$content);
  let assemblyFormat = "`<` $content `>`";
}

def Lab_Speed : I32EnumAttr<"Speed", "a speed", [I32EnumAttrCase<"Slow", 0, "slow">, I32EnumAttrCase<"Fast", 1, "fast">]> {
  let genSpecializedAttr = 0;
  let cppNamespace = "::lab";
}

def Lab_SpeedAttr : EnumAttr<Lab_Dialect, Lab_Speed, "speed"> {
  let assemblyFormat = "`<` $value `>`";
}

def Lab_Map : TypeDef<Lab_Dialect, "Map"> {
  let mnemonic = "map";
  let parameters = (ins "::mlir::Type":$key, "::mlir::Type":$value);
  let assemblyFormat = "`<` $key `->` $value `>`";
}

def Lab_Text : TypeDef<Lab_Dialect, "Text", [], "::lab::BitsType"> {
  let mnemonic = "text";
}

// Types of which only C++ knows.
def Lab_Bits : Type<CPred<"::llvm::isa<::lab::BitsType>($_self)">, "some bits", "::lab::BitsType">;
def Lab_Clock : Type<CPred<"::lab::isClock($_self)">, "a clock">,
                BuildableType<"::lab::ClockType::get($_builder.getContext(), 1)">;

multiclass Lab_Arithmetic<string stem> {
  foreach kind = ["signed", "unsigned"] in
    def _#kind#Op : Lab_Op<stem # "_" # kind, [Pure, SameOperandsAndResultType]> {
      let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
      let results = (outs AnyInteger:$result);
      let assemblyFormat = "operands attr-dict `:` type($result)";
    }
}
defm Lab_Max : Lab_Arithmetic<"max">;

def Lab_SelectOp : Lab_Op<"select", [AllTypesMatch<["then", "otherwise", "result"]>]> {
  let arguments = (ins I1:$condition, AnyType:$then, AnyType:$otherwise);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type($condition) `,` type($result)";
}

def Lab_KeepOp : Lab_Op<"keep", [AllTypesMatch<["inputs", "outputs"]>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$inputs attr-dict `:` type($inputs)";
}

def Lab_WrapOp : Lab_Op<"wrap", [
    TypesMatchWith<"the box holds the value", "value", "box", "::lab::BoxType::get($_ctxt, $_self)">]> {
  let arguments = (ins AnyType:$value);
  let results = (outs Lab_Box:$box);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Lab_ShakeOp : Lab_Op<"shake"> {
  let summary = "Shakes a box";
  let description = [{
    # Shaking
    A [link](https://example.org), <b>HTML</b> and *stars* stay
    text, but `a<b>` is code.
    - one
    - two
  }];
  let arguments = (ins Lab_Box:$box, OptionalAttr<Lab_SpeedAttr>:$speed);
  let assemblyFormat = "$box ($speed^)? attr-dict `:` type($box)";
}

def Lab_RunOp : Lab_Op<"run", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<Index>:$threads, Variadic<Index>:$offsets, DenseI64ArrayAttr:$static_offsets,
                       OptionalAttr<ConfinedAttr<I32Attr, [IntPositive]>>:$tries, UnitAttr:$quiet);
  let assemblyFormat = [{
    custom<DynamicIndexList>($offsets, $static_offsets)
    oilist(`threads` `(` $threads `)` | `tries` $tries | `quiet` $quiet) attr-dict
  }];
}

def Lab_TuneOp : Lab_Op<"tune"> {
  let arguments = (ins I64Attr:$level);
  let assemblyFormat = "prop-dict attr-dict";
}

def Lab_NoteOp : Lab_Op<"note"> {
  let arguments = (ins AnyAttr:$from, AnyAttr:$to);
  let assemblyFormat = "$from `->` $to attr-dict";
}

def Lab_DoneOp : Lab_Op<"done", [Terminator, HasParent<"RaceOp">]> {
  let assemblyFormat = "attr-dict";
}

def Lab_RaceOp : Lab_Op<"race"> {
  let regions = (region VariadicRegion<SizedRegion<1>>:$lanes);
  let assemblyFormat = "attr-dict-with-keyword $lanes";
}

def Lab_CircuitOp : Lab_Op<"circuit", [NoTerminator, RegionKindInterface]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}

def Lab_ForkOp : Lab_Op<"fork", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "$targets attr-dict";
}

def Lab_TickOp : Lab_Op<"tick"> {
  let arguments = (ins Lab_Clock:$clock);
  let assemblyFormat = "$clock attr-dict";
}

def Lab_FlipOp : Lab_Op<"flip", [SameOperandsAndResultType]> {
  let arguments = (ins Lab_Bits:$bits);
  let results = (outs Lab_Bits:$flipped);
  let assemblyFormat = "$bits attr-dict `:` type($bits)";
}

def Lab_SayOp : Lab_Op<"say"> {
  let arguments = (ins Lab_Text:$text);
  let assemblyFormat = "$text attr-dict `:` type($text)";
}

// Ops that C++ parses, in whole or in part.

def Lab_OddOp : Lab_Op<"odd"> {
  let summary = "Has a syntax of its own";
  let arguments = (ins F32:$value);
  let hasCustomAssemblyFormat = 1;
}

def Lab_HalfOp : Lab_Op<"half"> {
  let arguments = (ins F32:$value, OptionalAttr<StrAttr>:$remark);
  let assemblyFormat = "$value (`with` custom<Remark>($remark)^)? attr-dict";
}

def Lab_ReleaseOp : Lab_Op<"release"> {
  let arguments = (ins Arg<AnyMemRef, "", [MemFree]>:$buffer);
  let hasCustomAssemblyFormat = 1;
}

def Lab_TaskOp : Lab_Op<"task", [IsolatedFromAbove]> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def Lab_FuncOp : Lab_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$code);
  let hasCustomAssemblyFormat = 1;
}

def Lab_ReturnOp : Lab_Op<"return", [Terminator]> {
  let assemblyFormat = "attr-dict";
}
