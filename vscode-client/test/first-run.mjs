// A Japanese writer's first day. It downloads the server's dependencies, so `npm test` leaves it
// out. It installs by uv if that is on PATH, and otherwise by Python.

import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Editor, samples, which } from "./editor.mjs";

test("installs the server from the .vsix with no terminal", async (t) => {
  const editor = new Editor();
  t.after(() => editor.stop());
  editor.write("例.md", samples.FAULTY);
  const bin = path.join(editor.root, "bin");
  const provide = (name, target = which(name)) => symlinkSync(target, path.join(bin, name));
  mkdirSync(bin);
  for (const name of ["bash", "dirname", "node", "readlink", "uname"]) provide(name); // For code-server.
  await editor.start("例.md", { env: { PATH: bin, HOME: editor.root }, language: "ja" });
  const press = (name) => editor.page.getByRole("button", { name, exact: true }).click();

  await press("インストール");
  await editor.notification("uv か Python 3.11").waitFor();

  provide("python3");
  if (!spawnSync("uv", ["--version"]).error) provide("uv");
  await press("再試行");
  await editor.notification("gojun をインストールしています").waitFor();
  await editor.page.locator(".squiggly-info").waitFor({ timeout: 600_000 });
  await editor.findings(1);
});
