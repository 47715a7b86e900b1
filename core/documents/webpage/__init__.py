"""The parts of `core.documents.web`, which reads pages that are not on a wiki."""
