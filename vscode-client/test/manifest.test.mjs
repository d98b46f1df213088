import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const read = (file) => readFileSync(file, "utf8");
const found = (text, pattern) => new Set(text.matchAll(pattern).map(([, each]) => each));
const keys = (file) => new Set(Object.keys(JSON.parse(read(file))));

test("every message has a Japanese twin with the same placeholders", () => {
  const source = readdirSync("src").map((name) => read(`src/${name}`));
  const bundle = "l10n/bundle.l10n.ja.json";
  assert.deepEqual(keys(bundle), found(source.join(""), /\bt\(\s*"([^"]+)"/g));
  for (const [english, japanese] of Object.entries(JSON.parse(read(bundle)))) {
    assert.deepEqual(found(japanese, /\{(\d)\}/g), found(english, /\{(\d)\}/g));
  }
});

test("every command and setting is described in both languages", () => {
  const used = found(read("package.json"), /"%([\w.-]+)%"/g);
  assert.deepEqual(keys("package.nls.json"), used);
  assert.deepEqual(keys("package.nls.ja.json"), used);
});
