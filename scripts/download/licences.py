"""The folder `licences`: the notices of everything in a download, and a list of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from scripts.build_download import ROOT
from scripts.download.conda import CondaPackage
from scripts.download.workshop import Workshop, copy, files_in, refuse, write

# A Rust wheel names its crates, and their licences, in a bill of materials.
NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|/sboms/", re.IGNORECASE)
# SQLite's is a blessing in place of a licence.
ASK_NO_NOTICE = {"blessing", "0BSD"}
HEADING = """\
Ce que contient ce téléchargement. Chaque élément qui exige sa licence l’a dans le dossier à son nom.
What this download holds. Each part's licences, if it asks for any notice, are in the folder of its name.

"""


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    source: str
    # The files of its notices, by the name that each takes in the component's folder.
    notices: dict[str, Path]


def write_licences(
    shop: Workshop, packages: Iterable[CondaPackage], libraries: Path, *others: Component
) -> None:
    components = [
        *map(_of_conda, packages),
        *map(_of_wheel, distributions(path=[str(libraries)])),
        *_data(libraries, shop.has_model),
        *others,
    ]
    refuse(
        "No licence was found for",
        (one.name for one in components if not one.notices and one.licence not in ASK_NO_NOTICE),
    )
    folder, lines = shop.folder / "licences", []
    for one in sorted(components, key=lambda one: one.name.lower()):
        for name, notice in one.notices.items():
            copy(notice, folder / one.name / name)
        lines.append(f"{one.name} {one.version}".strip() + f"\n    {one.licence}\n    {one.source}\n")
    write(folder / "Liste - List.txt", HEADING + "".join(lines))


def _under(folder: Path) -> dict[str, Path]:
    return {str(path.relative_to(folder)): path for path in files_in(folder)}


def _of_conda(package: CondaPackage) -> Component:
    notices = _under(package.folder / "info" / "licenses")
    return Component(package.name, package.version, package.licence, package.url, notices)


def _of_wheel(wheel: Distribution) -> Component:
    """Describe an installed wheel, with the notices of any library that it bundles, as OpenCV's does."""
    notices = {}
    for file in wheel.files or []:
        path = Path(str(file.locate()))
        if NOTICE.search(str(file)) and path.suffix not in (".py", ".pyc") and path.is_file():
            notices[re.sub(r"^[^/]+\.dist-info/(licenses/)?", "", str(file))] = path
    source = f"https://pypi.org/project/{wheel.name}/{wheel.version}/"
    if wheel.name == "jarnac-festival":
        notices, source = {"LICENSE.txt": ROOT / "LICENSE"}, "program"
    return Component(wheel.name, wheel.version, _licence_of(wheel), source, notices)


def _licence_of(wheel: Distribution) -> str:
    said = wheel.metadata.get_all
    classified = [line.rpartition(" :: ")[2] for line in said("Classifier", []) if line.startswith("License")]
    names = said("License-Expression") or classified or said("License") or ["?"]
    return ", ".join(names).splitlines()[0]


def _data(libraries: Path, has_model: bool) -> Iterator[Component]:
    lexicon = libraries / "games" / "lexicon" / "data"
    credits = {name: lexicon / name for name in ("CREDITS.md", "LICENSE-MPL-2.0.txt")}
    yield Component("Grammalecte (dictionary)", "", "MPL-2.0", "https://grammalecte.net/", credits)
    counts = {"LICENSE.txt": lexicon / "LICENSE-pyspellchecker.txt"}
    source = "https://github.com/barrust/pyspellchecker"
    yield Component("pyspellchecker (word counts)", "", "MIT", source, counts)
    (font,) = libraries.glob("jarnac_site/static/jarnac/fonts/*/LICENSE.txt")
    yield Component("IBM Plex Sans (font)", "", "OFL-1.1", "https://github.com/IBM/plex", {font.name: font})
    yield Component("htmx", "in django-htmx", "0BSD", "https://htmx.org/", {})
    if has_model:
        # The model's two files come with no notice, so the licence's plain text is taken from a wheel.
        (apache,) = libraries.glob("pypdfium2-*.dist-info/licenses/LICENSES/Apache-2.0.txt")
        source = "https://huggingface.co/PaddlePaddle/PP-OCRv6_small_rec_onnx"
        yield Component(
            "PP-OCRv6 (photo model)", "by PaddlePaddle", "Apache-2.0", source, {apache.name: apache}
        )
