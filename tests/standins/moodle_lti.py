"""Moodle's side of LTI 1.3: its keys, its registration, and the forms that carry a launch."""

import secrets
import time
from functools import cache
from html import escape

from aiohttp import web
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
DEPLOYMENT, ACTIVITY, ACTIVITY_CMID = "1", 7, 77


@cache
def signing_key(owner="moodle"):
    return RSAKey.generate_key(2048, {"kid": "one"})


class LtiPlatform:
    """`user` is who is logged in, and `course` the one that has the activity, if any."""

    def __init__(self, site):
        self._site = site
        self.user = self.course = self.tool = None
        self.client_id, self.registration_token = secrets.token_hex(6), secrets.token_hex(6)

    def routes(self):
        return [
            web.get("/mod/lti/certs.php", self._keys),
            web.post("/mod/lti/openid-registration.php", self._register),
            web.get("/mod/lti/view.php", self._view),
            web.get("/mod/lti/launch.php", self._start),
            web.get("/mod/lti/auth.php", self._vouch),
        ]

    def registration(self):
        return {
            "openid_configuration": f"{self._site.url}/mod/lti/openid-configuration.php",
            "registration_token": self.registration_token,
        }

    def login(self):
        return {"iss": self._site.url, "client_id": self.client_id, "login_hint": str(self.user)}

    def id_token(self, nonce, changes=None, *, key=None, alg="RS256"):
        """Everyone launches as an Instructor. A claim that is changed to None is left out."""
        claims = {
            "iss": self._site.url,
            "aud": self.client_id,
            "sub": str(self.user),
            "nonce": nonce,
            "iat": int(time.time()),
            "exp": int(time.time()) + 60,
            f"{CLAIM}deployment_id": DEPLOYMENT,
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"],
            f"{CLAIM}context": {"id": str(self.course)},
            f"{CLAIM}resource_link": {"id": str(ACTIVITY)},
        } | (changes or {})
        claims = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode({"alg": alg, "kid": "one"}, claims, key or signing_key())

    async def _keys(self, request):
        return web.json_response(KeySet([signing_key()]).as_dict(private=False))

    async def _register(self, request):
        if self.tool or request.headers["Authorization"] != f"Bearer {self.registration_token}":
            return web.Response(status=401, text="token_already_used")
        self.tool = await request.json()
        return web.json_response({"client_id": self.client_id, TOOL: {"deployment_id": DEPLOYMENT}})

    async def _view(self, request):
        return _html('<iframe src="launch.php" width="1000" height="700"></iframe>')

    async def _start(self, request):
        return _posting(self.tool["initiate_login_uri"], self.login())

    async def _vouch(self, request):
        asked = request.query
        assert asked["redirect_uri"] in self.tool["redirect_uris"]
        assert (asked["client_id"], asked["response_mode"]) == (self.client_id, "form_post")
        fields = {"id_token": self.id_token(asked["nonce"]), "state": asked["state"]}
        return _posting(asked["redirect_uri"], fields)


def _posting(address, fields):
    inputs = "".join(f'<input type=hidden name={k} value="{escape(v)}">' for k, v in fields.items())
    form = f'<form method=post action="{address}">{inputs}</form>'
    return _html(f"{form}<script>document.forms[0].submit()</script>")


def _html(text):
    return web.Response(text=text, content_type="text/html")
