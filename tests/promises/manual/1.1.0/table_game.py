from netgame import games

game = games.load("plump")
match = game.start(players=4, options={"cards": 3}, seed=1)
bot = game.bot("normal", seed=1)
while match.to_move:
    seat = match.to_move[0]
    match.play(seat, bot.choose(match.view(seat)))
assert match.scores[match.winners[0]] == max(match.scores)
