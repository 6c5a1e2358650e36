"""The characters of a drawing, chosen so that none is a cell of the problem, and their legend."""

from mazejudge_reference.kit.rules import STEPS, BaseRules, Cells, OwnRules, Rules, Spreading

_SPARE = "~=:;!?&$'\"`,_|/\\()[]{}0123456789ghijklmnpqrstuwyzGHIJKLMNOPQRSTUVWXYZ"

Legend = dict[str, tuple[str, str]]


class Symbols:
    def __init__(self, rules: BaseRules) -> None:
        self._rules = rules
        self._used = {piece.cell for piece in rules.pieces}
        # A grid of 0 and 1 is easier to read as . and #.
        self.floor, self.wall = self._free("." + rules.floor), self._free("#" + rules.wall)
        self.plain = str.maketrans(
            rules.floor + rules.wall, self.floor + self.wall * bool(rules.wall)
        )
        self._used |= {*rules.alphabet}
        start = rules.start if isinstance(rules, Rules) else None
        is_lettered = isinstance(start, Cells) and start.most == 1
        self.walker = start.cell if isinstance(start, Cells) and is_lettered else self._free("@")
        self.arrows = dict(zip(STEPS.offsets, map(self._free, "^<>v"), strict=True))
        self.reached, self.taken, self.behind = map(self._free, ("o", "f~", "x"))
        self.ahead, self.jump, self.broken = map(self._free, ("*", "+", "%"))

    def legend(self) -> Legend:
        rules = self._rules
        if not isinstance(rules, Rules):
            things = rules.things if isinstance(rules, OwnRules) else ()
            colours = ("red", "cyan", "green", "yellow", "magenta") * len(things)
            named = {t.cell: (t.cell, colour) for t, colour in zip(things, colours, strict=False)}
            return named | self._walls()
        legend = {
            self.walker: (rules.walker, "cyan"),
            self._arrows: ("route", "green"),
            self.reached: ("he gets here first" if rules.hazard else "he gets here", "cyan"),
        }
        if hazard := rules.hazard:
            legend[hazard.cell] = (hazard.name, "red")
        if isinstance(hazard, Spreading):
            legend[self.taken] = (f"the {hazard.name} gets here first", "yellow")
        return legend | self._others(rules)

    def replay_legend(self) -> Legend:
        rules = self._rules
        assert isinstance(rules, Rules)
        legend = {
            self.walker: (rules.walker, "cyan"),
            self.ahead: ("route ahead", "bright_green"),
            self._arrows: ("route taken", "green"),
            self.reached: ("he can be here", "bright_cyan"),
        }
        if hazard := rules.hazard:
            legend[hazard.cell] = (f"{hazard.name} at the start", "red")
            legend[self.taken] = (hazard.name, "yellow")
            legend[self.behind] = (f"{hazard.name} behind him", "magenta")
        return legend | self._others(rules)

    @property
    def _arrows(self) -> str:
        up, left, right, down = self.arrows.values()
        return up + down + left + right

    def _others(self, rules: Rules) -> Legend:
        legend = {}
        if any(offset not in self.arrows for moves in rules.moves for offset in moves.offsets):
            legend[self.jump] = ("route, by another move", "green")
        if rules.breaking:
            legend[self.broken] = ("broken wall", "magenta")
        for role, colour in (("start", "cyan"), ("goal", "bright_green")):
            if isinstance(cells := getattr(rules, role), Cells) and cells.cell != self.walker:
                legend[cells.cell] = (role, colour)
        if rules.keys:
            legend |= {rules.keys.keys: ("key", "yellow"), rules.keys.doors: ("door", "magenta")}
        legend |= {cell: (f"costs {cost} more", "yellow") for cell, cost in rules.costs.items()}
        return legend | self._walls()

    def _walls(self) -> Legend:
        both = "".join(dict.fromkeys(self.wall + self._rules.wall))
        return {both: ("wall", "blue")} if self._rules.wall else {}

    def _free(self, wanted: str) -> str:
        symbol = next(each for each in wanted + _SPARE if each not in self._used)
        self._used.add(symbol)
        return symbol
