// Starts VS Code as code-server, offline, with the extension installed from its .vsix, and opens a file in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { Driver } from "./driver.mjs";

const editors = process.env.MEMREF_TEST_EDITORS;
const onPath = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
const browserPath = onPath("chromium");

/** What this machine lacks, if anything. */
const missing =
  (!editors && "code-server (MEMREF_TEST_EDITORS)") || ["chromium", "mlir-opt-22"].find((program) => !onPath(program));
export const skip = missing && !process.env.CI && `${missing} is not installed; .ci/run shows how to get it`;

export const tile = readFileSync("../testdata/examples/tile.mlir", "utf8");

const settings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.enableExperiments": false,
  "workbench.activityBar.location": "hidden",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.settings.enableNaturalLanguageSearch": false,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "chat.disableAIFeatures": true,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "remote.autoForwardPorts": false,
  "git.autofetch": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.scrollBeyondLastLine": false,
  "files.hotExit": "off",
  "files.simpleDialog.enable": true,
  "window.confirmBeforeClose": "never",
};

/** Opens the first of some files, given by name and text, and returns a Driver. All that was started ends with the test t. */
export async function openWorkbench(t, files, prepare) {
  assert.ok(!missing, `${missing} is not installed`);
  const home = mkdtempSync(join(tmpdir(), "memref-vscode-"));
  const project = join(home, "project");
  const file = join(project, Object.keys(files)[0]);
  const configure = (workspace) => writeFileSync(join(project, ".vscode/settings.json"), JSON.stringify(workspace));
  mkdirSync(join(project, ".vscode"), { recursive: true });
  configure({ "memref.programs.server": "a-workspace-must-not-choose-this" });
  mkdirSync(join(home, "data/User"), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(project, name), text);
  }
  prepare?.(project);
  writeFileSync(join(home, "config.yaml"), "auth: none\ncert: false\n");
  writeFileSync(join(home, "data/User/settings.json"), JSON.stringify(settings));
  execFileSync("npm", ["run", "package", "--", "", home]);

  // code-server needs the Node.js that came with it.
  const node = join(editors, "bin/node");
  const env = { PATH: process.env.PATH, HOME: home, XDG_DATA_HOME: join(home, "xdg"), EXTENSIONS_GALLERY: "{}" };
  const args = [
    join(editors, "share/code-server/out/node/entry.js"),
    ...[
      "--config",
      join(home, "config.yaml"),
      "--user-data-dir",
      join(home, "data"),
      "--extensions-dir",
      join(home, "ext"),
    ],
    ...["--disable-telemetry", "--disable-update-check"],
  ];
  const vsix = readdirSync(home).find((name) => name.endsWith(".vsix"));
  execFileSync(node, [...args, "--install-extension", join(home, vsix)], { env });
  args.push(
    "--bind-addr",
    "127.0.0.1:0",
    "--disable-workspace-trust",
    "--disable-getting-started-override",
    "--disable-proxy",
  );
  const server = spawn(node, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => {
    process.kill(-server.pid, "SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const url = await addressOf(server);

  const browser = await chromium.launch({
    executablePath: browserPath,
    args: [
      ...[
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
      ],
      ...["--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    ],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 720 } });
  page.setDefaultTimeout(Number(process.env.MEMREF_TEST_TIMEOUT ?? 90_000));
  const payload = JSON.stringify([["openFile", `vscode-remote://${url.host}${file}`]]);
  await page.goto(`${url.origin}/?${new URLSearchParams({ folder: project, payload })}`);
  const driver = new Driver(page, home, configure);
  t.afterEach((step) => driver.picture(`after ${step.name}`));
  await driver.source.locator(".codelens-decoration", { hasText: "SPIR-V" }).first().waitFor({ timeout: 120_000 });
  // A reload would else open the first file in place of those that are open then.
  const withoutPayload = `/?${new URLSearchParams({ folder: project })}`;
  await page.evaluate((address) => globalThis.history.replaceState(null, "", address), withoutPayload);
  await page.keyboard.press("Control+b");
  return driver;
}

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const [, address] = /listening on (http\S+)/.exec(line) ?? [];
    if (address) {
      server.stdout.resume();
      return new URL(address);
    }
  }
  throw new Error("code-server ended before it listened");
}
