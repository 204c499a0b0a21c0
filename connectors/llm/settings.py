"""The config's `[llm]` table."""

from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from connectors.platform.settings import Address, ConfigTable, Whole, is_unencrypted

KEY_VARIABLE = "BACKROW_LLM_KEY"


class LlmSettings(ConfigTable):
    url: Address
    model: str = Field(min_length=1)
    daily_tokens: Whole = Field(1_000_000, ge=10_000)
    timeout_seconds: Whole = Field(300, ge=1, le=3600)

    @model_validator(mode="after")
    def _encrypted(self) -> Self:
        if is_unencrypted(self.url):
            raise ValueError("url would send students' words unencrypted; use https://")
        return self

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def disclosure(self) -> str:
        """Tells the admin where text goes."""
        return (
            "Students' quotable sentences, masked and with no author or date, "
            f"are sent to {self.model} at {self.url}"
        )
