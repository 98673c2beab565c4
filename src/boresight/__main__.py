from boresight.cli import main

main()
