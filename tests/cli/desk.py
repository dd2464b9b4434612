"""A running desk. The fixture `desk` of conftest.py has one on the test's own folder."""

import http.client
import subprocess
import uuid
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

from conftest import PROGRAM, environment


class Desk:
    def __init__(self, folder, **env):
        self.folder = folder
        self.process = subprocess.Popen(
            [PROGRAM, "desk", folder], stdout=subprocess.PIPE, text=True,
            env=environment(**{"BROWSER": "true", **env}))
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.host, self.root, self.cookie = parts.netloc, f"http://{parts.netloc}", ""
        self.cookie = self.ask("GET", f"/?{parts.query}").headers["Set-Cookie"].split(";")[0]

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.host, timeout=120)
        connection.request(method, quote(path, safe="/?=&%"), body,
                           {"Cookie": self.cookie, **headers})
        reply = connection.getresponse()
        data = reply.read()
        connection.close()
        return SimpleNamespace(status=reply.status, headers=reply.headers, data=data,
                               text=data.decode(errors="replace"))

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, files=(), **fields):
        """`files` has pairs of a name and bytes. It follows the redirect."""
        parts = [(f'name="{name}"', str(value).encode())
                 for name, value in {"once": uuid.uuid4(), **fields}.items()]
        parts += [(f'name="file"; filename="{name}"', data) for name, data in files]
        body = b"".join(f"--cut\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode()
                        + data + b"\r\n" for head, data in parts) + b"--cut--\r\n"
        reply = self.ask("POST", path, body, Origin=self.root,
                         **{"Content-Type": "multipart/form-data; boundary=cut"})
        return self.get(reply.headers["Location"]) if reply.status == 303 else reply

    def stop(self):
        self.process.terminate()
        self.process.stdout.close()
        assert self.process.wait(120) == 0
