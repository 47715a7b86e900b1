"""Finding a sentence encoder: in a folder, in the hub's cache, or on the hub."""

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HFValidationError, RemoteEntryNotFoundError

from core.errors import InputError
from core.related.encoder import Encoder

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"  # English only

_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


def load_encoder(name: str, offline: bool) -> Encoder:
    """`name` is a folder or a model on the hub, which is asked only for what is not cached."""
    weights, tokenizer = _find(name, _WEIGHTS), _find(name, (_TOKENIZER,))
    if weights and tokenizer:
        return Encoder(weights, tokenizer)
    if Path(name).is_dir():
        raise InputError(f"the folder {name} needs model.onnx and {_TOKENIZER}")
    if offline:
        raise InputError(f"{name} is no folder and is not cached, and --offline fetches no model")
    return Encoder(_download(name, _WEIGHTS), _download(name, (_TOKENIZER,)))


def _find(name: str, files: tuple[str, ...]) -> Path | None:
    if Path(name).is_dir():
        paths = [Path(name, file) for file in files]
    else:
        try:
            cached = [try_to_load_from_cache(name, file) for file in files]
        except HFValidationError as error:
            raise InputError(f"{name} is neither a folder nor the name of a model") from error
        paths = [Path(path) for path in cached if isinstance(path, str)]
    return next(filter(Path.is_file, paths), None)


def _download(name: str, files: tuple[str, ...]) -> Path:
    """The first of the files that the model has."""
    try:
        return Path(hf_hub_download(name, files[0]))
    except RemoteEntryNotFoundError as error:
        if len(files) > 1:
            return _download(name, files[1:])
        raise InputError(f"{name} on the hub has no {files[0]}") from error
    except Exception as error:  # the client lets its HTTP library's errors through
        cause = str(error).partition("\n")[0]
        raise InputError(f"{name} could not be downloaded: {cause}") from error
