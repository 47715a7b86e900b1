"""Descriptions in the JSON shape of the 250WT benchmark."""

from collections.abc import Mapping
from typing import Any

from core.documents.model import Table
from core.readers.tables.description import Column, Description, Node
from core.wikibase import EntityId, Time, value_key

Json = dict[str, Any]


def table_to_json(table: Table, description: Description) -> Json:
    """A table's text, and its description."""
    return {
        "header": [cell.text for cell in table.header],
        "rows": [[cell.text for cell in row.cells] for row in table.rows],
        **description_to_json(description),
    }


def description_to_json(description: Description) -> Json:
    """`types` and `statements`, with each statement's confidence and support."""
    return {
        "types": {str(column): class_id for column, class_id in description.types.items()},
        "statements": [
            {
                "subject": _node_to_json(pattern.subject),
                "property": pattern.property,
                "value": _node_to_json(pattern.value),
                "qualifiers": [[key, _node_to_json(node)] for key, node in pattern.qualifiers],
                "confidence": round(pattern.confidence, 3),
                "qualifier_confidences": [round(p, 3) for p in pattern.qualifier_confidences],
                "agreeing": pattern.agreeing,
                "differing": pattern.differing,
            }
            for pattern in description.patterns
        ],
    }


def _node_to_json(node: Node) -> Mapping[str, object]:
    if isinstance(node, Column):
        return {"col": node.index}
    context = {"context": True} if node.context else {}
    match node.value:
        case EntityId(item):
            return {"entity": item, **context}
        case Time() as time:
            return {"literal": f"{time.time}/{time.precision}", **context}
    return {"literal": value_key(node.value), **context}
