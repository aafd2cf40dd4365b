"""Every request, who may send it, and its handler."""

from netgame.protocol import requests
from netgame.server.party.handlers import archive, connection, evening, hosting, in_room, lobby, owning
from netgame.server.party.handlers.senders import anyone, guest, host, logged_in, member, owner

HANDLERS = dict(
    (
        anyone(requests.Login, connection.log_in),
        anyone(requests.Identify, connection.identify),
        anyone(requests.Logout, connection.log_out),
        anyone(requests.Ping, connection.ping),
        logged_in(requests.Route, connection.route),
        logged_in(requests.Show, lobby.show),
        logged_in(requests.Say, lobby.say),
        logged_in(requests.Join, lobby.join),
        logged_in(requests.Answer, lobby.answer),
        logged_in(requests.Withdraw, lobby.withdraw),
        logged_in(requests.GetReplay, archive.get_replay),
        logged_in(requests.Own, owning.own),
        logged_in(requests.Keys, in_room.press),
        logged_in(requests.Leave, in_room.leave),
        logged_in(requests.Create, lobby.create),
        guest(requests.Invite, lobby.invite),
        guest(requests.SitOut, evening.sit_out),
        member(requests.Move, in_room.move),
        member(requests.MoreTime, in_room.more_time),
        member(requests.Ready, in_room.ready),
        member(requests.AddSeat, in_room.add_seat),
        member(requests.Remove, in_room.remove),
        member(requests.SetColour, in_room.set_colour),
        member(requests.SetTeam, in_room.set_team),
        host(requests.AddBot, hosting.add_bot),
        host(requests.SetOptions, hosting.set_options),
        host(requests.Start, hosting.start),
        host(requests.Pause, hosting.pause),
        owner(requests.NewParty, owning.new_party),
        owner(requests.RemoveGuest, owning.remove_guest),
        owner(requests.Readmit, owning.readmit),
        owner(requests.Announce, owning.announce),
        owner(requests.TakeBreak, owning.take_break),
        owner(requests.StopMatch, owning.stop_match),
        owner(requests.Spotlight, owning.spotlight),
        owner(requests.NextGame, evening.next_game),
        owner(requests.StartCup, evening.start_cup),
        owner(requests.AddEvent, evening.add_event),
        owner(requests.SkipEvent, evening.skip_event),
        owner(requests.ReplayEvent, evening.replay_event),
        owner(requests.GoOn, evening.go_on),
        owner(requests.EndCup, evening.end_cup),
    )
)
