"""Settings, from the environment or `.env`. docs/settings.md describes each."""

from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, IPvAnyNetwork, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from db.address import connect_args_of
from domain.errors import LotrinhError
from lotrinh.folders import default_cache_dir, default_data_dir


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in url:
        raise ValueError("it should be an address that starts with http:// or https://")
    return url


def _postgres_address(url: str) -> str:
    connect_args_of(url)
    return url


def origin_of(url: str) -> str:
    return url if url == "*" else "{}://{}".format(*urlsplit(_web_address(url))[:2]).lower()


WebAddress = Annotated[str, AfterValidator(_web_address)]
BaseUrl = Annotated[WebAddress, AfterValidator(lambda url: url.rstrip("/"))]
Listed = BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value)
Origins = Annotated[tuple[Annotated[str, AfterValidator(origin_of)], ...], NoDecode, Listed]
Networks = Annotated[tuple[IPvAnyNetwork, ...], NoDecode, Listed]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
LogLevel = Annotated[
    Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(lambda name: name.strip().upper())
]


class Settings(BaseSettings):
    # A setting without an alias is read from its own name. utf-8-sig, because Notepad writes a byte order mark.
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    database_url: Annotated[str, AfterValidator(_postgres_address)] | None = Field(default=None, repr=False)
    data_dir: Folder = Field(default_factory=default_data_dir, validation_alias="lotrinh_data_dir")
    cache_dir: Folder = Field(default_factory=default_cache_dir, validation_alias="lotrinh_cache_dir")
    public_services: bool = Field(default=True, validation_alias="lotrinh_public_services")
    search_models: bool = Field(default=True, validation_alias="lotrinh_search_models")
    public_url: BaseUrl | None = Field(default=None, validation_alias="lotrinh_public_url")
    cors_origins: Origins = Field(default=(), validation_alias="lotrinh_cors_origins")
    rate_limit: bool = Field(default=True, validation_alias="lotrinh_rate_limit")
    trusted_proxies: Networks = Field(default=(), validation_alias="lotrinh_trusted_proxies")
    contact: str | None = Field(default=None, validation_alias="lotrinh_contact")

    open_meteo_base_url: BaseUrl | None = None
    openweather_api_key: SecretStr | None = None
    openweather_base_url: BaseUrl | None = None
    osrm_base_url: BaseUrl | None = None
    frankfurter_base_url: BaseUrl | None = None
    overpass_base_url: BaseUrl | None = None
    nominatim_base_url: BaseUrl | None = None
    wikidata_base_url: BaseUrl | None = None
    wikipedia_base_url: BaseUrl | None = None
    wikivoyage_base_url: BaseUrl | None = None
    commons_base_url: BaseUrl | None = None

    llm_base_url: BaseUrl | None = None
    llm_api_key: SecretStr | None = None
    llm_model: str | None = None

    searxng_base_url: BaseUrl | None = None
    tavily_api_key: SecretStr | None = None
    tavily_base_url: BaseUrl | None = None

    oidc_issuer: WebAddress | None = None  # kept as written: a token's `iss` must match it to the letter
    oidc_audience: str | None = None

    tile_url: WebAddress | None = Field(default=None, validation_alias="lotrinh_tile_url")
    tile_credit: str | None = Field(default=None, validation_alias="lotrinh_tile_credit")

    metrics: bool = Field(default=True, validation_alias="lotrinh_metrics")
    metrics_token: SecretStr | None = Field(default=None, validation_alias="lotrinh_metrics_token")
    otel_exporter_otlp_endpoint: BaseUrl | None = None

    log_level: LogLevel = "INFO"
    log_dir: Folder | None = None
    log_file: str = "heritage.log"

    @model_validator(mode="after")
    def _sign_in_is_whole(self) -> Self:
        if (self.oidc_issuer is None) != (self.oidc_audience is None):
            raise ValueError("Set both OIDC_ISSUER and OIDC_AUDIENCE, or neither")
        return self


def read_settings() -> Settings:
    """The settings in force. A bad one is named without its value, which may be a secret."""
    try:
        return Settings()
    except ValidationError as error:
        raise LotrinhError(" ".join(_complaint(e["loc"], e["msg"]) for e in error.errors())) from None
    except (OSError, UnicodeError) as error:
        raise LotrinhError(f"Cannot read .env as UTF-8 text: {error}") from None


def _complaint(path: tuple[int | str, ...], message: str) -> str:
    message = message.removeprefix("Value error, ").replace("Input should", "it should")
    if "valid boolean" in message:
        message = "it should be 'on' or 'off'"
    return f"{str(path[0]).upper()} is not valid: {message}." if path else f"{message}."
