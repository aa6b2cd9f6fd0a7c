"""The subcommands, one to a module, and the parts they share.

A subcommand has `SUMMARY`, `add_arguments(parser)` and `run(arguments)`, and is listed in
`cli.SUBCOMMANDS`. It imports anything slow inside `run`, so that `--help` is quick.
"""
