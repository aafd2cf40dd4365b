"""What a person of the party's harness sees and hears."""

from netgame.present.knowledge import Knowledge
from netgame.present.model import Look
from netgame.present.news import news_of
from netgame.present.sight import see


def heard(person):
    """Their knowledge, and all the news that they have had."""
    known, news = Knowledge(), []
    for update in person.inbox:
        known.apply(update, 0.0)
        news += filter(None, [news_of(update, known)])
    return known, news


def screen(person, look=None):
    return see(heard(person)[0], look or Look()).screen


def action(person, id):
    return next(each for each in screen(person).actions if each.id == id)


def places(person):
    return [(row.place, row.name) for row in screen(person).main.rows]
