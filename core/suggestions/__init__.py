"""Vetting, citing and storing what readers find."""
