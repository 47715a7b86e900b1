"""Small category graphs."""

from core.taxonomy.graph import Graph


def graph_of(categories=None, pages=None, language="en"):
    """Each maps a title to the categories that it is in, separated by bars."""
    graph = Graph(language)
    for add, listed in ((graph.add_category, categories), (graph.add_page, pages)):
        for title, parents in (listed or {}).items():
            add(title, filter(None, parents.split("|")))
    return graph


def links_of(graph):
    """The subcategory links and the memberships, by title."""
    categories = list(graph.categories)
    return tuple(
        {(titles[child], categories[parent]) for child, parent in zip(*m.nonzero(), strict=True)}
        for titles, m in (
            (categories, graph.parent_matrix()),
            (list(graph.pages), graph.member_matrix()),
        )
    )
