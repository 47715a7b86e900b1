"""From a citation to a reference: does this page state this fact?"""
