import sys

from sqlmine.cli import main

sys.exit(main())
