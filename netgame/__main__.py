import sys

from netgame.commands import main

sys.exit(main())
