import gc
import tempfile

from shiftdetect.lab.examples import Examples
from shiftdetect.lab.product import Product


def test_a_trained_lexicon_goes_quietly_with_its_classifier(tmp_path, monkeypatch, recwarn, samples):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    product = Product()
    product.fit(Examples.of([(tag, (samples / f"{tag}.txt").read_text("utf-8")) for tag in ("en", "fr")]))
    assert len(list(tmp_path.iterdir())) == 1
    del product
    gc.collect()
    assert not list(tmp_path.iterdir())
    assert not [x for x in recwarn if str(tmp_path) in str(x.message)]
