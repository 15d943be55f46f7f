"""Write THIRD-PARTY-NOTICES.md from the metadata of the installed packages."""

from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

NOTICES = Path(__file__).parents[1] / "THIRD-PARTY-NOTICES.md"
HEAD = """\
# Third-party notices

Organizer is under the MIT licence. The works below have their own. `packaging/notices.py` writes this file.

## Data

- **WordNet 3.1** ships in compiled form. Princeton's notice is at the end of this file.
- **The language model** is downloaded on first use and is not shipped. It is
  [Xenova/all-MiniLM-L6-v2](https://huggingface.co/Xenova/all-MiniLM-L6-v2), a conversion of
  [sentence-transformers/all-MiniLM-L6-v2](https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2).
  Both model cards give the licence as Apache-2.0. The classifier in the shipped `topics.npz` was computed
  with it.
- **Word forms** come from the dictionaries of [simplemma](https://github.com/adbar/simplemma). `topics.npz`
  holds the inflections of its cue words, and the stand-alone app holds the dictionaries, unmodified.
  Simplemma's code is under the MIT licence, but its data keeps the licences of its sources, which are in the
  `licenses` folder of its repository. It credits Michal Měchura's
  [lemmatization lists](https://github.com/michmech/lemmatization-lists) (Open Database License), Wiktionary
  as packaged by [Kaikki](https://kaikki.org/), [FreeLing](https://github.com/TALP-UPC/FreeLing),
  [spaCy's lookups data](https://github.com/explosion/spacy-lookups-data),
  [UniMorph](https://unimorph.github.io/) and Eleni Metheniti's
  [Wikinflection corpus](https://github.com/lenakmeth/Wikinflection-Corpus) (CC BY 4.0).
- **Towns** in the shipped `towns.npz` are from [GeoNames](https://www.geonames.org/), under
  [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/), cut down to names, rounded positions and sizes.
- **The Public Suffix List** is in the stand-alone app, unmodified, as part of the package publicsuffixlist.
  It is under the Mozilla Public License 2.0, and its source is at <https://publicsuffix.org/list/>.

## Qt

Organizer uses Qt, PySide6 and Shiboken6, unmodified, under the GNU Lesser General Public License, version 3.
They are copyright The Qt Company Ltd. and other contributors, and their source is at
<https://download.qt.io/official_releases/>. In the stand-alone app they are separate shared libraries, which
you may replace, and the `licenses` folder holds the LGPL and the GPL that it builds on.

## The extra `ocr`

Neither the wheel nor the stand-alone app holds it. It installs [RapidOCR](https://github.com/RapidAI/RapidOCR)
(Apache-2.0) with PaddleOCR's models, and what that needs, such as OpenCV (Apache-2.0) and Shapely
(BSD-3-Clause). The wheels of those two hold FFmpeg and GEOS, under the LGPL.

## Python packages

The wheel holds none of these: the installer fetches them. The stand-alone app holds them, with their
licence files in `licenses`, and also Python (PSF-2.0) with the libraries that it links to (OpenSSL, SQLite,
libffi, bzip2, XZ), and PyInstaller's bootloader (GPL-2.0-or-later, with an exception that lets it ship with
any program).

| Package | Licence, as its metadata states it |
|---|---|
"""


def runtime_packages() -> dict[str, Distribution]:
    """All that Organizer needs on this platform, directly or not."""
    found = {}
    waiting = [Requirement("lsc-organizer")]
    while waiting:
        wanted = waiting.pop()
        package = found[canonicalize_name(wanted.name)] = distribution(wanted.name)
        for need in map(Requirement, package.requires or []):
            applies = not need.marker or any(need.marker.evaluate({"extra": e}) for e in {"", *wanted.extras})
            if applies and canonicalize_name(need.name) not in found:
                waiting.append(need)
    del found["lsc-organizer"]
    return dict(sorted(found.items()))


def licence(package: Distribution) -> str:
    fields = package.metadata
    stated = fields.get("License-Expression") or fields.get("License", "")
    if stated and "\n" not in stated:  # some packages paste their whole licence there
        return stated
    classifiers = fields.get_all("Classifier", [])
    return ", ".join(line.split(" :: ")[-1] for line in classifiers if line.startswith("License"))


def licence_files(package: Distribution) -> list[tuple[Path, Path]]:
    """Each file's place on disk and within the package."""
    words = ("licen", "copying", "notice")
    return [
        (Path(file.locate()), Path(file))
        for file in package.files or []
        if any(word in str(file).lower() for word in words) and file.suffix not in (".py", ".pyc")
    ]


def text() -> str:
    rows = "".join(f"| {name} | {licence(package)} |\n" for name, package in runtime_packages().items())
    wordnet = (NOTICES.parent / "resources/wordnet-license.txt").read_text("utf-8").strip()
    return f"{HEAD}{rows}\n## WordNet\n\n```text\n{wordnet}\n```\n"


if __name__ == "__main__":
    NOTICES.write_text(text(), "utf-8")
