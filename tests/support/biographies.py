"""Pages of a made-up biographical dictionary."""

import json

from core.wikibase import Time
from tests.support.entities import item

URL = "https://lives.example.org/people/ada-brook"
ADA = item("Q1", "Ada Brook", P31="Q5", P569=Time.of(1850), P570=Time.of(1920))


def biography(heading="Ada Brook (1850–1920)", box=(), data=None, body="", title=None, head=""):
    rows = "".join(f"<dt>{label}</dt><dd>{value}</dd>" for label, value in dict(box).items())
    script = f'<script type="application/ld+json">{json.dumps(data)}</script>' if data else ""
    return (
        f'<html lang="en"><head><title>{title or heading} | Made-up Lives</title>{script}{head}'
        f"</head><body><h1>{heading}</h1><dl>{rows}</dl>{body}</body></html>"
    )
