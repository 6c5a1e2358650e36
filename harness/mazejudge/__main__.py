from mazejudge.cli import main

main()
