"""Model files: JSON, with the constructor's argument names as keys."""

from inspect import signature
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.inputs.lift import Lifting
from exactid.models.base import FILE_FORMAT, Model
from exactid.models.catalogue import CLASSES, model_class


def from_json(contents: Any) -> Model:
    if not isinstance(contents, dict):
        raise InputError('a model file holds one JSON object, such as {"type": "hmm", ...}')
    if "claim" in contents:
        raise InputError("this is a certificate, not a model; check it with verify")
    arguments = dict(contents)
    version, kind = arguments.pop("format", FILE_FORMAT), arguments.pop("type", None)
    if type(version) is not int or version != FILE_FORMAT:
        raise InputError(
            f'"format" is not {FILE_FORMAT}, the only one that this version reads; upgrade exactid'
        )
    if not isinstance(kind, str) or kind not in CLASSES:
        found = f"is {brief(kind)}" if isinstance(kind, str) else "is missing"
        raise InputError(f'the key "type" {found}; give one of {", ".join(CLASSES)}')
    cls = model_class(kind)
    mark = arguments.pop("lifting", None)
    keys = signature(cls).parameters
    if unknown := [key for key in arguments if key not in keys]:
        raise InputError(
            f"a model of type {kind} has no key {brief(unknown[0])}; its keys are {', '.join(keys)}"
        )
    if missing := [key for key in keys if key not in arguments and keys[key].default is keys[key].empty]:
        raise InputError(f'the key "{missing[0]}" is missing; a model of type {kind} needs it')
    model: Model = cls(**arguments)
    return model if mark is None else model.replaced(Lifting.from_json(mark))
