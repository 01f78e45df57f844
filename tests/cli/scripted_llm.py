"""A chat endpoint on loopback that follows a script, and then behaves."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from harness import PATIENCE, Record


@dataclass
class Reply:
    status: int = 200
    body: Any = b""  # bytes go as they are, and all else as JSON
    headers: dict[str, str] = field(default_factory=dict)
    hangs: bool = False


def choice(content: Any, finish: str = "stop", **keys: Any) -> Record:
    return {"message": {"role": "assistant", "content": content, **keys}, "finish_reason": finish}


def answer(*choices: Record) -> Reply:
    return Reply(body={"choices": choices, "usage": {"total_tokens": 7}})


def failure(status: int, message: str, code: str | None = None, wait: str | None = None) -> Reply:
    headers = {"Retry-After": wait} if wait else {}
    return Reply(status, {"error": {"message": message, "code": code}}, headers)


class Handler(BaseHTTPRequestHandler):
    server: ScriptedLlm

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.paths.append(self.path)
        self.server.keys.append(self.headers["Authorization"])
        script = self.server.script
        reply = script.pop(0) if script else answer(*[choice("var0")] * request.get("n", 1))
        if reply.hangs:
            self.server.hanging.set()
            self.server.released.wait(PATIENCE)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        try:
            self.send_response(reply.status)
            for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # the client has given up, as it should

    def log_message(self, *_: Any) -> None:
        pass


class ScriptedLlm(ThreadingHTTPServer):
    def __init__(self, *script: Reply) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = list(script)
        self.requests: list[Record] = []
        self.paths: list[str] = []
        self.keys: list[str | None] = []
        self.hanging = threading.Event()
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def stop(self) -> None:
        self.released.set()
        self.shutdown()
        self.server_close()

    def batches(self) -> list[int]:
        return [request.get("n", 1) for request in self.requests]
