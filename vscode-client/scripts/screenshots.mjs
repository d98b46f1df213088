// Retakes the pictures in docs/images from gojun.vsix. Needs what `npm test` needs.

import { setTimeout as delay } from "node:timers/promises";
import { Editor, samples } from "../test/editor.mjs";

const { FAULTY, FIXED, FAULTY_WITH_COMMA, CLEAN } = samples;
const TEXT = `# 日曜日

${CLEAN}
${FAULTY_WITH_COMMA}

${FAULTY}
`;
const settings = {
  "breadcrumbs.enabled": false,
  "editor.fontFamily": "'Noto Sans Mono CJK JP'",
  "editor.fontSize": 16,
  "editor.lineHeight": 28,
  "editor.occurrencesHighlight": "off",
  "window.commandCenter": false,
  "workbench.layoutControl.enabled": false,
};

const editor = new Editor();

/** Without code-server's title bar. */
async function shoot(name) {
  await delay(1500);
  const { y } = await editor.page.locator(".part.editor").boundingBox();
  const { width, height } = editor.page.viewportSize();
  const clip = { x: 0, y, width, height: height - y };
  await editor.page.screenshot({ path: `../docs/images/${name}.png`, clip });
}

try {
  editor.write("日記.md", TEXT);
  const screen = { viewport: { width: 880, height: 390 }, deviceScaleFactor: 1.5 };
  await editor.start("日記.md", { settings, screen });
  await editor.findings(2);
  await editor.command("View: Close Primary Side Bar");
  await editor.goTo(FAULTY);
  await editor.press("ArrowRight");
  await editor.quickFixes(FIXED);
  await shoot("vscode-quick-fix");

  await editor.press("Escape");
  await editor.page.setViewportSize({ width: 880, height: 420 });
  await editor.statusItem.click();
  await editor.sideView.getByRole("button").waitFor();
  const bar = await editor.page.locator(".part.sidebar").boundingBox();
  await editor.page.mouse.move(bar.x + bar.width, 200);
  await editor.page.mouse.down();
  await editor.page.mouse.move(bar.x + 330, 200, { steps: 4 });
  await editor.page.mouse.up();
  await editor.goTo(FAULTY);
  await editor.page.mouse.move(800, 360);
  await shoot("vscode-side-view");
} finally {
  await editor.stop();
}
