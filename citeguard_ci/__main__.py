import sys

from citeguard_ci.cli import main

sys.exit(main())
