from entrelinhas.cli import main

main()
