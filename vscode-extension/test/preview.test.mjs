// Drives the preview in real VS Code.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { openWorkbench, skip, tile } from "./workbench.mjs";

const twice = (name, op) =>
  `func.func @${name}(%x: f32) -> f32 {\n  %y = arith.${op} %x,\n      %x : f32\n  return %y : f32\n}\n`;
const three = twice("first", "addf") + twice("second", "mulf") + twice("third", "subf");

function commit(project) {
  for (const args of [
    ["init"],
    ["add", "three.mlir"],
    ["-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-m", "Add"],
  ]) {
    execFileSync("git", args, { cwd: project, stdio: "ignore" });
  }
}

test("the preview in VS Code", { skip }, async (t) => {
  const vs = await openWorkbench(t, { "tile.mlir": tile, "three.mlir": three }, commit);
  const { page, source, preview } = vs;

  await t.test("it is linked to the cursor", async () => {
    await vs.command("memref: Open Lowering Preview");
    await vs.expectPreview("tile.mlir · whole file · LLVM · ir", /tile\.mlir.*define void/);
    await vs.goTo(9, 14);
    await vs.expectLinked(preview, /load float/);
    await vs.picture("preview");
    await vs.line(preview, "fmul").click({ position: { x: 30, y: 5 } });
    await vs.expectLinked(source, /arith\.mulf/);
  });

  await t.test("it follows an edit on each target", async () => {
    for (const [label, title, before, after] of [
      ["SPIR-V asm", "SPIR-V · asm", /OpFMul/, /OpFAdd/],
      ["AMDGPU ir", "AMDGPU · ir · gfx942 (default)", /fmul/, /fadd/],
      ["LLVM mlir", "LLVM · mlir", /llvm\.fmul/, /llvm\.fadd/],
    ]) {
      await vs.pick(label);
      await vs.replace(10, 18, "mulf".length, "addf");
      await vs.expectPreview(title, after);
      await vs.replace(10, 18, "addf".length, "mulf");
      await vs.expectPreview(title, before);
    }
    await page.keyboard.press("Control+s");
  });

  await t.test("it follows the active file, unless it is locked", async () => {
    await vs.open("three.mlir");
    await vs.expectPreview("three.mlir", /@first/);
    await vs.command("memref: Lock Preview to Its File");
    await vs.open("tile.mlir");
    await page.waitForTimeout(1000);
    await vs.expectPreview("three.mlir", /@first/);
  });

  await t.test("it says that its file is closed, and goes on when that is opened again", async () => {
    await vs.open("three.mlir");
    await vs.command("View: Close Editor");
    await vs.expectTrouble(/the file is closed/);
    await vs.open("three.mlir");
    await vs.replace(2, 14, "addf".length, "divf");
    await vs.expectPreview("three.mlir", /fdiv/);
    await page.keyboard.press("Control+s");
  });

  await t.test("a lens keeps the form, and a setting takes over only its own pick", async () => {
    await vs.pick("gfx1100");
    await vs.expectPreview("AMDGPU · ir · gfx1100", /fdiv/);
    vs.configure({ "memref.amdgpu.chip": "gfx950" });
    await vs.expectPreview("AMDGPU · ir · gfx950", /fdiv/);
    await vs.lens("LLVM", vs.status.filter({ hasText: "@second" }), 1);
    await vs.expectPreview("@second · LLVM · mlir · native", /fmul/);
    vs.configure({ "memref.preview.engine": "upstream" });
    await vs.expectPreview("@second · LLVM · mlir · upstream", /fmul.*} *$/);
    vs.configure({});
    await vs.pick("LLVM ir");
  });

  await t.test("it follows its function through edits round it, and a change on disk", async () => {
    await vs.goTo(1, 1);
    await vs.press("Shift+ArrowDown", 5);
    await page.keyboard.press("Delete");
    await vs.expectPreview("@second", /define float @second.*fmul.*}/, /@third/);
    await vs.expectSaved("three.mlir", twice("second", "mulf") + twice("third", "subf"));
    // VS Code can take a change right after its own save for that save.
    await vs.eventually(async () => {
      writeFileSync(vs.path("three.mlir"), twice("third", "subf") + twice("new", "addf") + twice("second", "divf"));
      await vs.line(source, "@new").waitFor({ timeout: 5000 });
    }, 10);
    await vs.expectPreview("@second", /define float @second.*fdiv.*}/, /@third|@new/);
    await vs.goTo(11, 1);
    await vs.press("Shift+ArrowDown", 5);
    await page.keyboard.press("Delete");
    await vs.expectTrouble(/@second is no longer in this file/);
    await vs.goTo(1, 1);
    await page.keyboard.press("Control+z");
    await vs.expectPreview("@second", /fdiv/);
  });

  await t.test("a broken source keeps the last good code, which is not linked", async () => {
    await vs.goTo(13, 8);
    await vs.expectLinked(preview, /fdiv/);
    await vs.replace(12, 1, 0, "oops\n");
    await vs.expectTrouble(/last good output.*fdiv/);
    await vs.goTo(12, 1);
    await vs.expectLinked(preview, /^$/);
    await vs.command("File: Revert File");
    await vs.expectPreview("@second", /fdiv/);
  });

  await t.test("it follows a rename", async () => {
    await vs.command("File: Reveal Active File in Explorer View");
    await page.locator(".explorer-folders-view .monaco-list-row.focused", { hasText: "three.mlir" }).waitFor();
    await page.keyboard.press("F2");
    await page.locator(".explorer-folders-view input").fill("renamed.mlir");
    await page.keyboard.press("Enter");
    await vs.expectPreview("renamed.mlir · @second", /fdiv/);
    await page.keyboard.press("Control+b");
  });

  await t.test("it survives a reload, with its choices", async () => {
    await vs.pick("SPIR-V mlir");
    await vs.expectPreview("SPIR-V · mlir", /spirv\./);
    await Promise.all([page.waitForEvent("load"), vs.command("Developer: Reload Window")]);
    await vs.status.waitFor({ timeout: 120_000 });
    await vs.expectPreview("renamed.mlir · @second · SPIR-V · mlir", /spirv\.FDiv/);
    await vs.pick("LLVM ir");
  });

  await t.test("a split source is linked", async () => {
    await vs.goTo(1, 1);
    await vs.command("View: Split Editor Down");
    const split = page.locator(".editor-group-container.active");
    await vs.goTo(14, 4, split);
    await vs.expectLinked(preview, /ret float/);
    await vs.command("View: Close Editor");
  });

  await t.test("it says what to do when the server has died, and goes on after a restart", async () => {
    // The client starts a new server four times, and then gives up.
    await vs.eventually(async () => {
      vs.servers().forEach((pid) => process.kill(pid, "SIGKILL"));
      await page.waitForTimeout(1500);
      assert.deepEqual(vs.servers(), []);
    }, 20);
    await vs.expectTrouble(/memref: Restart Server/);
    await vs.replace(12, 14, "divf".length, "remf");
    for (let n = 0; n < 3; n++) {
      await vs.command("memref: Restart Server");
    }
    await vs.expectPreview("@second", /frem/);
    await vs.eventually(() => assert.equal(vs.servers().length, 1));
    await vs.goTo(1, 1);
    await page.keyboard.press("Control+s");
  });

  await t.test("a selection of whole lines takes only those", async () => {
    await vs.command("Notifications: Clear All Notifications");
    await vs.goTo(2, 1);
    await vs.press("Shift+ArrowDown", 2);
    await vs.codeAction("to LLVM");
    await vs.expectPreview("lines 2 to 3", /fsub/, /ret /);
  });

  await t.test("it follows Save As, and shows a document of git's", async () => {
    await vs.command("memref: Let Preview Follow the Active File");
    await vs.command("memref: Open Lowering Preview");
    await vs.command("File: Save As...");
    await page.locator(".quick-input-title", { hasText: "Save As" }).waitFor();
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "tile.mlir" }).waitFor();
    await page.locator(".quick-input-box input").fill(vs.path("three.mlir"));
    await page.keyboard.press("Enter");
    await vs.expectPreview("three.mlir · whole file", /@new/);
    await vs.eventually(async () => {
      await vs.command("Git: Open File (HEAD)");
      await vs.status.filter({ hasText: "(git)" }).waitFor({ timeout: 5000 });
    }, 10);
    await vs.expectPreview("three.mlir (git)", /@first/, /@new/);
  });
});
