// Builds a .vsix with the server inside: node scripts/package.mjs [SYSTEM/GOARCH [FOLDER]]
// SYSTEM is a GOOS, or alpine, which VS Code tells apart from linux although the static server is the same.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleNotices, serverNotices } from "./notices.mjs";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const host = execFileSync("go", ["env", "GOOS", "GOARCH"], { encoding: "utf8" }).trim().split(/\s+/);
const [system, GOARCH] = process.argv[2] ? process.argv[2].split("/") : host;
const folder = resolve(process.argv[3] ?? root);
const target = `${system === "windows" ? "win32" : system}-${GOARCH === "amd64" ? "x64" : GOARCH}`;
const env = { ...process.env, GOOS: system === "alpine" ? "linux" : system, GOARCH, CGO_ENABLED: "0" };

rmSync(join(root, "server"), { recursive: true, force: true });
execFileSync(
  "go",
  ["build", "-trimpath", `-ldflags=-s -w -X main.version=${version}`, "-o", join(root, "server/"), "."],
  {
    cwd: dirname(root),
    env,
    stdio: "inherit",
  },
);
writeFileSync(join(root, "server/NOTICES.txt"), serverNotices(dirname(root), env));

const { metafile } = await build({
  metafile: true,
  entryPoints: [join(root, "src/extension.ts")],
  outfile: join(root, "dist/extension.js"),
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
writeFileSync(join(root, "dist/NOTICES.txt"), bundleNotices(Object.keys(metafile.inputs)));
copyFileSync(join(root, "../testdata/examples/tile.mlir"), join(root, "dist/example.mlir"));

mkdirSync(folder, { recursive: true });
await createVSIX({
  cwd: root,
  target,
  packagePath: join(folder, `memref-lsp-${target}.vsix`),
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
