"""`Frozen` stands in for a frozen dataclass."""

import pickle
from dataclasses import FrozenInstanceError, fields, replace

import pytest

from rulewright.frozen import Frozen


class Point(Frozen):
    x: int
    y: int = 0


class Named(Point, kw_only=True):
    name: str


def test_it_is_a_dataclass_that_is_equal_only_to_itself():
    point = Named(1, name="a")
    assert [each.name for each in fields(point)] == ["x", "y", "name"]
    assert repr(replace(point, y=2)) == "Named(x=1, y=2, name='a')"
    assert vars(pickle.loads(pickle.dumps(point))) == vars(point)
    assert len({point, point, replace(point)}) == 2


def test_it_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Point(1).x = 2
    with pytest.raises(FrozenInstanceError):
        del Point(1).x


@pytest.mark.parametrize(
    ("values", "named"), [((), {}), ((1, 2, 3), {}), ((1,), {"x": 1}), ((1,), {"z": 1})]
)
def test_wrong_arguments_are_refused(values, named):
    with pytest.raises(TypeError, match="Point takes x, y"):
        Point(*values, **named)
