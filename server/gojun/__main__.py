from gojun.cli import main

main()
