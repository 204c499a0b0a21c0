"""LTI 1.3 with the configured Moodle: registering as a tool, and checking a launch.

Every address is made from `moodle.url`. None that a request names is ever fetched.
"""

import math
import secrets
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cachetools import TTLCache
from joserfc import jwt
from joserfc.errors import ExpiredTokenError, JoseError
from joserfc.jwk import KeySet, OctKey
from pydantic import AliasPath, BaseModel, Field
from yarl import URL

from connectors.moodle.client import Client
from connectors.moodle.people import person_of
from domain.errors import BackrowError
from domain.person import Person

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
LOGIN_SECONDS, CLOCK_LEEWAY_SECONDS = 300, 60
AGAIN = "Reload the page in Moodle."


class LaunchRefused(BackrowError):
    """A launch or a registration that is not shown to be this Moodle's, fresh, and for Backrow."""


class Registration(NamedTuple):
    """What Moodle calls Backrow, once it is among its external tools."""

    client_id: str
    deployment_id: str


class Launch(BaseModel):
    """Who opened which activity. Its roles are not read: the directory decides on access."""

    user_id: int = Field(validation_alias="sub", gt=0)
    course_id: int = Field(validation_alias=AliasPath(f"{CLAIM}context", "id"))
    activity_id: int = Field(validation_alias=AliasPath(f"{CLAIM}resource_link", "id"))

    @property
    def person(self) -> Person:
        return person_of(self.user_id)


class Tool:
    """Backrow as an external tool, whose endpoints are under `address`."""

    def __init__(self, client: Client, address: URL, clock: Callable[[], float]) -> None:
        self._client, self._address, self._clock = client, address, clock
        self._issuer = str(client.url)
        # A nonce is signed and not stored, so that logins which anyone can start fill nothing.
        self._nonce_key = OctKey.generate_key(256)
        self._spent = TTLCache[str, bool, float](math.inf, LOGIN_SECONDS, clock)

    async def register(self, asked: Mapping[str, str]) -> Registration:
        """Adds Backrow to Moodle's tools, with the token that Moodle gives its admin alone."""
        own = str(self._client.url / "mod/lti/openid-configuration.php")
        token = asked.get("registration_token", "")
        if asked.get("openid_configuration") != own or not (token and token.isprintable()):
            raise LaunchRefused(
                "Paste this address under Site administration > Plugins > External tool > Manage "
                "tools, in the Moodle that Backrow's `moodle.url` names. Choose Add LTI Advantage."
            )
        answer = await self._client.document(
            "mod/lti/openid-registration.php", self._description(), token
        )
        return Registration(answer["client_id"], answer[TOOL]["deployment_id"])

    def login(self, asked: Mapping[str, str]) -> URL:
        """Gives the address at which Moodle vouches for whoever is logged in to it."""
        if asked.get("iss") != self._issuer:
            raise LaunchRefused("This launch is not from the Moodle that Backrow reads.")
        claims = {"jti": secrets.token_urlsafe(16), "exp": int(self._clock()) + LOGIN_SECONDS}
        nonce = jwt.encode({"alg": "HS256"}, claims, self._nonce_key)
        hints = ("client_id", "login_hint", "lti_message_hint")
        return (self._client.url / "mod/lti/auth.php").with_query(
            **{name: asked.get(name, "") for name in hints},
            scope="openid",
            response_type="id_token",
            response_mode="form_post",
            prompt="none",
            redirect_uri=str(self._address / "launch"),
            state=nonce,
            nonce=nonce,
        )

    async def launch(self, posted: Mapping[str, str], deployments: Mapping[str, str]) -> Launch:
        """Accepts a launch once. `deployments` has each registration's, by its client id."""
        nonce = posted.get("state", "")
        try:
            self._check(jwt.decode(nonce, self._nonce_key, ["HS256"]).claims, leeway=0)
            keys = KeySet.import_key_set(await self._client.document("mod/lti/certs.php"))
            claims = jwt.decode(posted.get("id_token", ""), keys, ["RS256"]).claims
            # Moodle signs the launches of all its tools with one key.
            if (deployment := deployments.get(str(claims.get("aud")))) is None:
                raise LaunchRefused(
                    "This tool is not registered with Backrow. Moodle's admin can add it under "
                    f"Manage tools, with the address {self._address / 'register'}."
                )
            expected = {
                "iss": self._issuer,
                "nonce": nonce,
                f"{CLAIM}deployment_id": deployment,
                f"{CLAIM}message_type": "LtiResourceLinkRequest",
                f"{CLAIM}version": "1.3.0",
            }
            self._check(claims, leeway=CLOCK_LEEWAY_SECONDS, **expected)
            launch = Launch.model_validate(claims)
        except ExpiredTokenError:
            raise LaunchRefused(
                f"This launch has expired. {AGAIN} If it recurs, the clocks of Moodle's server and "
                "Backrow's differ."
            ) from None
        except (JoseError, ValueError, TypeError):
            raise LaunchRefused(f"This launch is not valid. {AGAIN}") from None
        if nonce in self._spent:
            raise LaunchRefused(f"This launch has been used. {AGAIN}")
        self._spent[nonce] = True
        return launch

    def _check(self, claims: dict[str, Any], *, leeway: int, **expected: str) -> None:
        rules: dict[str, Any] = {
            name: {"essential": True, "value": value} for name, value in expected.items()
        }
        registry = jwt.JWTClaimsRegistry(
            int(self._clock()), leeway, exp={"essential": True}, **rules
        )
        registry.validate(claims)

    def _description(self) -> dict[str, object]:
        """Asks for no name, no e-mail address and none of Moodle's LTI services."""
        address = self._address
        return {
            "application_type": "web",
            "client_name": "Backrow",
            "response_types": ["id_token"],
            "grant_types": ["implicit", "client_credentials"],
            "initiate_login_uri": str(address / "login"),
            "redirect_uris": [str(address / "launch")],
            "jwks_uri": str(address / "keys"),
            "token_endpoint_auth_method": "private_key_jwt",
            "scope": "",
            TOOL: {
                "domain": address.host_port_subcomponent,
                "target_link_uri": str(address / "launch"),
                "description": "What students say about the course, and why. For its teachers.",
                "claims": ["iss", "sub"],
                "messages": [{"type": "LtiResourceLinkRequest"}],
            },
        }
