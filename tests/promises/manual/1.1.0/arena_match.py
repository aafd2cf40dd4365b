from netgame import games

game = games.load("tron")
match = game.start(players=2, options={"rounds": 3}, seed=1)
bots = [game.bot("normal", seed=1), game.bot("easy", seed=1)]
while not match.finished:
    match.step({seat: bot.choose(match.arena, seat) for seat, bot in enumerate(bots)})
assert match.scores[match.winners[0]] == max(match.scores)
