"""Gets models from Hugging Face's hub."""

import logging
from pathlib import Path

from shiftdetect.errors import ShiftdetectError


def download(repository: str, file: str, advice: str) -> Path:
    """From the download cache, and only else from the network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, file), str):
        return Path(cached)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return Path(hf_hub_download(repository, file))
    except Exception as error:  # its HTTP library has errors of its own
        raise ShiftdetectError(f"could not download {Path(file).name} from {repository}; {advice}") from error
