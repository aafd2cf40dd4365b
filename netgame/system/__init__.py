"""What the program asks of the machine: its network adapters, staying awake, timers, and where the assets are."""
