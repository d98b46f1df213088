// Builds gojun.vsix: the bundled extension, and the wheel of this checkout for it to install.

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
await build({
  entryPoints: ["webview/main.ts", "webview/style.css"],
  outdir: "dist/webview",
  bundle: true,
});

const python = process.platform === "win32" ? "python" : "python3";
const [builder, ...args] = spawnSync("uv", ["--version"]).error
  ? [python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir"]
  : ["uv", "build", "--wheel", "--no-create-gitignore", "--out-dir"];
execFileSync(builder, [...args, "dist/wheel", "--quiet", ".."], { stdio: "inherit" });

// The extension updates its environment when this digest changes, whatever the version number.
const [wheel] = readdirSync("dist/wheel");
const digest = createHash("sha256").update(readFileSync(`dist/wheel/${wheel}`));
writeFileSync("dist/wheel/wheel.sha256", digest.digest("hex"));

await createVSIX({
  packagePath: "gojun.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
