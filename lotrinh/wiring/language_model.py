from adapters.language_model import ChatEndpoint, ChatModel
from domain.language_model import LanguageModel
from lotrinh.settings import Settings


def language_model_from(settings: Settings) -> LanguageModel | None:
    """Make it once and share it: it remembers whether its server is down. It needs no closing."""
    if settings.llm_base_url is None:
        return None
    key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else None
    return ChatModel(ChatEndpoint(settings.llm_base_url, key, settings.contact), settings.llm_model)
