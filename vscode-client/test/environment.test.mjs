// Installs by real Python, from a wheel with no dependencies so that nothing is downloaded.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { Environment, NoInstaller } from "../src/environment.ts";

const root = fs.mkdtempSync(path.join(tmpdir(), "gojun 環境 "));
const [storage, wheels] = ["storage", "wheel"].map((name) => path.join(root, name));
const wheel = path.join(wheels, "gojun-1-py3-none-any.whl");
const stamp = (digest) => fs.writeFileSync(path.join(wheels, "wheel.sha256"), digest);
const own = new Environment(storage, wheels);
const job = {
  searchPath: process.env.PATH.split(path.delimiter),
  signal: new AbortController().signal,
  onLine() {},
};

const MAKE_WHEEL = `
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as wheel:
    wheel.writestr("toy.py", "def main(): print('toy')")
    for name, text in {
        "METADATA": "Metadata-Version: 2.1\\nName: gojun\\nVersion: 1\\n",
        "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
        "entry_points.txt": "[console_scripts]\\ngojun = toy:main\\n",
        "RECORD": "",
    }.items():
        wheel.writestr("gojun-1.dist-info/" + name, text)
`;
fs.mkdirSync(wheels);
execFileSync("python3", ["-c", MAKE_WHEEL, wheel]);
stamp("first");
after(() => fs.rmSync(root, { recursive: true }));

test("says so when there is neither uv nor Python", async () => {
  await assert.rejects(own.install({ ...job, searchPath: [wheels] }), NoInstaller);
  assert.equal(own.executable, undefined);
});

test("installs the bundled wheel, and notices when it is replaced", async () => {
  await own.install(job);
  assert.equal(execFileSync(own.executable, { encoding: "utf8" }), "toy\n");
  assert.equal(own.isOutdated, false);
  stamp("second");
  assert.equal(own.isOutdated, true);
});

test("a failed or cancelled install leaves the last one as it was", async () => {
  const before = fs.readdirSync(storage);
  const cancel = new AbortController();
  const onLine = () => setImmediate(() => cancel.abort());
  await assert.rejects(own.install({ ...job, signal: cancel.signal, onLine }), /aborted/);
  fs.writeFileSync(wheel, "damaged");
  await assert.rejects(own.install(job), /exited with status/);
  assert.deepEqual(fs.readdirSync(storage), before);
  assert.equal(execFileSync(own.executable, { encoding: "utf8" }), "toy\n");
});

test("removes other installs only after a day", async (t) => {
  const [current] = fs.readdirSync(storage);
  for (const name of ["server-v1-1", "unknown"]) fs.mkdirSync(path.join(storage, name));
  await own.prune();
  assert.equal(fs.readdirSync(storage).length, 3);
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() + 25 * 3600_000 });
  await own.prune();
  assert.deepEqual(fs.readdirSync(storage), [current, "unknown"]);
});
