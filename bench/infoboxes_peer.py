"""Runs pywikibot's own `harvest_template` on the test wiki, with throttles and saving off.

    PEER_PYTHON bench/infoboxes_peer.py API_URL ARGUMENT...

It needs `pip install pywikibot pywikibot-scripts`.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

CONFIG = """
for _name in ("localwiki", "commons", "wikidata"):
    family_files[_name] = {api!r}
family = mylang = "localwiki"
put_throttle = minthrottle = max_retries = 0
"""


def main(api: str, *arguments: str) -> None:
    Path(os.environ["PYWIKIBOT_DIR"], "user-config.py").write_text(CONFIG.format(api=api))
    import pywikibot
    from pywikibot.data.api import Request
    from pywikibot.family import DefaultWikibaseFamily
    from pywikibot.site import APISite, DataSite
    from pywikibot_scripts import harvest_template

    class Repository(DefaultWikibaseFamily):
        name = "repository"
        langs = {"repository": urlsplit(api).netloc}

        def protocol(self, code: str) -> str:
            return "http"

        def scriptpath(self, code: str) -> str:
            return ""

    # The Wikibase stand-in does not describe itself, so pywikibot is told what it would ask.
    repository = DataSite("repository", Repository())
    APISite.data_repository = lambda _: repository
    DataSite.get_namespace_for_entity_type = lambda site, _: site.namespaces[0]
    DataSite.item_namespace = DataSite.property_namespace = repository.namespaces[0]
    Request._use_get = lambda _: False

    claims: list[pywikibot.Claim] = []

    def keep(_bot: object, _item: object, claim: pywikibot.Claim, *_: object, **__: object) -> bool:
        claims.append(claim)
        return True

    robot = harvest_template.HarvestRobot
    treat = robot.treat_page_and_item

    def survive(*arguments: object) -> None:
        """A template in the name of another, below the infobox, would otherwise end the run."""
        with suppress(pywikibot.exceptions.InvalidTitleError):
            treat(*arguments)

    robot.user_add_claim, robot.treat_page_and_item = keep, survive
    harvest_template.main(*arguments)
    print(len(claims))


if __name__ == "__main__":
    main(*sys.argv[1:])
