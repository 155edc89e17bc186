"""The user's settings: their file, and the environment, which comes before it."""

import os
from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from ..errors import InputError
from ..spelling import Strict, meant
from ..storage import Stored, home, read_record

_FROM_THE_ENVIRONMENT = SettingsConfigDict(env_prefix="READTHROUGH_", env_ignore_empty=True, extra="ignore")


class Config(Stored, Strict):
    model: str | None = None
    base_url: str | None = None
    parallel: int | None = None
    max_cost: float | None = None
    timeout: float | None = None


class Variables(BaseSettings):
    """These are never mixed with the file's, since an address belongs to the model that it was given with."""

    model_config = _FROM_THE_ENVIRONMENT

    model: str | None = None
    base_url: str | None = None


class Limits(BaseSettings):
    model_config = _FROM_THE_ENVIRONMENT

    parallel: int = Field(default=8, ge=1)
    max_cost: float | None = Field(default=None, ge=0)
    timeout: float = Field(default=180, gt=0)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (
            init_settings,
            env_settings,
            InitSettingsSource(settings_cls, saved_config().model_dump(exclude_none=True)),
        )


def config_path() -> Path:
    return home("config") / "config.json"


def saved_config() -> Config:
    return read_record(config_path(), Config) if config_path().exists() else Config()


def check_variables() -> None:
    known = [name.upper() for name in (*Config.model_fields, "home", "api_key")]
    for variable in os.environ:
        prefix, _, name = variable.partition("_")
        if prefix == "READTHROUGH" and name not in known and (right := meant(name, known, likeness=0.85)):
            raise InputError(f"{variable} is set, but nothing reads it. Name it READTHROUGH_{right}.")
