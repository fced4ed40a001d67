// Drives tests, pass pipelines and dumps in real VS Code.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openWorkbench, skip } from "./workbench.mjs";

const fold = readFileSync("../testdata/examples/fold.mlir", "utf8");
const dump = (pass, op) =>
  `// -----// IR Dump After ${pass} //----- //\nfunc.func @f(%x: f32) {\n  %y = arith.${op} %x, %x : f32\n  return\n}\n`;
const files = {
  "fold.mlir": fold,
  "own.mlir": fold.replace("mlir-opt", "acme-opt"),
  "dump.mlir": dump("First", "addf") + dump("Second", "mulf"),
};

function addBuild(project) {
  mkdirSync(join(project, ".git"));
  mkdirSync(join(project, "build/bin"), { recursive: true });
  writeFileSync(join(project, "build/bin/acme-opt"), '#!/bin/sh\ntouch "$0.ran"\nexec mlir-opt-22 "$@"\n', {
    mode: 0o755,
  });
}

test("lit tests in VS Code", { skip }, async (t) => {
  const vs = await openWorkbench(t, files, addBuild);
  const { page, source } = vs;
  const diff = page.locator(".monaco-diff-editor");
  const toast = (text) => page.locator(".notification-toast", { hasText: text }).first();
  const runTest = async (verdict) => {
    await vs.lens("Run test", toast(verdict));
    await vs.command("Notifications: Clear All Notifications");
  };

  await t.test("a lens runs the test, and a failure stands on its CHECK line until the next edit", async () => {
    await runTest("The test passes");
    await vs.replace(14, 27, 1, "3");
    await vs.replace(15, 26, 1, "5");
    await runTest("Line 11 fails");
    await vs.hover(11, 25, "arith.constant 8");
    await vs.replace(1, 1, 0, " ");
    await source.locator(".squiggly-error").first().waitFor({ state: "detached" });
    await page.keyboard.press("Control+z");
  });

  await t.test("it steps through the passes, with their warnings, and follows an op", async () => {
    await vs.goTo(17, 8);
    const row = (text) => page.locator(".pane .monaco-list-row", { hasText: text });
    await vs.lens("Step through passes", row(/1\. inline.*new warning/));
    await row(/2\. cse.*no change/).waitFor();
    await page.locator(".tab.active", { hasText: "1. inline" }).waitFor();
    await vs.line(diff, "arith.constant 8").waitFor();
    await diff.locator(".squiggly-warning").first().waitFor({ state: "attached" });
    await vs.expectLinked(diff.locator(".editor.modified"), /memref\.load/);
    await vs.picture("passes");
    await row("2. cse").click();
    await page.locator(".tab.active", { hasText: "2. cse" }).waitFor();
    await vs.command("memref: Previous Pass That Changes Something");
    await page.locator(".tab.active", { hasText: "1. inline" }).waitFor();
    await vs.command("View: Close Editors in Other Groups");
  });

  await t.test("it writes a function's CHECK lines, as an edit that can be undone", async () => {
    await vs.goTo(14, 3);
    await vs.command("memref: Write CHECK Lines for This Function");
    await vs.line(source, "]] = arith.constant 8").waitFor();
    await runTest("The test passes");
    await vs.goTo(1, 1);
    await page.keyboard.press("Control+z");
    await vs.line(source, "[[SEVEN]]").waitFor();
  });

  await t.test("a capture is completed, and a misspelt directive gets a warning", async () => {
    await vs.goTo(12, 100);
    await vs.type("\n// CHECK-NXT: return");
    await source.locator(".squiggly-warning").first().waitFor({ state: "attached" });
    await vs.replace(13, 11, 0, "E");
    await page.keyboard.press("End");
    await vs.type(" [[SE");
    await vs.suggested("SEVEN");
    await vs.command("File: Revert File");
  });

  await t.test("a program of the project's build runs only once the user agrees", async () => {
    await vs.open("own.mlir");
    const agree = page.locator(".monaco-dialog-box .monaco-button", { hasText: "Run Them" });
    await vs.lens("Run test", agree);
    assert.ok(!existsSync(vs.path("build/bin/acme-opt.ran")));
    await agree.click();
    await toast("The test passes").waitFor();
    await vs.command("Notifications: Clear All Notifications");
    await runTest("The test passes");
  });

  await t.test("a section of a dump shows its changes", async () => {
    await vs.open("dump.mlir");
    await vs.lens("Show changes", vs.line(diff, "arith.addf"));
    await vs.line(diff, "arith.mulf").waitFor();
  });
});
