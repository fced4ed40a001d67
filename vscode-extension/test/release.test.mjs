// Installs the product as a user would, outside the checkout, and uses it there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const project = resolve("..");
const run = (cwd, program, args, env) =>
  execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8" });

function newFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "memref-release-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function use(program, examples) {
  const memref = (...args) => run(examples, program, args);
  assert.equal(memref("check", "--format", "json", "--fail-on", "warning", "tile.mlir"), "[]\n");
  assert.match(memref("lower", "--target", "llvm", "tile.mlir"), /define void @brighten/);
  assert.match(memref("run", "--func", "brighten", "tile.mlir"), /%img/);
}

test("a release archive works where it is unpacked, and carries its notices", (t) => {
  const folder = newFolder(t);
  const platform = run(project, "go", ["env", "GOOS", "GOARCH"]).trim().replace("\n", "/");
  run(folder, "bash", [join(project, ".ci/release"), folder, platform]);
  const built = (extension) => readdirSync(folder).find((name) => name.endsWith(extension));
  const archive = built(".tar.gz");
  run(folder, "tar", ["-xzf", archive]);
  const home = join(folder, archive.replace(".tar.gz", ""));
  use(join(home, "memref-lsp"), join(home, "testdata/examples"));

  const notices = readFileSync(join(home, "NOTICES.txt"), "utf8");
  const linked = [...run(home, "go", ["version", "-m", "memref-lsp"]).matchAll(/^\tdep\t(\S+)\t(\S+)/gm)];
  assert.ok(linked.length > 0);
  for (const [, module, version] of linked) {
    assert.ok(notices.includes(`${module} ${version}\n`), module);
  }
  const inExtension = (name) => run(folder, "unzip", ["-p", built(".vsix"), `extension/${name}`]);
  assert.equal(inExtension("server/NOTICES.txt"), notices);
  assert.match(inExtension("dist/NOTICES.txt"), /^vscode-languageclient /m);
});

test("it installs from a git URL", (t) => {
  const folder = newFolder(t);
  run(folder, "git", ["clone", "--quiet", pathToFileURL(project).href, "clone"]);
  run(join(folder, "clone"), "go", ["install", "-trimpath", "."], { GOBIN: join(folder, "bin") });
  use(join(folder, "bin/memref-lsp"), join(folder, "clone/testdata/examples"));
});
