"""The keys for the network: [fetch], [smtp] and [web]."""

from datetime import timedelta
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from digest.settings.config_table import Command, Guarded, Table
from digest.settings.values import Caseless, Duration, MailAddress, WebAddress, host_name


class Fetch(Table):
    every: Duration = timedelta(hours=1)
    timeout: Duration = timedelta(seconds=30)
    proxy: WebAddress | None = Field(default=None, repr=False)


class Smtp(Guarded):
    host: Annotated[str, AfterValidator(host_name)] = "localhost"
    port: int | None = Field(default=None, ge=1, le=65535)
    security: Caseless[Literal["starttls", "tls", "none"]] | None = None
    username: str | None = None
    token_command: Command | None = None
    sender: MailAddress | None = None

    @model_validator(mode="after")
    def _token_has_an_owner(self) -> Self:
        if self.token_command and not self.username:
            raise ValueError("token_command needs the username that its token is for")
        return self


class Web(Guarded):
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)
    public_url: WebAddress | None = None
