"""`dtlearn export`: a lesson as a handout or as slides."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..messages import printable, say

HANDOUTS, SLIDES = (".pdf", ".docx", ".html"), (".html",)


def export(
    lesson: Annotated[Path, Argument(help="A notebook, such as my-lessons/en/05_id3.ipynb.")],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A .pdf, .docx or .html file to write.")
    ] = None,
    slides: Annotated[bool, Option("--slides", help="Make slides, as one .html file.")] = False,
    force: Annotated[bool, Option("--force", help="Let --out replace any file.")] = False,
    lang: Annotated[Literal["en", "zh"], Option(help="Of this command's own messages.")] = "en",
) -> None:
    """Turn a lesson, as it was last saved, into a handout or slides that need no Python.

    Without --out, 05_id3.ipynb gives 05_id3.pdf or 05_id3.slides.html in this folder.
    """
    from ..export.extra import needing_extra
    from ..show.saving import destination, write_signed

    if not lesson.is_file():
        raise FileNotFoundError(say("export.no_lesson", path=lesson))
    name = out or lesson.stem + (".slides.html" if slides else ".pdf")
    path = destination(name, SLIDES if slides else HANDOUTS, force)
    with needing_extra():
        from ..export.handout import handout
        from ..export.slides import slides as deck
    write_signed(path, deck(lesson).encode() if slides else handout(lesson, path.suffix.lower()))
    print(printable(say("export.written", path=path)))
