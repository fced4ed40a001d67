// Builds a .vsix with the server inside: node scripts/package.mjs [GOOS/GOARCH [FOLDER]]
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const host = execFileSync("go", ["env", "GOOS", "GOARCH"], { encoding: "utf8" }).trim().split(/\s+/);
const [GOOS, GOARCH] = process.argv[2] ? process.argv[2].split("/") : host;
const folder = resolve(process.argv[3] ?? root);
const target = `${GOOS === "windows" ? "win32" : GOOS}-${GOARCH === "amd64" ? "x64" : GOARCH}`;

rmSync(join(root, "server"), { recursive: true, force: true });
execFileSync("go", ["build", "-trimpath", `-ldflags=-s -w -X main.version=${version}`, "-o", join(root, "server/"), "."], {
  cwd: dirname(root),
  env: { ...process.env, GOOS, GOARCH, CGO_ENABLED: "0" },
  stdio: "inherit",
});
await build({
  entryPoints: [join(root, "src/extension.ts")],
  outfile: join(root, "dist/extension.js"),
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
mkdirSync(folder, { recursive: true });
await createVSIX({
  cwd: root,
  target,
  packagePath: join(folder, `memref-lsp-${target}.vsix`),
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
