"""A crowd costs each guest little more than a small party does."""

import pytest

from benchmarks.crowd import event_cost


@pytest.mark.slow
@pytest.mark.parametrize("phones", [False, True])
def test_an_event_with_120_guests_costs_each_at_most_ten_times_the_bytes_of_one_with_12(phones):
    few, many = event_cost(12, phones), event_cost(120, phones)
    assert few.bytes_each < many.bytes_each <= 10 * few.bytes_each
    assert many.mbit < 5
