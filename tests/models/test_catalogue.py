import pytest

import exactid as ex
from exactid.models.base import Model
from exactid.models.catalogue import CLASSES, model_class


def test_the_public_models_are_those_of_the_table():
    values = [getattr(ex, name) for name in ex.__all__ if name[0].isupper()]
    public = {cls.file_type or cls.type: cls for cls in values if issubclass(cls, Model)}
    assert public == {kind: model_class(kind) for kind in CLASSES}


def test_messages_list_the_types_that_would_do():
    with pytest.raises(ex.InputError, match="give an HMM, MarkovChain, MealyHMM, GaussianHMM"):
        ex.minimize(ex.Star([0.5, 0.5, 0.5]))
    with pytest.raises(
        ex.InputError, match="give an HMM, MarkovChain, MealyHMM, GaussianHMM or PoissonHMM, or"
    ):
        ex.identifiable(ex.WeightedAutomaton([1], {"a": [[1]]}, [1]))
