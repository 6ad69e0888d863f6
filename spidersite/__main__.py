from spidersite.console import main

main()
