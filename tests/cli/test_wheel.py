"""The built wheel works away from the checkout. Its dependencies are borrowed from this environment."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path


def test_the_wheel_works_outside_the_checkout(checkout, samples, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout.decode()

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, checkout)
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 60_000_000
    with zipfile.ZipFile(wheel) as archive:
        assert "shiftdetect/py.typed" in archive.namelist()
        assert any(name.endswith("/NOTICE.md") for name in archive.namelist())

    home = str(tmp_path / "venv")
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python, shiftdetect = Path(paths["scripts"], "python"), Path(paths["scripts"], "shiftdetect")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel)
    # A folder named in a .pth file has its own .pth files ignored, so the editable install stays hidden.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    shutil.copy(samples / "en.txt", tmp_path)

    assert run(python, "-c", "import shiftdetect; print(shiftdetect.__file__)").startswith(home)
    assert 'xml:lang="fr-FR"' in run(shiftdetect, "annotate", "en.txt")
    assert "mark::after" in run(shiftdetect, "annotate", "en.txt", "--format", "html")
    assert json.loads(run(shiftdetect, "identify", "en.txt", "--format", "json"))["lang"] == "en"
