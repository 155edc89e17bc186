"""Have pydantic-ai make the client for a service. It knows each one's address, variables and protocol."""

from inspect import signature
from typing import Any

from ..errors import InputError
from .services import CHATGPT, Service


def provider_for(service: Service, key: str | None, address: str | None, http: Any = None) -> Any:
    """What is not given is left for the provider to find in its own variables."""
    from pydantic_ai.exceptions import UserError
    from pydantic_ai.providers import infer_provider

    if service.missing_extra:
        raise InputError(f"{service.label} needs a package that is not installed. Run: {service.install_line}")
    is_gateway = service.known_as.startswith("gateway/")
    takes = {} if is_gateway else dict(signature(service.provider_class).parameters)
    if address and "base_url" not in takes:
        raise InputError(f"cannot be used with {service.label}, which has its own setting for that.", about="base_url")
    given: dict[str, Any] = {"base_url": address}
    # With no key at all, OpenAI's client would send the one in its own variable.
    given["api_key"] = key or ("no-key" if service.key_variables else None)
    if "http_client" in takes and "HTTPClient" in str(takes["http_client"].annotation):
        given["http_client"] = http
    if service.known_as == CHATGPT:
        from .chatgpt import KeptSignIn

        given["credential_source"] = KeptSignIn()
    try:
        if is_gateway:
            return infer_provider(service.known_as)
        return service.provider_class(**{name: value for name, value in given.items() if value and name in takes})
    except UserError as error:
        advice = str(error).partition(" To try Pydantic AI")[0]
        raise InputError(f"{service.label} is not set up. {advice}") from error


def thinks(service: Service, name: str) -> bool:
    """Whether this model is known to reason before it answers, which is paid for as output."""
    if not service.is_hosted or service.missing_extra:
        return False
    profile = service.provider_class.model_profile(name) or {}
    signs = ("thinking_always_enabled", "thinking_enabled_by_default", "openai_reasoning_enabled_by_default")
    return any(profile.get(sign) for sign in signs)
