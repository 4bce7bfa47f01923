from adapters.outside import Outside
from adapters.search.client import RetryingSearch
from adapters.search.engines import TAVILY_URL, Ddgs, Searxng, Tavily
from adapters.search.gazetteer import WorldTowns
from db.database import Database
from db.getaways.results import StoredResults
from domain.getaways.getaways import Getaways
from domain.getaways.ports import WebSearch
from domain.getaways.web.reader import Web
from domain.language_model import LanguageModel
from domain.planner.planner import Planner
from lotrinh.settings import Settings
from lotrinh.wiring.retrieval import retriever_of


def getaways_from(
    settings: Settings, database: Database, outside: Outside, planner: Planner, model: LanguageModel | None
) -> Getaways:
    search = search_from(settings, outside)
    web = Web(search, model) if search and model else None
    retriever = retriever_of(database, planner.catalog, None)
    return Getaways(planner, retriever, WorldTowns(), StoredResults(database), web)


def search_from(settings: Settings, outside: Outside) -> WebSearch | None:
    if settings.searxng_base_url:
        return RetryingSearch("SearXNG", Searxng(outside.client, settings.searxng_base_url))
    tavily_url = settings.tavily_base_url or (TAVILY_URL if settings.public_services else None)
    if settings.tavily_api_key and tavily_url:
        return RetryingSearch("Tavily", Tavily(outside.client, tavily_url, settings.tavily_api_key.get_secret_value()))
    return RetryingSearch("ddgs", Ddgs()) if settings.public_services else None
