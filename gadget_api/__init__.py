"""The review API, its pages and the on-wiki gadget."""
