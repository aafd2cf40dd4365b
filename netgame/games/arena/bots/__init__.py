"""How the bots of both games see and steer. Only this part of the arena uses numpy."""
