// Collects the licences of the libraries that a build holds.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Returns a library's licence and notice files under its name. A library without one must not be shipped.
 * @param {string} name
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(name, folder) {
  const files = readdirSync(folder).filter((file) =>
    /^(licen[cs]e|copying|notice|patents|thirdpartynotices)(-\w+)?(\.(md|txt))?$/i.test(file),
  );
  if (files.length === 0) {
    throw new Error(`${name} has no licence file`);
  }
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${"=".repeat(79)}\n${name}`, ...texts].join("\n\n") + "\n\n";
}

/**
 * Returns the notices of Go's own library, and of each module that the server imports on a platform.
 * @param {string} project
 * @param {NodeJS.ProcessEnv} env
 * @returns {string}
 */
export function serverNotices(project, env) {
  const go = (...args) => execFileSync("go", args, { cwd: project, env, encoding: "utf8" }).trim().split("\n");
  const [root, version] = go("env", "GOROOT", "GOVERSION");
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const modules = [...new Set(go("list", "-deps", "-f", format, "."))].filter(Boolean).sort();
  return noticeOf(`Go ${version}`, root) + modules.map((line) => noticeOf(...line.split("\t"))).join("");
}

/**
 * Returns the notices of the packages that some bundled files come from.
 * @param {string[]} files
 * @returns {string}
 */
export function bundleNotices(files) {
  const folders = files.map((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0]).filter(Boolean);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return noticeOf(`${name} ${version}`, folder);
  });
  return notices.join("");
}
