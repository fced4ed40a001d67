// Drives the features that work on the source, in real VS Code.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { openWorkbench, skip, tile } from "./workbench.mjs";

const section = (n) => `// -----// IR Dump After Pass${n} (pass) //----- //\n${tile.replace("brighten", `step${n}`)}`;
const files = {
  "tile.mlir": tile,
  "typed.mlir": "",
  "negative.ttir": "func.func @f() {\n  retrun\n}\n",
  "snippets.mlir": "",
  "dump.mlir": Array.from({ length: 10_000 }, (_, n) => section(n)).join(""),
};

test("the source in VS Code", { skip }, async (t) => {
  const emitBytecode = (cwd) =>
    execFileSync("mlir-opt-22", ["--emit-bytecode", "tile.mlir", "-o", "tile.mlirbc"], { cwd });
  const vs = await openWorkbench(t, files, emitBytecode);
  const { page, source } = vs;

  await t.test("hovers show a layout and a lowering", async () => {
    await vs.hover(6, 5, "64 bytes");
    await vs.picture("layout");
    await vs.hover(6, 15, "# # # #");
    await vs.hover(9, 14, "getelementptr");
  });

  await t.test("a wrong type gets an error and a quick fix", async () => {
    await vs.replace(6, 72, "!tile".length, "memref<4x4xf32>");
    await source.locator(".squiggly-error").first().waitFor({ state: "attached" });
    await vs.hover(6, 75, "18");
    await vs.goTo(6, 75);
    await vs.codeAction("Write memref");
    await source.locator(".squiggly-error").first().waitFor({ state: "detached" });
  });

  await t.test("a setting picks the hover's target", async () => {
    for (const [target, load] of [
      ["spirv", "OpAccessChain"],
      ["amdgpu", "flat_load_dword"],
      ["llvm", "getelementptr"],
    ]) {
      vs.configure({ "memref.preview.target": target });
      await vs.hover(9, 14, load);
    }
  });

  const typed = `func.func @sum(%m: memref<4xf32>, %value2: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %val = memref.load %m[%c0] {nontemporal = true} : memref<4xf32>
  %b = memref.alloca() : memref<4xf32>
  %y = arith.addf %val, %val : f32
  return %y : f32
}
func.func @nothing() {
  return
${"  "}
}`;

  await t.test("Enter always starts a line", async () => {
    await vs.open("typed.mlir");
    // The editor indents each line, and closes each brace on a line of its own.
    const [first, second] = typed.replace(/^ +/gm, "").split(/\n}\n?/);
    await vs.type(first);
    await page.keyboard.press("Control+End");
    await vs.type(`\n${second}`);
    await vs.expectSaved("typed.mlir", typed);
  });

  await t.test("completion inside a line replaces one whole word", async () => {
    await vs.replace(5, 14, "addf".length, "mul");
    await page.keyboard.press("Control+Space");
    await vs.suggested("arith.mulf");
    await vs.type("\t");
    await vs.goTo(5, 21);
    await page.keyboard.press("Control+Space");
    await vs.suggested("%val");
    await page.locator(".suggest-widget .monaco-list-row", { hasText: "%value2" }).click();
    await vs.goTo(4, 23);
    await vs.type(" {ali");
    await vs.suggested("alignment");
    await vs.type("\t = ");
    await vs.suggested("16");
    await vs.type("\t");
    const completed = typed
      .replace("addf %val,", "mulf %value2,")
      .replace("alloca()", "alloca() {alignment = 16}")
      .replace(/^ +$/m, ""); // the editor takes back an indentation that was not used
    await vs.expectSaved("typed.mlir", completed);
  });

  await t.test("Tab reaches each field of a snippet", async () => {
    await vs.open("snippets.mlir");
    await vs.type("func.func @f(%in: memref<4xf32>, %c0: index, %c1: index, %c10: index) {\nscf.for");
    await vs.suggested("scf.for");
    await vs.type("\t%i\t%c0\t%c10\t%c1\tmemref.load");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+Space");
    await vs.suggested("memref.load");
    await vs.type("\t%x\t%in\t%i\tmemref<4xf32>\t");
    await vs.goTo(4, 4);
    await vs.type("\nreturn");
    await vs.expectSaved(
      "snippets.mlir",
      `func.func @f(%in: memref<4xf32>, %c0: index, %c1: index, %c10: index) {
  scf.for %i = %c0 to %c10 step %c1 {
    %x = memref.load %in[%i] : memref<4xf32>
  }
  return
}`,
    );
  });

  await t.test("bytecode opens as text, with its hovers", async () => {
    await vs.choose(vs.byKey("Control+p"), vs.path("tile.mlirbc"), "tile.mlirbc");
    await vs.line(source, "memref.subview %arg0").waitFor();
    await vs.hover(4, 7, "64 bytes");
  });

  await t.test("memref-lsp.toml excludes a file that is open", async () => {
    await vs.open("negative.ttir");
    await source.locator(".squiggly-error").first().waitFor({ state: "attached" });
    writeFileSync(vs.path("memref-lsp.toml"), 'exclude = ["negative.*"]\n');
    await source.locator(".squiggly-error").first().waitFor({ state: "detached" });
  });

  await t.test("a large dump has semantic colours, and its preview is the section at the cursor", async () => {
    assert.ok(files["dump.mlir"].length > 4e6);
    await vs.open("dump.mlir");
    vs.configure({ "editor.semanticTokenColorCustomizations": { rules: { variable: "#ff00ff" } } });
    await vs.eventually(async () => {
      const colours = await source
        .locator(".view-line span span")
        .evaluateAll((all) => all.map((word) => word.computedStyleMap().get("color").toString()));
      assert.ok(colours.includes("rgb(255, 0, 255)"));
    });
    await vs.command("memref: Open Lowering Preview");
    await vs.expectPreview("After Pass0", /@step0/, /@step1/);
    await vs.goTo(16 * 5000 + 5, 1);
    await vs.expectPreview("After Pass5000", /@step5000/);
  });
});
