"""`python -m adapters.embeddings.download CACHE_DIR` fetches the models that are missing."""

import fcntl
import shutil
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download

from adapters.embeddings.conversion import convert
from adapters.embeddings.models import EMBEDDER, RERANKER, Model
from domain.errors import LotrinhError


def fetch(model: Model, cache_dir: Path) -> None:
    """Downloads and converts a model that is missing. Its folder appears whole or not at all."""
    folder = model.folder(cache_dir)
    published, converted = (folder.with_name(f"{folder.name}.{stage}") for stage in ("published", "converted"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with (folder.parent / "fetch.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if model.is_in(cache_dir):
                return
            _download(model, published)
            converted.mkdir(exist_ok=True)
            convert(published, converted / "model.onnx")
            shutil.copy(published / "tokenizer.json", converted)
            shutil.rmtree(folder, ignore_errors=True)
            converted.rename(folder)
            shutil.rmtree(published)
    except OSError as error:
        raise LotrinhError(f"Cannot keep the models in {folder.parent}: {error.strerror}.") from error


def _download(model: Model, folder: Path) -> None:
    try:
        for name in ("config.json", "tokenizer.json", "model.safetensors"):
            hf_hub_download(model.name, name, revision=model.revision, local_dir=folder)
    except Exception as error:  # the hub's client lets its HTTP library's errors through, and has changed libraries
        cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".")
        raise LotrinhError(f"Cannot download {model.name} from Hugging Face: {cause}.") from error


if __name__ == "__main__":
    try:
        for each in (EMBEDDER, RERANKER):
            fetch(each, Path(sys.argv[1]))
    except LotrinhError as failure:
        sys.exit(str(failure))
