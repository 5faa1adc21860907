from minds_mock.cli import main

main()
