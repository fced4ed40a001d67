// Starts VS Code as code-server, offline, with the extension installed from its .vsix, and opens a file in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const editors = process.env.MEMREF_TEST_EDITORS;
const browserPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);

/** What this machine lacks, or false. */
export const missing = (!editors && "code-server (MEMREF_TEST_EDITORS)") || (!browserPath && "chromium");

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
  "git.enabled": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: false },
};

/** Returns the page, and a function that sets the workspace's settings. All that was started ends with the test t. */
export async function openWorkbench(t, sample) {
  const home = mkdtempSync(join(tmpdir(), "memref-vscode-"));
  const project = join(home, "project");
  const file = join(project, basename(sample));
  const configure = (workspace) => writeFileSync(join(project, ".vscode/settings.json"), JSON.stringify(workspace));
  mkdirSync(join(project, ".vscode"), { recursive: true });
  configure({ "memref.programs.server": "a-workspace-must-not-choose-this" });
  mkdirSync(join(home, "data/User"), { recursive: true });
  copyFileSync(sample, file);
  writeFileSync(join(home, "config.yaml"), "auth: none\ncert: false\n");
  writeFileSync(join(home, "data/User/settings.json"), JSON.stringify(settings));
  execFileSync("npm", ["run", "package", "--", "", home]);

  // code-server needs the Node.js that came with it.
  const node = join(editors, "bin/node");
  const env = { PATH: process.env.PATH, HOME: home, XDG_DATA_HOME: join(home, "xdg"), EXTENSIONS_GALLERY: "{}" };
  const args = [
    join(editors, "share/code-server/out/node/entry.js"),
    ...["--config", join(home, "config.yaml"), "--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "ext")],
    ...["--disable-telemetry", "--disable-update-check"],
  ];
  const vsix = readdirSync(home).find((name) => name.endsWith(".vsix"));
  execFileSync(node, [...args, "--install-extension", join(home, vsix)], { env });
  args.push("--bind-addr", "127.0.0.1:0", "--disable-workspace-trust", "--disable-getting-started-override", "--disable-proxy");
  const server = spawn(node, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => {
    process.kill(-server.pid, "SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const url = await addressOf(server);

  const browser = await chromium.launch({
    executablePath: browserPath,
    args: [
      ...["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update"],
      ...["--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    ],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 720 } });
  page.setDefaultTimeout(90_000);
  const payload = JSON.stringify([["openFile", `vscode-remote://${url.host}${file}`]]);
  await page.goto(`${url.origin}/?${new URLSearchParams({ folder: project, payload })}`);
  return { page, configure };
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
