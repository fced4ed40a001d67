// Drives a run, a kernel's lanes and a project's own dialect in real VS Code.
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openWorkbench, skip } from "./workbench.mjs";

const example = (name) => readFileSync(`../testdata/examples/${name}`, "utf8");
const files = {
  "pick.mlir": `func.func @pick(%m: memref<4xi32>, %i: index) -> i32 {
  %x = memref.load %m[%i] : memref<4xi32>
  return %x : i32
}
func.func @forever() {
  cf.br ^again
^again:
  cf.br ^again
}
`,
  "transpose.mlir": example("transpose.mlir"),
  "memref-lsp.toml": "",
  "RingOps.td": example("ring/RingOps.td"),
  "queue.mlir": example("ring/queue.mlir"),
};

test("runs, dialects and kernels in VS Code", { skip }, async (t) => {
  const vs = await openWorkbench(t, files);
  const { page, source } = vs;
  const output = page.locator(".part.panel");
  const errors = source.locator(".squiggly-error");

  await t.test("a lens runs a function, and a fault stands on its line until the next edit", async () => {
    await vs.lens(/^Run$/, vs.line(output, "No fault"));
    await vs.goTo(2, 3);
    await vs.command("memref: Run Function with Arguments");
    await page.locator(".quick-input-box input").fill("[5, 6, 7, 8]; 4");
    await page.keyboard.press("Enter");
    await vs.line(output, "out-of-bounds").waitFor();
    await errors.first().waitFor({ state: "attached" });
    await vs.picture("run");
    await vs.replace(3, 1, 0, " ");
    await errors.first().waitFor({ state: "detached" });
  });

  await t.test("a long run shows progress, and can be cancelled", async () => {
    const progress = page.locator(".notification-toast", { hasText: "Running @forever" });
    await vs.lens(/^Run$/, progress, 1);
    await progress.locator(".monaco-button", { hasText: "Cancel" }).click();
    await progress.waitFor({ state: "detached" });
    await vs.command("View: Toggle Panel Visibility");
  });

  await t.test("a bank conflict is drawn, and its fix pads the buffer", async () => {
    await vs.open("transpose.mlir");
    await vs.line(source, "32-way").waitFor();
    await vs.hover(22, 12, "lane 31");
    await vs.picture("conflict", 230, 545, 1100);
    await vs.goTo(22, 12);
    await vs.codeAction("Pad %tile");
    await vs.expectSaved("transpose.mlir", files["transpose.mlir"].replaceAll("32x32xf32", "32x33xf32"));
    await vs.hover(22, 12, /no bank conflict/i);
    await vs.picture("padded", 230, 545, 1100);
  });

  await t.test("an op from the project's TableGen has hover, errors, completion and a definition", async () => {
    await vs.open("queue.mlir");
    await vs.hover(4, 17, "After the last slot comes the first");
    await vs.picture("dialect", 35, 420, 1100);
    await vs.goTo(7, 100);
    await vs.type("\n%late = ring.pee");
    await vs.suggested("ring.peek");
    await errors.first().waitFor({ state: "attached" });
    await vs.type("k %ring at %end : memref<8xf32>, !ring.cursor<8>");
    await errors.first().waitFor({ state: "detached" });
    await vs.hover(8, 23, "use-after-free");
    await vs.goTo(8, 17);
    await page.keyboard.press("F12");
    await source.locator(".tab.active", { hasText: "RingOps.td" }).waitFor();
    await vs.line(source, "def Ring_PeekOp").waitFor();
  });
});
