"""What all models share: exact parameters in one field, immutability, equality, substitution, saving."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, reduce
from typing import Any, ClassVar, NoReturn, Self

from exactid.display.document import Heading
from exactid.display.shown import Shown
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.limits import shorten
from exactid.fields.rationals import Notation
from exactid.inputs.lift import Lifting
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import map_matrices
from exactid.kernel.spelling import WrongValue
from exactid.kernel.theorem import Rejected
from exactid.models.catalogue import UNIFORM_START
from exactid.models.parameters import divisor_expression, without_idle_parameters
from exactid.models.storage import FilePath, write_text

FILE_FORMAT = 1


class Model(Shown):
    """An immutable model. A subclass lifts its arguments and hands them to `_hold`.

    `data` is the model as a certificate spells it, with kernel matrices over `field`. `names` holds what
    only people need, such as the names of states. Both are for the library's own use.
    """

    type: ClassVar[str]
    file_type: ClassVar[str] = ""  # where a file has another type than a claim
    proof_note: ClassVar[str] = ""  # what the reader of any proof about the model must know first
    field: Field
    data: Mapping[str, Any]
    names: Mapping[str, Any]
    lifting: Lifting
    """The `Lifting`, which says how the input became exact numbers and how far it was rounded."""
    _declared: Field  # with the parameters that have dropped out, which `subs` still knows

    def _hold(
        self, field: Field, data: Mapping[str, Any], names: Mapping[str, Any], lifting: Lifting, **own: Any
    ) -> None:
        vars(self).update(_declared=field)
        if field.parameters:
            field, data = without_idle_parameters(field, data)
        vars(self).update(field=field, data=data, names=names, lifting=lifting, **own)

    @classmethod
    def assemble(
        cls, field: Field, data: Mapping[str, Any], names: Mapping[str, Any], lifting: Lifting, **own: Any
    ) -> Self:
        """A model from parts that are already exact. `validated` checks it, and so does every question.

        `own` has the values of any fields that a subclass adds.
        """
        model = object.__new__(cls)
        model._hold(field, data, names, lifting, **own)
        return model

    def replaced(self, lifting: Lifting, **parts: Any) -> Self:
        """The model with this record, and with these parts in its data. For the library's own use."""
        return self.assemble(self.field, {**self.data, **parts}, self.names, lifting)

    def validated(self) -> Self:
        """The model, if the kernel takes it for a valid one."""
        with as_input_error(self.field):
            self._check()
        return self

    def _check(self) -> None:
        """Have the kernel read the model."""
        raise NotImplementedError

    def _arguments(self) -> dict[str, Any]:
        """The constructor's arguments, as a model file spells them."""
        raise NotImplementedError

    def claim(self, field: Field) -> dict[str, Any]:
        """The model as it stands in a claim over a field that contains its own."""
        if field == self.field:
            return {"type": self.type, **self.data}
        return {"type": self.type, **map_matrices(self.data, lambda matrix: field.embed(matrix, self.field))}

    def _notation(self) -> Notation:
        return Notation.DATA if self.lifting.rounded else self.lifting.notation

    def _heading(self, text: str) -> Heading:
        return Heading(f"{text} (rounded)" if self.lifting.rounded else text)

    def _sympy(self, key: str) -> Any:
        """A part of the data with SymPy matrices for the kernel's, made when first asked for."""
        made = vars(self).setdefault("_made", {})
        if key not in made:
            made[key] = map_matrices(self.data[key], self.field.sympy)
        return made[key]

    @property
    def has_assumed_start(self) -> bool:
        """Whether the model is, or was made from, a Markov chain that was given no start."""
        return UNIFORM_START in self.lifting.notes

    @property
    def parameters(self) -> tuple[Any, ...]:
        """The SymPy symbols that the model depends on."""
        return tuple(self.field.symbols) if self.field.parameters else ()

    @cached_property
    def denominators(self) -> tuple[Any, ...]:
        """The irreducible polynomials in the parameters that divide a denominator of the model."""
        matrices = split(self.data)[1] if self.field.parameters else []
        found = (
            divisor_expression(self.field, m) for m in matrices if views.has_divisor(m) or self.field.charts
        )
        polynomials = (p.as_poly() for p in found if p.free_symbols)
        factors = (factor.as_expr() for p in polynomials for factor, _ in p.factor_list()[1])
        return tuple(dict.fromkeys(factor for factor in factors if factor.free_symbols))

    def subs(self, values: Mapping[Any, Any]) -> Self:
        """The model with values in place of some of its parameters.

        >>> import exactid as ex
        >>> coin = ex.HMM([1], [[1]], [["p", "1 - p"]], parameters=["p"])
        >>> coin.subs({"p": "1/3"}).probability([0, 1])
        2/9
        """
        from exactid.inputs.substitution import substitute

        old = split(self.data)[1]
        field, new = substitute(self._declared, [self._declared.embed(m, self.field) for m in old], values)
        data = map_matrices(self.data, dict(zip(old, new, strict=True)).get)
        return self.assemble(field, data, self.names, self.lifting).validated()

    def to_json(self) -> dict[str, Any]:
        """The contents of the model's file."""
        contents = {"format": FILE_FORMAT, "type": self.file_type or self.type, **self._arguments()}
        if self.field.parameters:
            contents["parameters"] = list(self.field.names)
        if self.lifting.rounded:
            contents["lifting"] = self.lifting.to_json()
        return contents

    def save(self, path: FilePath) -> None:
        """Write the model as JSON. A failed write leaves the old file whole."""
        entries = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in self.to_json().items())
        write_text(path, "{\n" + ",\n".join(entries) + "\n}\n")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Model):
            return NotImplemented
        if (self.type, self.names, self.lifting.rounded) != (other.type, other.names, other.lifting.rounded):
            return False
        try:
            field = common_field(self, other)
            return same_data(self.claim(field), other.claim(field))
        except InputError:
            if self.field.charts or other.field.charts:  # they use a symbol in ways that do not meet
                return False
            raise

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """From what does not depend on the field that the entries happen to be written in."""
        frame, matrices = split(self.data)
        first_rows = [
            self.field.numbers(m.take(range(min(m.height, 4))).columns(range(min(m.width, 8))))
            for m in matrices
        ]
        rational = [number.fraction() for rows in first_rows for row in rows for number in row]
        return hash((self.type, repr(frame), *rational))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.assemble, (self.field, self.data, self.names, self.lifting)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a model cannot be changed; build a new one to change {name}")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)


def with_uniform_start(lifting: Lifting) -> Lifting:
    return replace(lifting, notes=tuple(dict.fromkeys([*lifting.notes, UNIFORM_START])))


@contextmanager
def as_input_error(field: Field) -> Iterator[None]:
    """What the kernel refuses in a user's model is bad input."""
    try:
        yield
    except WrongValue as error:
        raise InputError(error.template.format(shorten(str(field.scalar(error.number))))) from None
    except Rejected as error:
        raise InputError(str(error)) from None


def common_field(*models: Model) -> Field:
    return reduce(Field.join, (model.field for model in models))


def split(data: Mapping[str, Any]) -> tuple[dict[str, Any], list[Matrix]]:
    """A model's data with a hole for each matrix, and the matrices in the order of their keys."""
    matrices: list[Matrix] = []
    return map_matrices(dict(sorted(data.items())), matrices.append), matrices


def same_data(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    """Whether two models over one field have the same parameters."""
    (frame, matrices), (other_frame, others) = split(first), split(second)
    return frame == other_frame and all(map(Matrix.equals, matrices, others))
