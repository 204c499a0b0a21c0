"""An OpenAI-compatible endpoint on loopback, whose model goes by keywords."""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

# A problem's name and catalogue id, and the words that raise it.
PROBLEMS = {
    "Lectures go too fast": ("pace-fast", "too fast|keep up|slow down"),
    "The robots keep failing": (None, "robots? (?:died|froze)"),
    "The room is too cold": ("room-temperature", "too cold"),
}


def sentences_in(request):
    text = request["messages"][-1]["content"]
    return {int(number): said for number, said in re.findall(r"(?m)^(\d+): (.*)", text)}


def reading(request):
    """Gives the reply of a model that does as it is asked."""
    labels = re.findall(r"(?m)^(P\d+): (.*)", request["messages"][-1]["content"])
    known = {name: label for label, name in labels}
    problems = []
    for name, (id, words) in PROBLEMS.items():
        found = [
            {"sentence": number, "words": match[0]}
            for number, said in sentences_in(request).items()
            if (match := re.search(words, said))
        ]
        problems.append(
            {"known": known.get(name), "name": name, "mentions": found, "catalogue": id}
        )
    return {"problems": problems}


def mentions(*numbers):
    return [{"sentence": number, "words": ""} for number in numbers]


def completion(content, finish_reason="stop"):
    """Gives a status, headers and a body."""
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return 200, {}, json.dumps({"choices": [choice], "usage": {"total_tokens": 1000}})


class FakeLlm(ThreadingHTTPServer):
    """`answer` turns a request into a status, headers and a body, or into None to hang."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.keys, self.closing = [], [], Event()
        self.mend()

    def mend(self):
        self.answer = lambda request: completion(reading(request))

    @property
    def sent(self):
        return [said for request in self.requests for said in sentences_in(request).values()]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.path == "/v1/chat/completions"
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.append(self.headers["Authorization"])
        if not (answer := self.server.answer(request)):
            self.server.closing.wait()
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def fake_llm():
    with FakeLlm() as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
