// A small dialect for ring buffers. It has no C++ and no build.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Ring_Dialect : Dialect {
  let name = "ring";
  let cppNamespace = "::ring";
  let useDefaultTypePrinterParser = 1;
}

def Ring_Cursor : TypeDef<Ring_Dialect, "Cursor"> {
  let mnemonic = "cursor";
  let summary = "a position in a ring";
  let parameters = (ins "unsigned":$capacity);
  let assemblyFormat = "`<` $capacity `>`";
}

def Ring_WhenFull : I32EnumAttr<"WhenFull", "what a push does to a full ring", [
  I32EnumAttrCase<"Wait", 0, "wait">,
  I32EnumAttrCase<"Overwrite", 1, "overwrite">
]> {
  let cppNamespace = "::ring";
}

defvar Ring_Slots = MemRefRankOf<[AnyType], [1]>;

class Ring_Op<string mnemonic, list<Trait> traits = []> : Op<Ring_Dialect, mnemonic, traits>;

def Ring_HoldsItem : TypesMatchWith<"the item has the ring's element type", "ring", "item",
                                    "::llvm::cast<::mlir::MemRefType>($_self).getElementType()">;

def Ring_CreateOp : Ring_Op<"create"> {
  let summary = "Makes an empty ring";
  let results = (outs Res<Ring_Slots, "the new ring", [MemAlloc]>:$ring, Ring_Cursor:$start);
  let assemblyFormat = "attr-dict `:` type($ring) `,` qualified(type($start))";
}

def Ring_PushOp : Ring_Op<"push", [Ring_HoldsItem, AllTypesMatch<["at", "next"]>]> {
  let summary = "Writes an item and moves on";
  let description = [{
    Stores `item` at the cursor, and gives the cursor of the next slot.
    After the last slot comes the first.

    ```mlir
    %next = ring.push wait %x into %ring at %start : memref<8xf32>, !ring.cursor<8>
    ```
  }];
  let arguments = (ins Ring_WhenFull:$when_full, AnyType:$item,
                       Arg<Ring_Slots, "the ring to write to", [MemWrite]>:$ring, Ring_Cursor:$at);
  let results = (outs Ring_Cursor:$next);
  let assemblyFormat = "$when_full $item `into` $ring `at` $at attr-dict `:` type($ring) `,` qualified(type($at))";
}

def Ring_PeekOp : Ring_Op<"peek", [Ring_HoldsItem]> {
  let summary = "Reads the item at a cursor";
  let arguments = (ins Arg<Ring_Slots, "the ring to read", [MemRead]>:$ring, Ring_Cursor:$at);
  let results = (outs AnyType:$item);
  let assemblyFormat = "$ring `at` $at attr-dict `:` type($ring) `,` qualified(type($at))";
}

def Ring_FilledOp : Ring_Op<"filled", [Pure, ViewLikeOpInterface]> {
  let summary = "Views the slots that hold an item";
  let arguments = (ins Ring_Slots:$ring);
  let results = (outs Ring_Slots:$items);
  let assemblyFormat = "$ring attr-dict `:` type($ring) `to` type($items)";
  let extraClassDeclaration = [{
    ::mlir::Value getViewSource() { return getRing(); }
  }];
}

def Ring_DestroyOp : Ring_Op<"destroy"> {
  let summary = "Frees a ring";
  let arguments = (ins Arg<Ring_Slots, "the ring to free", [MemFree]>:$ring);
  let assemblyFormat = "$ring attr-dict `:` type($ring)";
}
