"""Kokoro's voices, and whose articulation a narrator borrows for each language."""

from collections.abc import Callable

import numpy as np

from shiftdetect.languages import primary, same_language
from shiftdetect.speech.engines.base import Voice
from shiftdetect.speech.engines.kokoro.network import Floats

# A name starts with a letter for its language and one for its sex. A language's first is its narrator.
_NAMES = """
    af_heart af_alloy af_aoede af_bella af_jessica af_kore af_nicole af_nova af_river af_sarah af_sky
    am_adam am_echo am_eric am_fenrir am_liam am_michael am_onyx am_puck am_santa
    bf_emma bf_alice bf_isabella bf_lily bm_daniel bm_fable bm_george bm_lewis
    ef_dora em_alex em_santa ff_siwis hf_alpha hf_beta hm_omega hm_psi if_sara im_nicola
    jf_alpha jf_gongitsune jf_nezumi jf_tebukuro jm_kumo pf_dora pm_alex pm_santa
    zf_xiaoxiao zf_xiaobei zf_xiaoni zf_xiaoyi zm_yunjian zm_yunxi zm_yunxia zm_yunyang
"""
_LOCALES = {
    "a": "en-US", "b": "en-GB", "e": "es-ES", "f": "fr-FR", "h": "hi-IN", "i": "it-IT", "j": "ja-JP",
    "p": "pt-BR", "z": "zh-CN",
}  # fmt: skip
OWN_VOICES = {name: Voice("kokoro", name, name[3:].title(), _LOCALES[name[0]]) for name in _NAMES.split()}
# Languages that the model has no voice for, but that one of its voices reads well enough for a whole book.
BORROWED_VOICES = [Voice("kokoro", "if_sara", "Sara", lang) for lang in ("de", "la", "ru")]

# For each language, the woman and the man whose articulation a narrator borrows. Other languages take the
# Italians', which Whisper understood best of five in German and Russian. There is no French man.
_NATIVES = {
    "en": ("af_heart", "am_michael"),
    "fr": ("ff_siwis", "ff_siwis"),
    "de": ("if_sara ff_siwis", "im_nicola ff_siwis"),  # the French has its ü and ö
    "es": ("ef_dora", "em_alex"),
    "it": ("if_sara", "im_nicola"),
    "pt": ("pf_dora", "pm_alex"),
    "hi": ("hf_alpha", "hm_omega"),
    "ja": ("jf_alpha", "jm_kumo"),
    "zh": ("zf_xiaoxiao", "zm_yunxi"),
}


def style_of(voice: Voice, length: int, styles_of: Callable[[str], Floats]) -> Floats:
    """For the voice's person in the voice's language, in a sentence of so many symbols."""
    if same_language(OWN_VOICES[voice.id].lang, voice.lang):
        return np.array(styles_of(voice.id)[length - 1])
    woman, man = _NATIVES.get(primary(voice.lang), _NATIVES["it"])
    natives = (woman if voice.id[1] == "f" else man).split()
    return np.array(np.mean([styles_of(name)[length - 1] for name in natives], axis=0))
