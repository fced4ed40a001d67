// Tests the preview's state without an editor.
import { build } from "esbuild";
import assert from "node:assert/strict";
import { test } from "node:test";

const { outputFiles } = await build({ entryPoints: ["src/state.ts"], bundle: true, format: "esm", write: false });
const { PreviewState } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const at = (line, character = 0) => ({ line, character });
const lines = (first, end) => ({ start: at(first), end: at(end) });
const file = { uri: "file:///a.mlir", name: "a.mlir" };
const result = {
  ...{ text: "define\nload\n", language: "llvm", notes: [], broken: false, part: "whole file", range: lines(0, 9) },
  ...{ target: "llvm", emit: "ir", engine: "native", sourceMap: [{ line: 1, range: lines(3, 3), op: lines(3, 4) }] },
};

function showing(source = file) {
  const state = new PreviewState();
  state.show(source);
  state.received(result);
  return state;
}

test("it names its file and part, and is current only between an answer and the next edit", () => {
  const state = showing();
  assert.equal(state.text, "; a.mlir · whole file · LLVM · ir · native\ndefine\nload\n");
  assert.ok(state.isCurrent);
  state.edited([]);
  assert.ok(!state.isCurrent);
  assert.match(state.text, /updating/);
  state.failed("no server");
  assert.match(state.text, /NOT CURRENT: no server\ndefine/);
});

test("another file or choice never shows the old code", () => {
  for (const change of [
    (state) => state.show({ uri: "file:///b.mlir", name: "b.mlir" }),
    (state) => state.choose({ target: "spirv" }),
  ]) {
    const state = showing();
    change(state);
    assert.doesNotMatch(state.text, /load/);
  }
});

test("broken output replaces good output only of another section", () => {
  const state = showing();
  state.received({ ...result, text: "gap", broken: true });
  assert.match(state.text, /last good output\ndefine/);
  state.received({ ...result, text: "gap", broken: true, part: "section at line 20" });
  assert.match(state.text, /parts are missing\ngap/);
});

test("all lines of an op are linked, until the source changes", () => {
  const state = showing();
  assert.deepEqual(state.linked("source", 4), { source: [3, 4], preview: [2] });
  assert.deepEqual(state.linked("preview", 2), { source: [3, 4], preview: [2] });
  assert.deepEqual(state.linked("source", 5), { source: [], preview: [] });
  state.edited([{ range: lines(0, 0), text: "\n" }]);
  state.received({ ...result, broken: true });
  assert.deepEqual(state.linked("source", 4), { source: [], preview: [] });
});

test("a selection moves with its text, and is gone with it", () => {
  const state = showing({ ...file, range: lines(3, 5) });
  for (const [range, text, expected] of [
    [lines(3, 3), "above\n", lines(4, 6)],
    [lines(6, 6), "below\n", lines(4, 6)],
    [lines(5, 5), "inside\n", lines(4, 7)],
    [lines(0, 2), "", lines(2, 5)],
    [lines(4, 8), "", lines(2, 4)],
    [lines(1, 3), "", lines(1, 2)],
  ]) {
    state.edited([{ range, text }]);
    assert.deepEqual(state.request().range, expected);
  }
  state.edited([{ range: lines(0, 3), text: "other\n" }]);
  assert.throws(() => state.request(), /gone/);
});

test("each target keeps its form, also through a reload", () => {
  const state = showing();
  state.choose({ target: "llvm", forms: { llvm: "mlir" } });
  state.choose({ target: "amdgpu" });
  assert.equal(state.request().emit, undefined);
  const reloaded = new PreviewState(JSON.parse(JSON.stringify(state.saved)));
  reloaded.choose({ target: "llvm" });
  assert.equal(reloaded.request().emit, "mlir");
});

test("only a whole file follows the editor and the cursor", () => {
  assert.ok(showing().followsEditor && showing().movedTo(at(12)) && !showing().movedTo(at(2)));
  const part = showing({ ...file, range: lines(3, 5) });
  assert.ok(!part.followsEditor && !part.movedTo(at(12)));
});

test("an empty listing says why", () => {
  const state = showing();
  state.received({ ...result, text: "", sourceMap: [], empty: "there is no op here" });
  assert.match(state.text, /; there is no op here/);
});
