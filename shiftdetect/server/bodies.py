"""What a request may say. No field names a file, a folder or a download."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from shiftdetect.detection.options import Unit
from shiftdetect.formats.strings import without_surrogates
from shiftdetect.server.policy import MOST_RULES, SPOKEN_CHARACTERS, TextFormat

Tag = Annotated[str, Field(max_length=64)]
Phrase = Annotated[str, Field(max_length=200)]
_MOST_TAGS = 200


class _Fields(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: object) -> object:
        """Clients in many languages send null for what their user left out."""
        return {x: y for x, y in fields.items() if y is not None} if isinstance(fields, dict) else fields


class RuleBody(_Fields):
    """As a rule of the settings file. With no `lang`, `say` or `ipa`, the phrase never switches."""

    model_config = ConfigDict(extra="forbid")

    phrase: Phrase
    lang: Tag | None = None
    before: Phrase = ""
    after: Phrase = ""
    say: Phrase | None = None
    ipa: Phrase | None = None
    alone: bool = False


class Detection(_Fields):
    """What is left out is as the server was started with."""

    format: TextFormat | None = Field(None, description="A chat model's answer is markdown.")
    languages: list[Tag] | None = Field(None, max_length=_MOST_TAGS, description="The only candidates.")
    major: Tag | None = Field(None, description="The major language, if it is known.")
    sensitivity: float | None = Field(
        None, ge=0, le=1, description="0 for the fewest false switches, 1 for the fewest misses."
    )
    names: bool | None = Field(None, description="Switch for names of people and places too.")
    unit: Unit | None = Field(None, description="The least that may switch.")
    rules: list[RuleBody] = Field([], max_length=MOST_RULES, description="Added to the server's own.")


class TextBody(Detection):
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"text": "She smiled at him and said спасибо."}]}
    )

    text: str


class SsmlBody(TextBody):
    dialect: Tag | None = Field(None, description="The form of SSML, such as portable, polly or azure.")
    locales: dict[Tag, Tag] = Field({}, max_length=_MOST_TAGS, description='Regions, as in {"en": "en-GB"}.')
    azure_voice: Phrase | None = Field(None, description="The multilingual voice for azure.")
    split: bool = Field(False, description="Cut the SSML into documents that fit the engine's limit.")
    limit: int | None = Field(None, ge=500, description="With split, the largest document in bytes.")


class VoiceId(BaseModel):
    id: str


class SpeechBody(Detection):
    """OpenAI's fields, and those of detection. Any others, such as `instructions`, have no effect."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"input": "She smiled at him and said спасибо.", "voice": "alloy"}]}
    )

    input: str = Field(min_length=1, max_length=SPOKEN_CHARACTERS)
    model: str | None = Field(None, description="Any name gives the engine that the server was started with.")
    voice: str | VoiceId | None = Field(
        None, description="One of /v1/audio/voices, for the major language. Any other gives the default."
    )
    response_format: Literal["mp3", "opus", "aac", "flac", "wav", "pcm"] = "mp3"
    speed: float = Field(1, ge=0.25, le=4, description="It is held to what the engines can do.")
    stream_format: Literal["audio", "sse"] = "audio"

    @field_validator("input", mode="before")
    @classmethod
    def _with_whole_characters(cls, text: object) -> object:
        return without_surrogates(text) if isinstance(text, str) else text

    @property
    def text(self) -> str:
        return self.input
