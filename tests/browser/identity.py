"""A mock OpenID Connect provider on loopback. It logs in whoever `next_person` names."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, url = self.server, urlsplit(self.path)
        if url.path == "/authorize":
            asked = dict(parse_qsl(url.query))
            provider.claims = {"sub": provider.next_person, "nonce": asked["nonce"], "aud": asked["client_id"]}
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?{urlencode({'code': 'x', 'state': asked['state']})}")
            self.end_headers()
        elif url.path == "/keys":
            self.answer({"keys": [provider.key.as_dict(private=False)]})
        else:
            ends = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
            self.answer(
                {"issuer": provider.address} | {name: f"{provider.address}/{end}" for name, end in ends.items()}
            )

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        provider, now = self.server, int(time.time())
        claims = provider.claims | {"iss": provider.address, "iat": now, "exp": now + 600}
        token = jwt.encode({"alg": "RS256", "kid": "1"}, claims, provider.key)
        self.answer({"access_token": "x", "token_type": "Bearer", "id_token": token})

    def answer(self, document):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def identity_provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as provider:
        provider.address, provider.key = (
            f"http://127.0.0.1:{provider.server_port}",
            RSAKey.generate_key(2048, {"kid": "1"}),
        )
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        yield provider
        provider.shutdown()
