"""Recurrent networks: one for each size of character n-gram and one for words, with their scores averaged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.classifier import Classifier, batches
from shiftdetect.lab.counting import commonest, count_features
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature
from shiftdetect.lab.settings import Between, Count, Dimensions, Grid, NgramLength

_PADDING, _UNKNOWN, _FIRST_TOKEN = range(3)
_MOST_TOKENS = 200_000
# Texts are read in stretches of this many tokens, which needs little padding and keeps the steps short.
_STRETCH = 48
_BATCH = 128
_LEAST_STEPS = 100
_LEARNING_RATE, _EMBEDDING_LEARNING_RATE = 0.015, 0.4


@dataclass
class Rnn(Classifier):
    GRID: ClassVar[Grid] = {"hidden": (16, 32, 64), "dropout": (0.1, 0.3), "epochs": (2, 4)}

    shortest: NgramLength = 2
    longest: NgramLength = 5
    words: bool = True
    hidden: Dimensions = 32
    dropout: Annotated[float, Between(0, 0.9)] = 0.15
    epochs: Count = 2

    def learn(self, examples: Examples, answers: Ints) -> None:
        sizes = Feature("characters", self.shortest, self.longest).lengths()
        features = [Feature("characters", size, size) for size in sizes]
        features += [Feature("words", 1, 1)] * self.words
        # The same seed each time, without disturbing the caller's.
        with torch.random.fork_rng():
            torch.manual_seed(0)
            self._readers = [_Reader(feature, examples.texts, answers, self) for feature in features]

    def score_batch(self, texts: Sequence[str]) -> Floats:
        scores: Floats = np.mean([reader.scores(texts) for reader in self._readers], axis=0)
        return scores


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, tokens: int, languages: int, settings: Rnn) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tokens, settings.hidden, padding_idx=_PADDING, sparse=True)
        self.embedding.weight.data *= 0.02
        self.recurrence = nn.GRU(settings.hidden, settings.hidden, batch_first=True)
        self.output = nn.Linear(settings.hidden, languages)

    def forward(self, tokens: Tensor) -> Tensor:
        """From stretches x tokens to stretches x languages, by the mean of the states and the inputs."""
        embedded = self.embedding(tokens)
        states = self.recurrence(embedded)[0] + embedded
        present = (tokens != _PADDING).unsqueeze(2)
        logits: Tensor = self.output((states * present).sum(1) / present.sum(1))
        return logits


class _Reader:
    """One network, and the tokens that it knows."""

    def __init__(self, feature: Feature, texts: Sequence[str], answers: Ints, settings: Rnn) -> None:
        columns, counts = count_features(feature, texts, answers)
        self._feature, self._columns = feature, columns.only(commonest(counts, _MOST_TOKENS))
        self._network = _Network(len(self._columns) + _FIRST_TOKEN, len(settings.labels), settings)
        parts, first = [], 0
        for batch in batches(texts):
            tokens, rows = self._stretches(batch)
            parts.append((tokens, torch.from_numpy(answers[first + rows])))
            first += len(batch)
        tokens, wanted = (torch.cat(column) for column in zip(*parts, strict=True))
        self._train(tokens, wanted, settings)

    def scores(self, texts: Sequence[str]) -> Floats:
        """Log probabilities, by the mean over each text's stretches."""
        tokens, rows = self._stretches(texts)
        sums = torch.zeros(len(texts), self._network.output.out_features)
        if len(rows):
            with torch.no_grad():
                logits = torch.cat([self._network(part) for part in tokens.split(_BATCH * 4)])
            sizes = (tokens != _PADDING).sum(1).numpy()
            shares = torch.from_numpy(sizes / np.bincount(rows, sizes)[rows]).float()
            sums.index_add_(0, torch.from_numpy(rows), logits * shares[:, None])
        return np.asarray(sums.log_softmax(1))

    def _stretches(self, texts: Sequence[str]) -> tuple[Tensor, Ints]:
        """Stretches x tokens, and the text that each stretch is from."""
        ((hashes, rows),) = self._feature(texts)
        offsets = (np.arange(len(rows)) - rows.searchsorted(rows)) % _STRETCH
        opens = offsets == 0
        tokens = np.full((np.count_nonzero(opens), _STRETCH), _PADDING)
        tokens[opens.cumsum() - 1, offsets] = self._columns.places(hashes) + _FIRST_TOKEN
        return torch.from_numpy(tokens), rows[opens]

    def _train(self, tokens: Tensor, wanted: Tensor, settings: Rnn) -> None:
        embedding, *others = self._network.parameters()
        optimisers = [
            torch.optim.Adagrad([embedding], _EMBEDDING_LEARNING_RATE),
            torch.optim.Adam(others, _LEARNING_RATE),
        ]
        steps = max(settings.epochs * len(tokens) // _BATCH, _LEAST_STEPS)
        order = torch.cat([torch.randperm(len(tokens)) for _ in range(steps * _BATCH // len(tokens) + 1)])
        for step, chosen in enumerate(order.split(_BATCH)[:steps]):
            batch = tokens[chosen]
            # Dropping whole tokens keeps the network from learning the training texts by their rarest ones.
            batch[(torch.rand(batch.shape) < settings.dropout) & (batch != _PADDING)] = _UNKNOWN
            self._network.zero_grad()
            nn.functional.cross_entropy(self._network(batch), wanted[chosen]).backward()
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * (1 - step / steps)
                with torch.sparse.check_sparse_tensor_invariants(False):
                    optimiser.step()
