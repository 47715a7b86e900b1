"""Suggestions as QuickStatements, JSON Lines, RDF and Mismatch Finder files."""

from core.export.formats import FORMATS, export, export_csv_folder, narrowed
from core.export.report import HeldBack, Report

__all__ = ["FORMATS", "HeldBack", "Report", "export", "export_csv_folder", "narrowed"]
