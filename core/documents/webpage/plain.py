"""PDFs and plain text as blocks."""

import io
import logging

from core.documents import limits
from core.documents.webpage.layout import visible
from core.documents.webpage.model import Block
from core.errors import InputError

PDF_PAGES = 500
_SHORTEST_WRAPPED_LINE = 55


def read_pdf(content: bytes) -> tuple[str, str]:
    """The title and text of a PDF. A scan has no text."""
    import pypdf  # slow to import, and few sources are PDFs

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it mends
    try:
        reader = pypdf.PdfReader(io.BytesIO(content))
        limits.check(len(reader.pages), PDF_PAGES, "pages in a PDF")
        title = reader.metadata.title if reader.metadata else None
        return str(title or ""), "\n".join(page.extract_text() for page in reader.pages)
    except InputError:
        raise
    except Exception as error:  # damaged files raise built-in errors as well as pypdf's own
        raise InputError(f"the PDF cannot be read: {error}") from error


def text_blocks(text: str) -> tuple[Block, ...]:
    """A block for each line, with the lines of a wrapped paragraph joined again."""
    paragraphs: list[list[str]] = []
    previous = ""
    for line in map(visible, text.splitlines()):
        is_wrapped = len(previous) >= _SHORTEST_WRAPPED_LINE or (previous and line[:1].islower())
        if line and is_wrapped:
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
        previous = line
    return tuple(Block(" ".join(lines)) for lines in paragraphs)
