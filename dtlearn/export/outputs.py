"""The one form in which each output of a notebook is shown outside Jupyter."""

import re
from base64 import b64encode
from html import escape

from nbformat import NotebookNode

# Of the forms that an output comes in, the first here is taken.
FORMS = ["text/markdown", "text/html", "image/png", "image/jpeg", "image/svg+xml", "text/latex"]
COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def shown_as(output: NotebookNode) -> tuple[str, str]:
    """("markdown", its text) for a derivation, and ("html", its text) for anything else.

    >>> shown_as(NotebookNode(output_type="stream", text="1 < 2"))
    ('html', '<pre>1 &lt; 2</pre>')
    """
    if output.output_type == "stream":
        return "html", as_printed(output.text)
    if output.output_type == "error":
        return "html", as_printed(f"{output.ename}: {output.evalue}")
    form = next((form for form in FORMS if form in output.data), "text/plain")
    content = output.data.get(form, "")
    if form in ("text/markdown", "text/latex"):
        return "markdown", content
    if form.startswith("image/"):
        return "html", picture(output, form)
    return "html", content if form == "text/html" else as_printed(content)


def as_printed(text: str) -> str:
    """Text with its spaces and line breaks, but without a terminal's colours."""
    return f"<pre>{escape(COLOUR.sub('', text).rstrip())}</pre>"


def picture(output: NotebookNode, form: str) -> str:
    """An img that holds the picture, with the output's text for those who cannot see it."""
    content = output.data[form]
    if form == "image/svg+xml":  # the only one that a notebook stores as text
        content = b64encode(content.encode()).decode()
    source = f"data:{form};base64,{''.join(content.split())}"
    alt = output.data.get("text/plain", "")
    width = output.metadata.get(form, {}).get("width")
    size = f' width="{escape(str(width))}"' if width else ""
    return f'<p><img src="{source}" alt="{escape(alt)}"{size}></p>'
