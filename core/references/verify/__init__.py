"""Does this page state this fact?"""

from core.references.verify.verdict import THRESHOLD, Verdict, verify

__all__ = ["THRESHOLD", "Verdict", "verify"]
