"""A client that holds every reply, and every request that succeeds, to the API's description."""

from functools import cache

import requests
from openapi_core import OpenAPI
from openapi_core.contrib.requests import RequestsOpenAPIRequest, RequestsOpenAPIResponse

from gadget_api.routes.overview import DESCRIPTION


@cache
def description():
    return OpenAPI.from_file_path(str(DESCRIPTION))


class Api:
    def __init__(self, server, token=None, **headers):
        self.server = server
        self.headers = headers | ({"Authorization": f"Bearer {token}"} if token else {})

    def get(self, path, status=200, **query):
        return self._send("GET", path, status, params=query)

    def post(self, path, status=200, **body):
        return self._send("POST", path, status, json=body)

    def decide(self, suggestion, action, status=200, **body):
        return self.post(f"suggestions/{suggestion.id}/decision", status, action=action, **body)

    def items(self, **query):
        return [card["item"]["id"] for card in self.get("suggestions", **query)["suggestions"]]

    def _send(self, method, path, status, **options):
        url = f"{self.server.api}/{path}"
        response = requests.request(method, url, headers=self.headers, **options)
        assert response.status_code == status, response.text
        request = RequestsOpenAPIRequest(response.request)
        description().validate_response(request, RequestsOpenAPIResponse(response))
        if response.ok:
            description().validate_request(request)
        return response.json()
