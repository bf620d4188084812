from f1tutor.cli import main

main()
