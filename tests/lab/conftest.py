import pytest

from shiftdetect.lab import Examples

SENTENCES = {
    "en": """The old man walked to the market with his dog
She thought that the weather would change by the evening
We have nothing to eat in the house this morning
The children are playing in the garden with their friends
He was reading the letter when the light went out
They said that the train would be late again
I think that you should write to your mother
There is a little house at the end of the road
What are you going to do with all those things
The water in the river was higher than they thought
Nobody knew where the key of the house was
She has been working in the town for three years
The man thought that his friends were walking to the river
They are writing a letter to the children this evening""",
    "de": """Der alte Mann ging mit seinem Hund auf den Markt
Sie dachte, dass sich das Wetter am Abend ändern würde
Wir haben heute Morgen nichts zu essen im Haus
Die Kinder spielen mit ihren Freunden im Garten
Er las den Brief, als das Licht ausging
Sie sagten, dass der Zug schon wieder zu spät kommt
Ich glaube, dass du deiner Mutter schreiben solltest
Am Ende der Straße steht ein kleines Haus
Was willst du mit all diesen Sachen machen
Das Wasser im Fluss war höher, als sie dachten
Niemand wusste, wo der Schlüssel für das Haus war
Sie arbeitet schon seit drei Jahren in der Stadt
Der Mann dachte, dass seine Freunde schon zu dem Fluss gehen
Sie schreiben den Kindern heute Abend einen Brief""",
    "es": """El viejo fue al mercado con su perro
Ella pensaba que el tiempo cambiaría por la tarde
No tenemos nada que comer en la casa esta mañana
Los niños están jugando en el jardín con sus amigos
Estaba leyendo la carta cuando se apagó la luz
Dijeron que el tren llegaría tarde otra vez
Creo que deberías escribir a tu madre
Hay una casa pequeña al final de la calle
Qué vas a hacer con todas esas cosas
El agua del río estaba más alta de lo que pensaban
Nadie sabía dónde estaba la llave de la casa
Ella trabaja en la ciudad desde hace tres años
El viejo pensaba que sus amigos estaban en el río
Están escribiendo una carta a los niños por la tarde""",
}


def _examples(lines):
    return Examples.of((lang, line) for lang, text in SENTENCES.items() for line in text.split("\n")[lines])


@pytest.fixture(scope="session")
def training():
    return _examples(slice(12))


@pytest.fixture(scope="session")
def unseen():
    return _examples(slice(12, None))


@pytest.fixture
def tables(tmp_path, training, unseen):
    """Writes train.tsv and test.tsv where the `cli` fixture runs."""
    for name, examples in (("train.tsv", training), ("test.tsv", unseen)):
        rows = (f"{label}\t{text}\n" for label, text in zip(examples.labels, examples.texts, strict=True))
        (tmp_path / name).write_text("".join(rows), "utf-8")
