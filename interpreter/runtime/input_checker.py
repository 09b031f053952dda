"""Checks the controls that a caller gives for each tick."""

import marshal
from typing import Any

from statecharts.schemas import Model, validate

from .start import defaults_of

_WITHOUT_REFERENCES = 2  # Later formats depend on which objects the caller has reused.
_MAX_REMEMBERED = 256


class InputChecker:
    """Controls are mostly held from tick to tick, so it remembers those that it has checked."""

    __slots__ = ("_checked", "model", "released")

    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.released = defaults_of(model)
        self._checked: dict[bytes, Any] = {}

    def checked(self, controls: Any) -> Any:
        try:
            # Unlike `==`, this tells 1 from True, and is safe from a caller's later changes.
            given = marshal.dumps(controls, _WITHOUT_REFERENCES)
        except ValueError:
            return validate(self.model, controls)
        if (checked := self._checked.get(given)) is None:
            if len(self._checked) >= _MAX_REMEMBERED:
                self._checked.clear()
            checked = self._checked[given] = validate(self.model, controls)
        return checked
