import sys

from minds_conformance.cli import main

sys.exit(main())
