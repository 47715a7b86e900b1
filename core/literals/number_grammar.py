"""A language's rules for numbers and units, compiled."""

from decimal import Decimal
from functools import cache, cached_property

import regex

from core.literals.language import (
    WORD_END,
    WORD_START,
    any_rule,
    any_word,
    compile_rule,
    language_rules,
)
from core.literals.units import SYMBOLS, UNITS, unit_names


class NumberGrammar:
    """Patterns for one language, each compiled when first used."""

    def __init__(self, code: str) -> None:
        self.rules = language_rules(code)
        self._names = unit_names(code)

    @cached_property
    def whole(self) -> regex.Pattern[str]:
        """A text that is one quantity, perhaps with its conversion in brackets."""
        counter = any_rule(self.rules.counters)
        return self._compile(
            rf"{self._quantity()}(?(unit)\.?|(?(scale)\.?))(?: {counter})?"
            r"(?: \((?P<aside>[^()]+)\))?"
        )

    @cached_property
    def in_text(self) -> regex.Pattern[str]:
        """A quantity in running text, and not a piece of a longer number or code."""
        return self._compile(rf"{WORD_START}(?<!\d[.,:/]){self._quantity()}(?![.,:/]?\d)")

    @cached_property
    def header_unit(self) -> regex.Pattern[str]:
        """A piece of a header that gives only a unit or a scale: "in millions of euros"."""
        link = f"(?:{any_rule(self.rules.unit_links)} )??"
        return self._compile(
            rf"{link}(?:{{currency}} {link}{{scale}}|{{scale}}\.?(?: {link}{{unit}})?|{{unit}})\.?"
        )

    @cached_property
    def header_doubt(self) -> regex.Pattern[str]:
        """A sign that a column's numbers are not plain ones: a scale, a currency or a rate."""
        scale, per = any_word(self.rules.scales), any_rule(self.rules.per)
        return self._compile(
            rf"\p{{Sc}}|{WORD_START}{scale}{WORD_END}|(?:/|{WORD_START}{per}[ ]) {{unit}}|10[³⁶⁹^]"
            r"|\b\p{L}{1,3}/\p{L}{1,3}(?!\p{L})"  # an unknown unit such as kg/dm³
        )

    @cached_property
    def rate(self) -> regex.Pattern[str]:
        """Words after which a unit or scale is the divisor: "people per", "people /"."""
        return compile_rule(rf"(?:/|{WORD_START}{any_rule(self.rules.per)})$")

    @cached_property
    def ordinal(self) -> regex.Pattern[str]:
        """A place in a ranking."""
        return compile_rule(any_rule(self.rules.ordinals), rank=r"(?P<rank>[1-9]\d{0,2})")

    @cached_property
    def clock_header(self) -> regex.Pattern[str]:
        """A header under which 3:45 is minutes and seconds."""
        return compile_rule(rf"(?:.*\()?{any_rule(self.rules.clock_headers)}\)?")

    def number(self, text: str) -> Decimal:
        """The value of digits that a pattern has matched."""
        for separator in self.rules.groups:
            text = text.replace(separator, "")
        return Decimal(text.replace(self.rules.decimal or ".", "."))

    def unit(self, name: str) -> str | None:
        """The item for a unit's symbol or name."""
        return SYMBOLS.get(name) or self._names.get(name.casefold())

    def exponent(self, scale: str) -> int:
        """6 for "million"."""
        scale = scale.casefold()
        return self.rules.scales.get(scale) or self.rules.money_scales[scale]

    def _quantity(self) -> str:
        link = any_rule(self.rules.unit_links)
        return (
            r"(?P<sign>[-+])?(?:{currency} )?(?P<number>{number})(?: ± (?P<margin>{number}))?"
            r"(?: {scale}(?:(?P<number>{number}){scale}?)*)?"  # 1億2000万
            rf"(?(unit)|(?:(?(scale)\.?(?: {link})?)(?: |-){{unit}}"
            r"(?: (?P<rest>0\d(?!\d)|{number}) (?P<rest_unit>{name}))*)?)"  # 6 ft 1 in
        )

    def _compile(self, rule: str) -> regex.Pattern[str]:
        money = [symbol for symbol, item in SYMBOLS.items() if UNITS[item].currency]
        currency = f"(?-i:{any_word(money)})"
        name = f"(?:{any_word(self._names)}|(?-i:{any_word(SYMBOLS)}))"
        # "m" does not start "m²" or "m/s", but a digit may follow a unit: "6ft1in".
        unit = rf"{name}(?![\p{{Cased}}²³/])"
        money_scale = any_word(self.rules.money_scales)
        scale = (
            rf"{any_word(self.rules.scales)}(?!\p{{Cased}})"
            rf"|(?(unit){money_scale}{WORD_END}|{money_scale}(?= ?{currency}))"
        )
        return compile_rule(
            rule,
            number=self._number(),
            currency=f"(?P<unit>{currency})",
            scale=f"(?P<scale>{scale})",
            unit=f"(?P<unit>{unit})",
            name=unit,
        )

    def _number(self) -> str:
        wholes = [
            rf"[1-9]\d{{0,2}}(?:{group}\d{{3}}){{1,5}}"
            for group in map(regex.escape, self.rules.groups)
        ]
        if "," in self.rules.groups:
            wholes.append(r"[1-9]\d?(?:,\d\d){1,4},\d{3}")  # as in India: 12,34,567
        point = any_word(filter(None, [self.rules.decimal]))
        # A leading zero marks a code, such as 007.
        return rf"(?>{any_rule([*wholes, r'[1-9][0-9]{0,17}', '0'])}(?!\d)(?:{point}\d{{1,9}})?)"


number_grammar = cache(NumberGrammar)
