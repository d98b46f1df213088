// One session in real VS Code, as start-up is most of the cost. Each test goes on from the last.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor, samples, until, which } from "./editor.mjs";

const { FAULTY, FIXED, PHRASE, FAULTY_WITH_COMMA, CLEAN } = samples;
const TAG = "`<img src=x>`";
const TEXT = `𠮷田です。${FAULTY}\n\n${FAULTY_WITH_COMMA}\n\n${CLEAN}\n\n${TAG}と書きます。\n`;

const editor = new Editor();
const pidFile = path.join(editor.root, "pid");
const configure = (settings) => editor.write(".vscode/settings.json", JSON.stringify(settings));
const rows = (figure) => editor.sideView.locator("figure").nth(figure).locator("li");
const says = (text) => editor.sideView.locator("p", { hasText: text }).waitFor();

async function undo() {
  await editor.press("Control+z");
  await editor.line(FAULTY).waitFor();
  await editor.findings(2);
}

before(async () => {
  editor.write("例.md", TEXT);
  editor.write("gojun.toml", 'language = "en"\n');
  // The workspace has its own server, which it names in its settings and which is first on PATH.
  const script = `#!/bin/sh\necho $$ >'${pidFile}'\nexec '${which("gojun")}' "$@"\n`;
  const own = editor.write("bin/gojun", script, { mode: 0o755 });
  configure({ "gojun.path": editor.write("../named/gojun", script, { mode: 0o755 }) });
  const env = { PATH: `${path.dirname(own)}:${process.env.PATH}` };
  await editor.start("例.md", { env, trusted: false });
});
afterEach(async (t) => {
  if (!t.passed) await editor.page.screenshot({ path: `dist/failed ${t.name}.png` });
});
after(() => editor.stop());

test("underlines the faults, and the status item counts them", async () => {
  await editor.page.locator(".squiggly-info").nth(1).waitFor();
  await editor.findings(2);
  await editor.statusItem.hover();
  await editor.page.locator(".workbench-hover", { hasText: /Device:\s\w/ }).waitFor();
});

test("runs nothing that an untrusted workspace names or holds", async () => {
  await editor.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  assert.ok(!existsSync(pidFile));
});

test("the quick fix reorders the sentence, and undoes in one step", async () => {
  await editor.goTo(FAULTY);
  await editor.press("F8");
  await editor.page.locator(".marker-widget .message", { hasText: PHRASE }).waitFor();
  await editor.press("Escape");
  await editor.quickFixes(FIXED);
  await editor.press("Enter");
  await editor.findings(1);
  await editor.press("Control+s");
  await until(() => editor.read("例.md") === TEXT.replace(FAULTY, FIXED));
  await undo();
});

test("a quick fix made for older text is not applied", async () => {
  await editor.press("Control+s");
  await until(() => editor.read("例.md") === TEXT);
  await editor.goTo(FAULTY_WITH_COMMA);
  await editor.quickFixes("開けました");
  editor.write("例.md", TEXT.replace("𠮷田です。", "吉田と申します。\n\n"));
  await editor.line("申します").waitFor();
  await editor.press("Enter");
  await editor.notification("The text changed").waitFor();
  await editor.line(FAULTY_WITH_COMMA).waitFor();
  await editor.command("Notifications: Clear All Notifications");
  editor.write("例.md", TEXT);
  await editor.line("𠮷田").waitFor();
});

test("the side view draws the sentence before and after, and applies the fix", async () => {
  await editor.statusItem.click();
  await editor.goTo(FAULTY);
  await editor.press("End");
  await rows(1).first().waitFor();
  assert.equal((await rows(0).allTextContents()).join(""), FAULTY);
  assert.equal((await rows(1).allTextContents()).join(""), FIXED);
  assert.deepEqual(await editor.sideView.locator("mark").allTextContents(), [PHRASE, PHRASE]);
  const arcs = (await editor.sideView.locator("li").count()) - 2;
  assert.equal(await editor.sideView.locator("path").count(), arcs);
  assert.equal(await editor.sideView.locator("path.moved").count(), 2);

  await editor.sideView.getByRole("button", { name: "Apply" }).click();
  await editor.line(`𠮷田です。${FIXED}`).waitFor();
  await says("No findings");
  await undo();
});

test("the side view shows markup as text", async () => {
  await editor.goTo("と書きます");
  await editor.press("End");
  await rows(0).filter({ hasText: TAG }).waitFor();
  assert.equal(await editor.sideView.locator("img, button").count(), 0);
});

test("follows gojun.toml and the editor's settings as they change", async () => {
  await editor.goTo(FAULTY);
  await editor.press("End");
  await says(new RegExp(`「${PHRASE}」 [a-z]`)); // In English, as gojun.toml says.
  editor.write("gojun.toml", "");
  await says(new RegExp(`「${PHRASE}」[がはと]`));
  const settings = JSON.parse(editor.read(".vscode/settings.json"));
  configure({ ...settings, "gojun.exclude": ["*.md"] });
  await editor.findings(0);
  configure(settings);
  await editor.findings(2);
});

test("fixing the file changes nothing until the preview is accepted", async () => {
  await editor.command("gojun: Fix File with Preview");
  await editor.page.locator(".editor.modified .view-line", { hasText: FIXED }).waitFor();
  await editor.page.locator(".editor.original .view-line", { hasText: FAULTY }).waitFor();
  await editor.page.getByRole("button", { name: "Apply These Fixes" }).click();
  await editor.findings(0);
  await until(async () => (await editor.page.locator(".tab").count()) === 1);
  await editor.line(FIXED).waitFor();
  await undo();
});

test("ignoring a sentence removes its underline", async () => {
  await editor.goTo(FAULTY_WITH_COMMA);
  await editor.quickFixes("開けました");
  await editor.pick("指摘しない");
  await editor.findings(1);
});

test("checks a buffer that was never saved", async () => {
  await editor.press("Control+Alt+n");
  await editor.findings(0);
  await editor.page.keyboard.insertText(FAULTY);
  await editor.findings(1);
  await editor.command("View: Revert and Close Editor");
  await editor.findings(1);
});

test("runs the workspace's server once it is trusted", async () => {
  await editor.command("Workspaces: Manage Workspace Trust");
  await editor.page.getByRole("button", { name: "Trust", exact: true }).click();
  await until(() => existsSync(pidFile));
  await editor.page.locator(".monaco-modal-editor-block").click({ position: { x: 5, y: 300 } });
  await editor.findings(1);
});

test("comes back after a crash, and restarts on request", async () => {
  for (const end of [
    (pid) => process.kill(pid, "SIGKILL"),
    () => editor.command("gojun: Restart"),
  ]) {
    const pid = editor.read(pidFile);
    await end(Number(pid));
    await until(() => ![pid, ""].includes(editor.read(pidFile)));
    await editor.findings(1);
    await until(() => !existsSync(`/proc/${Number(pid)}`));
  }
  assert.equal(await editor.notification("gojun").count(), 0);
});

test("names a path that is wrong, and logs why a server stops", async () => {
  configure({ "gojun.path": "${workspaceFolder}/nowhere" });
  await editor.notification(/gojun\.path names .*nowhere/).waitFor();
  await editor.statusItem.locator(".codicon-error").waitFor();

  editor.write("bin/broken", "#!/bin/sh\necho out of order >&2\nexit 2\n", { mode: 0o755 });
  configure({ "gojun.path": "bin/broken" });
  await editor.notification("broken has stopped").getByRole("button", { name: "Show Log" }).click();
  await editor.page.locator(".panel .view-line").first().waitFor();
  await editor.command("View: Toggle Maximized Panel");
  await editor.page.locator(".panel .view-line", { hasText: /out\sof\sorder/ }).waitFor();
  await editor.statusItem.locator(".codicon-error").waitFor();
});
