"""What all tables of the config share: strict keys, paths from its folder, and passwords."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    PlainValidator,
    SecretStr,
    ValidationInfo,
    model_validator,
)

from digest.settings.values import located
from digest.settings.xoauth2 import TokenCommand, token_command


def config_folder(info: ValidationInfo) -> Path:
    """The config's folder. Its file is the context of the validation."""
    return Path(info.context or "").parent


def from_config_folder(path: Path, info: ValidationInfo) -> Path:
    return located(path, config_folder(info))


def _command(written: object, info: ValidationInfo) -> TokenCommand:
    return token_command(written, config_folder(info))


Command = Annotated[TokenCommand, PlainValidator(_command)]


Location = Annotated[Path, AfterValidator(from_config_folder)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True)


class Guarded(Table):
    """A table with a password, given in place or in a file."""

    password: SecretStr | None = None
    password_file: Location | None = None

    @cached_property
    def secret(self) -> str | None:
        if self.password:
            return self.password.get_secret_value()
        return (
            self.password_file.read_text(encoding="utf-8-sig").strip("\r\n") if self.password_file else None
        )

    @model_validator(mode="after")
    def _password_can_be_read(self) -> Self:
        try:
            _ = self.secret
        except (OSError, UnicodeError) as error:
            raise ValueError(f"password_file cannot be read: {error}") from None
        return self
