"""A small editor that starts the real server and talks plain JSON to it over standard I/O."""

import itertools
import json
import re
import subprocess
import sys
import tempfile
import threading

PATIENCE = 120
PUSHING = {
    "textDocument": {"publishDiagnostics": {}, "hover": {"contentFormat": ["markdown"]}},
    "window": {"workDoneProgress": True},
    "workspace": {
        "configuration": True,
        "didChangeWatchedFiles": {"dynamicRegistration": True},
        "workspaceFolders": True,
    },
}


def width(text, encoding):
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text) + (encoding == "utf-16") * sum(char > "\uffff" for char in text)


def position_of(text, offset, encoding):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": width(lines[-1], encoding)}


class Client:
    def __init__(self, *arguments, capabilities=PUSHING, encoding="utf-16", python=(), **params):
        self.encoding = encoding
        self.settings = {}
        """The `gojun` section for each document."""
        self.received = []
        self._ids = itertools.count()
        self._news, self._writing = threading.Condition(), threading.Lock()
        self._log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [sys.executable, *(python or ("-m", "gojun")), "serve", "--stdio", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        capabilities = {**capabilities, "general": {"positionEncodings": [encoding]}}
        params = {"processId": None, "rootUri": None, "capabilities": capabilities, **params}
        self.capabilities = self.request("initialize", **params)["capabilities"]
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        for stream in (self.process.stdin, self.process.stdout, self._log):
            stream.close()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read().decode()

    def _read(self):
        while header := self.process.stdout.readline():
            size = int(header.removeprefix(b"Content-Length:"))
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(size))
            if message.get("method") == "workspace/configuration":
                items = message["params"]["items"]
                self._send(
                    id=message["id"], result=[self.settings.get(i["scopeUri"]) for i in items]
                )
            elif "method" in message and "id" in message:
                self._send(id=message["id"], result=None)
            with self._news:
                self.received.append(message)
                self._news.notify_all()

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()

    def _wait(self, matches, since):
        with self._news:
            found = self._news.wait_for(
                lambda: next(filter(matches, self.received[since:]), None), PATIENCE
            )
        assert found, f"no such message in {self.received[since:]}\n{self.log}"
        return found

    def notify(self, method, **params):
        """Returns the point from which to look for the server's reaction."""
        since = len(self.received)
        self._send(method=method, params=params)
        return since

    def call(self, method, **params):
        """The whole response, be it an error."""
        number, since = next(self._ids), len(self.received)
        self._send(id=number, method=method, params=params or None)
        return self._wait(lambda m: m.get("id") == number and "method" not in m, since)

    def request(self, method, **params):
        return self.call(method, **params)["result"]

    def wait(self, method, matches=lambda params: True, since=0):
        message = self._wait(
            lambda m: m.get("method") == method and matches(m.get("params")), since
        )
        return message.get("params")

    def sent(self, method, since=0):
        return [m.get("params") for m in self.received[since:] if m.get("method") == method]

    def open(self, where, text, language="plaintext", **settings):
        uri = where if isinstance(where, str) else where.as_uri()
        self.settings[uri] = {"debounce": 0, **settings}
        return Buffer(self, uri, text, language)


class Buffer:
    def __init__(self, client, uri, text, language):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        self.id = {"uri": uri}
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)

    def notify(self, method, **params):
        self.since = self.client.notify(method, **params)

    def change(self, text):
        self.text, self.version = text, self.version + 1
        document = {"uri": self.uri, "version": self.version}
        self.notify(
            "textDocument/didChange", textDocument=document, contentChanges=[{"text": text}]
        )

    def save(self):
        self.notify("textDocument/didSave", textDocument=self.id)

    def close(self):
        self.notify("textDocument/didClose", textDocument=self.id)

    def position(self, offset):
        return position_of(self.text, offset, self.client.encoding)

    def range(self, start, end):
        return {"start": self.position(start), "end": self.position(end)}

    def span(self, place):
        positions = [self.position(offset) for offset in range(len(self.text) + 1)]
        return positions.index(place["start"]), positions.index(place["end"])

    def covered(self, place):
        return self.text[slice(*self.span(place))]

    def published(self, matches=lambda diagnostics: True):
        """The first such diagnostics for this version since the buffer last sent anything."""

        def fits(params):
            is_ours = (params["uri"], params.get("version")) == (self.uri, self.version)
            return is_ours and matches(params["diagnostics"])

        return self.client.wait("textDocument/publishDiagnostics", fits, self.since)["diagnostics"]

    def underlined(self):
        return [self.covered(each["range"]) for each in self.published()]

    def pull(self):
        return self.client.request("textDocument/diagnostic", textDocument=self.id)["items"]

    def ask(self, method, offset):
        return self.client.request(method, textDocument=self.id, position=self.position(offset))

    def actions(self, offset=0, **context):
        return self.client.request(
            "textDocument/codeAction",
            textDocument=self.id,
            range=self.range(offset, offset),
            context={"diagnostics": [], **context},
        )

    def after(self, edits):
        text = self.text
        for (start, end), new in sorted(
            ((self.span(edit["range"]), edit["newText"]) for edit in edits), reverse=True
        ):
            text = text[:start] + new + text[end:]
        return text

    def apply(self, action):
        [change] = action["edit"]["documentChanges"]
        assert change["textDocument"] == {"uri": self.uri, "version": self.version}
        self.change(self.after(change["edits"]))
