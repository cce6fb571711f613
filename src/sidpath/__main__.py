from sidpath.cli.main import main

raise SystemExit(main())
