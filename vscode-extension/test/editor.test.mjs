// Drives the built extension in real VS Code. MEMREF_SCREENSHOTS names a folder for pictures of the steps.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { missing, openWorkbench } from "./workbench.mjs";

const skip = missing && !process.env.CI && `${missing} is not installed; .ci/run shows how to get it`;

test("VS Code", { skip }, async (t) => {
  assert.ok(!missing, `${missing} is not installed`);
  const { page, configure } = await openWorkbench(t, "../testdata/examples/tile.mlir");
  const [source, preview] = [0, 1].map((n) => page.locator(".editor-group-container").nth(n));
  const line = (side, text) => side.locator(".view-line", { hasText: text }).first();
  const input = page.locator(".quick-input-box input");
  const status = page.locator(".statusbar-item[id$='memref.preview']");

  const picture = (name) => process.env.MEMREF_SCREENSHOTS && page.screenshot({ path: join(process.env.MEMREF_SCREENSHOTS, `${name}.png`) });
  async function choose(query, label) {
    await input.fill(query);
    await page.locator(".quick-input-list .monaco-list-row.focused", { hasText: label }).waitFor();
    await page.keyboard.press("Enter");
  }
  async function command(title) {
    await page.keyboard.press("F1");
    await choose(`>${title}`, title);
  }
  async function goTo(row, column) {
    await page.keyboard.press("Escape");
    await line(source, "Doubles").click({ position: { x: 5, y: 5 } });
    await page.keyboard.press("Control+g");
    await choose(`:${row}:${column}`, String(row));
  }
  async function replace(row, column, length, text) {
    await goTo(row, column);
    for (let n = 0; n < length; n++) {
      await page.keyboard.press("Shift+ArrowRight");
    }
    await page.keyboard.insertText(text);
  }
  /** An open hover does not follow a change that the server has only just heard of, hence the tries. */
  async function hover(row, column, text, tries = 10) {
    await goTo(row, column);
    await page.keyboard.press("Control+k");
    await page.keyboard.press("Control+i");
    const shown = page.locator(".monaco-hover:visible", { hasText: text }).waitFor({ timeout: 5000 });
    await (tries > 1 ? shown.catch(() => hover(row, column, text, tries - 1)) : shown);
  }
  async function showIn(label, heading) {
    await status.click();
    await choose(label, label);
    await status.filter({ hasText: heading }).waitFor();
  }
  /** The text of the lines that the cursor's highlight lies behind. */
  async function linked(side) {
    const marks = side.locator(".view-overlays [class*=TextEditorDecorationType]");
    await marks.first().waitFor({ state: "attached" });
    const tops = await marks.evaluateAll((all) => all.map((mark) => mark.parentElement.style.top));
    const lines = await side.locator(".view-line").evaluateAll((all) => all.map((row) => [row.style.top, row.textContent]));
    return lines.filter(([top]) => tops.includes(top)).map(([, text]) => text.replace(/\s/g, " ")).join("\n");
  }
  async function expectLinked(side, pattern) {
    for (let tries = 0; tries < 100 && !pattern.test(await linked(side)); tries++) {
      await page.waitForTimeout(100);
    }
    assert.match(await linked(side), pattern);
  }

  t.afterEach(() => picture("last"));
  await source.locator(".codelens-decoration", { hasText: "SPIR-V" }).waitFor();
  await page.keyboard.press("Control+b");

  await t.test("hovers show a layout and a lowering", async () => {
    await hover(6, 5, "64 bytes");
    await picture("layout");
    await hover(9, 14, "getelementptr");
    await picture("lowering");
  });

  await t.test("a wrong type gets an error and a quick fix", async () => {
    await replace(6, 72, "!tile".length, "memref<4x4xf32>");
    await source.locator(".squiggly-error").first().waitFor({ state: "attached" });
    await hover(6, 75, "18");
    await picture("diagnostic");
    await goTo(6, 75);
    await page.keyboard.press("Control+.");
    await page.locator(".action-widget .monaco-list-row.focused").waitFor();
    await page.keyboard.press("Enter");
    await source.locator(".squiggly-error").first().waitFor({ state: "detached" });
  });

  await t.test("a setting picks the hover's target", async () => {
    for (const [target, title, load] of [
      ["spirv", "SPIR-V", "OpAccessChain"],
      ["amdgpu", "AMDGPU", "flat_load_dword"],
      ["llvm", "LLVM", "getelementptr"],
    ]) {
      configure({ "memref.preview.target": target });
      await status.filter({ hasText: title }).waitFor();
      await hover(9, 14, load);
    }
  });

  await t.test("the preview is linked to the cursor", async () => {
    await command("memref: Open Lowering Preview");
    await line(preview, "define void").waitFor();
    await goTo(9, 14);
    await expectLinked(preview, /load float/);
    await picture("preview");
    await line(preview, "fmul").click({ position: { x: 30, y: 5 } });
    await expectLinked(source, /arith\.mulf/);
  });

  for (const [label, heading, changed] of [
    ["LLVM ir", "LLVM · ir", "fadd float"],
    ["SPIR-V asm", "SPIR-V · asm", "OpFAdd"],
    ["AMDGPU ir", "AMDGPU · ir · gfx942", "fadd float"],
  ]) {
    await t.test(`the preview follows an edit as ${label}`, async () => {
      await showIn(label, heading);
      await replace(10, 18, "mulf".length, "addf");
      await line(preview, changed).waitFor();
      await picture(label.replace(" ", "-"));
      await replace(10, 18, "addf".length, "mulf");
      await line(preview, changed).waitFor({ state: "detached" });
    });
  }

  await t.test("a code lens opens a function's preview, which outlives a broken source", async () => {
    await source.locator(".codelens-decoration a", { hasText: "AMDGPU" }).click();
    await line(preview, "flat_load_dword").waitFor();
    await picture("access");
    await replace(10, 24, "x".length, "gone");
    await status.filter({ hasText: "not current" }).waitFor();
    await line(preview, "flat_store_dword").waitFor();
    await picture("broken");
  });
});
